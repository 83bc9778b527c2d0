"""Parameters that many routes share."""

import re
from typing import Annotated

from fastapi import Depends, Header, Query

from loandesk.domain.pages import MAX_LIMIT

MAX_WAIT_S = 60
_WAIT = re.compile(r'(?:^|[,;])\s*wait\s*=\s*"?([0-9]+(?:\.[0-9]+)?)', re.IGNORECASE)

Limit = Annotated[int, Query(ge=1, le=MAX_LIMIT)]
Cursor = Annotated[str | None, Query(max_length=100, description="The `next_cursor` of the page before.")]


async def _wait_s(
    prefer: Annotated[
        str | None,
        Header(
            alias="Prefer", description=f"`wait=N` holds the answer until the job ends, up to {MAX_WAIT_S} s."
        ),
    ] = None,
) -> float:
    found = _WAIT.search(prefer or "")
    return min(float(found[1]), MAX_WAIT_S) if found else 0


WaitSeconds = Annotated[float, Depends(_wait_s)]
