"""Turns readable lists of words into patterns."""

import re


def any_of(words: str) -> str:
    """A pattern for any one of the space-separated patterns. An underscore stands for a space."""
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b"


def finder(words: str) -> re.Pattern[str]:
    return re.compile(any_of(words))
