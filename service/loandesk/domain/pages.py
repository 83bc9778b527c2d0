"""One page of a list."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from pydantic import Field

from loandesk.domain.values import Frozen

DEFAULT_LIMIT = 50
MAX_LIMIT = 500

Item = TypeVar("Item")


class Page(Frozen, Generic[Item]):
    items: list[Item]
    next_cursor: str | None = None
    ignored_parameters: list[str] = Field(
        [],
        description="Only there if the query named something that this list doesn't know.",
        exclude_if=lambda names: not names,
    )


def page_of(found: Sequence[Item], limit: int, cursor_of: Callable[[Item], str]) -> Page[Item]:
    """`found` is the answer to a query for one more than `limit`."""
    items = list(found[:limit])
    return Page(items=items, next_cursor=cursor_of(items[-1]) if len(found) > limit else None)
