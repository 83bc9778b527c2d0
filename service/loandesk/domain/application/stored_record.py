"""What a stored application has beside the lender's own fields."""

from collections.abc import Collection
from typing import Any, Literal

Status = Literal["intake", "reviewing", "approved", "denied", "flagged"]
DECIDED: frozenset[Status] = frozenset({"approved", "denied", "flagged"})

_READ_ONLY = frozenset({"self_reported", "latest_review_id", "created_at", "updated_at", "updated_by"})


def without_read_only(given: Any, also: Collection[str] = ()) -> Any:
    """Lets a record that was read from the API be sent back whole."""
    if isinstance(given, dict) and given.keys() >= _READ_ONLY:
        ours = _READ_ONLY.union(also, ["assumed_currency", "explanations"])  # an older copy lacks these
        return {name: value for name, value in given.items() if name not in ours}
    return given
