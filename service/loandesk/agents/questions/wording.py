"""Keeps an answer's lists within a length."""

from collections.abc import Iterable

MOST_CHARACTERS = 1500  # of one list of the policy's parts
ORDINALS = ("first", "second", "third", "fourth", "fifth")


def bounded(parts: Iterable[str], most: int = MOST_CHARACTERS) -> list[str]:
    """As many as fit, each one whole, since half a rule says something else. Then how many are left out."""
    kept, waiting = [], list(parts)
    for part in waiting:
        if (most := most - len(part) - 2) < 0:
            break
        kept.append(part)
    left = len(waiting) - len(kept)
    return [*kept, f"({left} more left out for length)"] if left else kept
