"""Names rows in a warning, without naming them all."""

from collections.abc import Iterable

MAX_LISTED = 10


def note_row(rows: list[int], number: int) -> None:
    """Keeps one more than is listed, to know that there are more."""
    if len(rows) <= MAX_LISTED and number not in rows:
        rows.append(number)


def listed(numbers: Iterable[int]) -> str:
    rows = sorted(set(numbers))
    more = " and more" * (len(rows) > MAX_LISTED)
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:MAX_LISTED]))}{more}"
