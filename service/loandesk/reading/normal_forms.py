"""Unicode normalisation in linear time."""

import re
import unicodedata
from itertools import pairwise
from typing import Literal

# Every combining mark is in this class, and so are the two letters that decompose into one.
_MANY_MARKS = re.compile(r"(?:[^\w\x00-\x7f]|[\uff9e\uff9f]){30}")


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Python sorts a run of marks in quadratic time, so a run longer than any language's is cut up."""
    if text.isascii():
        return text
    cuts = [0, *(run.end() for run in _MANY_MARKS.finditer(text)), len(text)]
    return "".join(unicodedata.normalize(form, text[start:end]) for start, end in pairwise(cuts))
