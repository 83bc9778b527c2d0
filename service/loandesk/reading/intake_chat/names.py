"""Names of people and businesses: whether words can only be one, and finding one that was hidden."""

import re
import unicodedata
from collections.abc import Iterable

from loandesk.reading.chat_rules import chat_violation
from loandesk.reading.coach.vocabulary import is_ordinary
from loandesk.reading.wordlists import finder

# Up to the end of its clause. The stop of an initial or a title ends nothing.
NAME = r"(?:\b(?:\w|mr|mrs|ms|dr|pvt|st)\. ?|[^,.;!?]){1,100}?(?=[,.;!]| and (?:i|my|pay)\b|$)"
HIDDEN = "[name]"

_MOST_WORDS = 6
_IN_LOWER_CASE = finder("van von de der da del la bin al of and the inc corp ltd limited pvt llc")
# With one of these it is a sentence, even in capitals.
_GRAMMAR = finder(r"""
    i im me my we our you your it its is am are was not no yes yeah nope none what why who how this that
    hi hello thanks sorry sure ok okay skip help stop idk myself here self same good
    married single divorced retired unemployed salaried freelanc\w+ student loan
""")


def is_a_name(words: str, of_a_business: bool = False) -> bool:
    parts = words.split()
    marks = ".'-\u200c\u200d" + ("&0123456789" if of_a_business else "")
    is_spelled = all(unicodedata.category(c)[0] in "LM" or c in marks for part in parts for c in part)
    if not is_spelled or not 0 < len(parts) <= _MOST_WORDS or not any(map(str.isalpha, words)):
        return False
    if (
        _GRAMMAR.search(words.lower())
        or chat_violation(words)
        or re.search(r"\b[0-9]+(?:k|l)?\b(?!-)", words)
    ):
        return False
    telling = [part for part in parts if not _IN_LOWER_CASE.fullmatch(part) and part != "&"]
    if not of_a_business and ("and" in parts or all(map(is_ordinary, telling))):
        return False
    if words.islower() or words.isupper():  # capitals tell nothing
        return bool(telling) and not any(map(is_ordinary, telling))
    return not any(part[0].islower() and part.islower() for part in telling)


def as_typed(words: str, message: str, hidden_names: Iterable[str]) -> str | None:
    """What a model means by "[name] Okoro". A new name may share a word with one that was hidden from it."""
    parts = {part for name in hidden_names for part in re.findall(r"[^\W_]{2,}", name)}
    if not parts or words.count(HIDDEN) > _MOST_WORDS:
        return None
    hidden = f"(?:{'|'.join(map(re.escape, sorted(parts)))})"
    pattern = hidden.join(map(re.escape, words.split(HIDDEN)))
    found = re.search(
        rf"(?<!\w)(?:{hidden} ){{0,5}}{pattern}(?: {hidden}){{0,5}}(?!\w)", message, re.IGNORECASE
    )
    return found[0] if found else None
