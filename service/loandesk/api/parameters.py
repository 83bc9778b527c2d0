"""Parameters that many routes share."""

import re
from collections.abc import Iterable
from typing import Annotated

from fastapi import Depends, Header, Query

from loandesk.domain.pages import MAX_LIMIT
from loandesk.domain.values import UtcTime

MAX_WAIT_S = 60
_WAIT = re.compile(r'(?:^|[,;])\s*wait\s*=\s*"?([0-9]+(?:\.[0-9]+)?)', re.IGNORECASE)
_STRICT = re.compile(r'(?:^|[,;])\s*handling\s*=\s*"?strict\b', re.IGNORECASE)

Text = Annotated[str | None, Query(max_length=200)]
Since = Annotated[UtcTime | None, Query(description="A time, or a UTC day.")]
Until = Annotated[UtcTime | None, Query(description="Not included.")]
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


def prefers_strict(prefer: Iterable[str]) -> bool:
    return any(map(_STRICT.search, prefer))


async def _is_strict(
    prefer: Annotated[
        str | None, Header(alias="Prefer", description="`handling=strict` turns on the console's safeguards.")
    ] = None,
) -> bool:
    return prefers_strict([prefer or ""])


IsStrict = Annotated[bool, Depends(_is_strict)]
