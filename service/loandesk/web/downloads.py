"""CSV that a browser saves as a file."""

from collections.abc import Iterator
from typing import Any

from fastapi.responses import Response, StreamingResponse

CSV_ANSWER: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}


def csv_download(name: str, chunks: Iterator[bytes]) -> StreamingResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"', "Cache-Control": "no-store"}
    return StreamingResponse(chunks, media_type="text/csv", headers=headers)


def yaml_download(name: str, text: str) -> Response:
    return Response(
        text, 200, {"Content-Disposition": f'attachment; filename="{name}.yaml"'}, "application/yaml"
    )
