"""Whether a document's lines hold a person's name, or a company's."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from loandesk.reading.folding import folded
from loandesk.reading.scrubbing import TITLES

_SUFFIXES = frozenset({"jr", "sr", "ii", "iii"})
_LEGAL_FORMS = frozenset(
    {
        "inc",
        "incorporated",
        "llc",
        "llp",
        "ltd",
        "limited",
        "pvt",
        "private",
        "co",
        "corp",
        "corporation",
        "company",
        "plc",
    }
)
_ALIKE = 0.85  # Tesseract may misread a letter
_SHORTEST_MISREAD = 7


def bears_name(lines: Sequence[str], name: str) -> bool | None:
    """Its first and last word on one line, of which one may be an initial. None if it can't be told."""
    wanted = [word for word in _words(name) if word not in TITLES | _SUFFIXES]
    printed = [_words(line) for line in lines]
    if not wanted or not any(word.isascii() == wanted[0].isascii() for line in printed for word in line):
        return None  # there is no text, or it is in another script
    first, last = wanted[0], wanted[-1]
    whole = [word for word in wanted if len(word) > 1] or wanted
    is_there = any(
        (_has(line, whole[0]) and _has(line, whole[-1]))
        or _has(line, "".join(wanted))
        or _has_with_initial(line, last, first[0], initial_first=True)
        or _has_with_initial(line, first, last[0], initial_first=False)
        for line in printed
    )
    # People drop one of two surnames, but two people may also share a first and a middle name.
    is_shortened = any(_has(line, whole[0]) and _has(line, word) for line in printed for word in whole[1:-1])
    return is_there or (None if is_shortened else False)


def names_company(lines: Sequence[str], name: str) -> bool:
    wanted = [word for word in _words(name) if word not in TITLES | _LEGAL_FORMS]
    return bool(wanted) and any(all(_has(_words(line), word) for word in wanted) for line in lines)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s\d!-/:-@\[-`{-~]+", folded(text).replace("'", "").casefold())


def _has(line: Sequence[str], word: str) -> bool:
    near = (each for each in set(line) if len(word) >= _SHORTEST_MISREAD and abs(len(each) - len(word)) <= 1)
    return word in line or any(SequenceMatcher(None, word, each).ratio() >= _ALIKE for each in near)


def _has_with_initial(line: Sequence[str], word: str, initial: str, initial_first: bool) -> bool:
    """As in `K R Nambiraj`, `Nambiraj, K.` or `Kavitha N`. A middle initial stands for no one."""
    if len(word) == 1:
        return False
    pairs = set(pairwise(line))
    if (word, initial) in pairs:
        return True
    runs = [line[at : at + 3] for at in range(len(line))]
    return initial_first and (
        (initial, word) in pairs or any(run[::2] == [initial, word] and len(run[1]) == 1 for run in runs)
    )
