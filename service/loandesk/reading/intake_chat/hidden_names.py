"""Finds a model's words in a message, though the model saw it with names hidden."""

import re

_MOST_HIDDEN_WORDS = 6


def with_names(words: str, message: str) -> str | None:
    """The first stretch of the message that has these words, with one word for each `[name]`."""
    parts = words.split("[name]")
    if not 1 < len(parts) <= _MOST_HIDDEN_WORDS + 1 or not any(map(str.strip, parts)):
        return None
    found = re.search(r"\b\w{2,40}+".join(map(re.escape, parts)), message, re.IGNORECASE)
    return found[0] if found else None
