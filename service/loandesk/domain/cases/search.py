"""The words by which a case is found. Each word of a search must begin one of them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from loandesk.domain.values import Json

LONGEST_WORD = 40
_ACCENTS = re.compile("[\u0300-\u036f\u200b-\u200f]")
_APOSTROPHES = re.compile("['\u2019\u02bc]")
# Letters that Unicode doesn't take apart into a plain one and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
)


def words_sought(text: str) -> list[str]:
    return list(dict.fromkeys(_words(_APOSTROPHES.sub("", text))))


def words_of(record: Json) -> list[str]:
    """From the borrowers' names, the application's id and the customer's."""
    texts = [record.get(name) for name in ("name", "applicant_id", "customer_id")]
    text = " ".join(filter(None, texts + [each.get("name") for each in record.get("co_borrowers", ())]))
    found = {*words_sought(text), *_words(_APOSTROPHES.sub(" ", text))}
    for word in list(found):
        if word.isdigit():
            found.add(word.lstrip("0") or word)
        elif unicodedata.east_asian_width(word[0]) == "W":  # such names are written without spaces
            found.update(word[start:] for start in range(len(word)))
    return sorted(found)


def _words(text: str) -> Iterator[str]:
    """Runs of letters and runs of digits, without case or accents."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_PLAIN)
    for kind, run in groupby(unicodedata.normalize("NFC", plain), _kind_of):
        if kind in "LN":
            yield "".join(run)[:LONGEST_WORD]


def _kind_of(character: str) -> str:
    """A vowel sign counts as a letter."""
    return unicodedata.category(character)[0].replace("M", "L")
