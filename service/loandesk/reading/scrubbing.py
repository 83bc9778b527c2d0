"""Takes out of free text what identifies a person."""

import re
import unicodedata
from collections.abc import Iterable

from loandesk.reading.figures import ONES, words_for
from loandesk.reading.normal_forms import normalized

_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "shri", "smt", "the", "and", "of"})
_DAY = r"\d{1,4}(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:{_DAY}[-/. ](?:of )?\w{{1,9}}[-/., ]{{1,2}}\d{{2,4}}|[a-z]{{3,9}} (?:{_DAY},? )?\d{{4}}|\d{{4}})"
)
_BORN = r"born(?: on| in)?(?: the)?|d\.?o\.?b\.?|(?:date of birth|birth ?(?:date|day|year))(?: is)?"
# With one of these beside it, a number that equals the age is something else.
_BEFORE_A_FIGURE = r"[$₹£€]|\b(?:were|to|of|by|for|over|under|above|below) "
_AFTER_A_FIGURE = r"[- ]?(?:%|(?:percent|point|year|yr|month|week|day|lakh|lac|crore|k|thousand|million)s?\b)"
_A_PERSON_IS = (
    r"\b(?:(?:he|she|applicant|borrower)(?: is|['’]s)|I(?: am|['’]m)|turn(?:ed|s|ing))(?: now| just)? "
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*")
_PERSONAL = [
    (re.compile(pattern, re.IGNORECASE), placeholder)
    for pattern, placeholder in (
        (rf"\b(?:{_BORN})[: ]{{1,3}}{_DATE}", "[birth date]"),
        (r"\b\d{1,3}[- ]?(?:(?:years?|yrs?)\.?[- ](?:old|of age)|y/?o)\b", "[age]"),
        (r"\b(?:twen|thir|for|fif|six|seven|eigh)ty(?:[- ]\w{3,5})?[- ]years?[- ](?:old|of age)\b", "[age]"),
        (r"\baged?(?: is| of)?[:= -]{1,3}\d{1,3}\b", "[age]"),
        (
            r"(?:(?<=\bI am )|(?<=\bI['’]m )|(?<=\bhe is )|(?<=\bshe is )"
            r"|(?<=\bapplicant is )|(?<=\bborrower is ))"
            r"[1-9]\d(?=[,.;!](?!\d)| and\b| with\b|$)",
            "[age]",
        ),
        # Letters with five or more digits (passport, licence, account), and India's PAN.
        (r"\b(?!rs|inr|usd|eur|gbp)[a-z]{1,5}-?\d{5,}\w*|\b[a-z]{5}\d{4}[a-z]\b", "[id]"),
        (r"\b[a-z]{2}(?: \d\d){3} [a-d]\b", "[id]"),  # the UK's national insurance number
        # Nine or more digits, however grouped: phones, social security, Aadhaar, cards.
        (r"(?<![\d$₹£€])[+(]{0,2}\d(?:[ ().-]{0,2}\d){8,}", "[number]"),
        (r"(?<![\d,.$₹£€-])\d{3}-\d{4}\b", "[number]"),
    )
]


def scrub(text: str, name: str | None = None, ids: Iterable[str | None] = (), age: int | None = None) -> str:
    """Removes e-mail addresses, the given name and ids, ages, and phone and identity numbers."""
    text = _EMAIL.sub("[e-mail]", normalized("NFC", text))
    for identifier in filter(None, ids):
        if len(identifier) > (3 if identifier.isdigit() else 1):
            text = _without(text, identifier, "[id]")
        else:  # on its own, "5" or "700" is far more likely to be years or a score
            named = (
                rf"(\b(?:applica(?:nt|tion)|customer|id|no|number)\b[.:# ]{{1,3}}|#){re.escape(identifier)}\b"
            )
            text = re.sub(named, r"\1[id]", text, flags=re.IGNORECASE)
    for spelling in _spellings(name or ""):
        text = _without(text, spelling, "[name]")
    for pattern, placeholder in _PERSONAL:
        text = pattern.sub(placeholder, text)
    return _without_age(text, age) if age else text


def _spellings(name: str) -> list[str]:
    """Each word of it, and the words run together, with and without accents."""
    words = re.findall(r"[^\s,.'’()-]{2,}", unicodedata.normalize("NFC", name))
    words = [word for word in words if word.lower() not in _TITLES]
    written = ["".join(words), *words] if words else []
    plain = [re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)) for word in written]
    return list(dict.fromkeys(written + plain))


def _without_age(text: str, age: int) -> str:
    number = str(age)
    if 20 <= age < 100:
        tens = words_for([age - age % 10])
        number += rf"|{tens}[- ]?{words_for([age % 10])}" if age % 10 else rf"|{tens}(?![- ]{ONES}\b)"
    said = rf"({_A_PERSON_IS})(?:{number})(?= ?(?:years?|yrs?)\b)"
    alone = rf"({_BEFORE_A_FIGURE})?(?<!\w)(?<!\d[.,])(?:{number})(?=[MF]?\b)(?![.,]\d|{_AFTER_A_FIGURE})"
    text = re.sub(said, r"\1[age]", text, flags=re.IGNORECASE)
    return re.sub(alone, lambda found: found[0] if found[1] else "[age]", text, flags=re.IGNORECASE)


def _without(text: str, word: str, placeholder: str) -> str:
    if word.casefold() not in text.casefold():
        return text
    # Scripts without spaces have no word boundaries.
    edge = r"[^\W_]" if word.isascii() else "[a-z0-9]"
    return re.sub(rf"(?<!{edge}){re.escape(word)}(?!{edge})", placeholder, text, flags=re.IGNORECASE)
