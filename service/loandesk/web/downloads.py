"""CSV that a browser saves as a file."""

from collections.abc import Iterator
from typing import Any

from fastapi.responses import StreamingResponse

CSV_ANSWER: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}


def csv_download(name: str, chunks: Iterator[bytes]) -> StreamingResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"', "Cache-Control": "no-store"}
    return StreamingResponse(chunks, media_type="text/csv", headers=headers)
