"""What a stored application has beside the lender's own fields."""

from collections.abc import Collection
from typing import Any, Literal, get_args

Status = Literal[
    "intake",
    "reviewing",
    "approved",
    "denied",
    "flagged",
    "counteroffered",
    "incomplete",
    "withdrawn",
    "removed",  # the import that added it was undone
    "erased",
]
# The record of such an application is fixed, and it takes no new review.
DECIDED: frozenset[Status] = frozenset(get_args(Status)) - {"intake", "reviewing"}

_READ_ONLY = frozenset({"self_reported", "latest_review_id", "created_at", "updated_at", "updated_by"})
# A copy from an earlier release lacks these.
_ADDED = ("assumed_currency", "explanations", "version", "stage", "assigned_to", "due_on", "legal_hold")


def without_read_only(given: Any, also: Collection[str] = ()) -> Any:
    """Lets a record that was read from the API be sent back whole."""
    if isinstance(given, dict) and given.keys() >= _READ_ONLY:
        ours = _READ_ONLY.union(also, _ADDED)
        return {name: value for name, value in given.items() if name not in ours}
    return given
