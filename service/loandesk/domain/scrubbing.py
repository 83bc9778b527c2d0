"""Takes out of free text what identifies a person."""

import re
from collections.abc import Iterable

_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "shri", "smt", "the", "and", "of"})
_DATE = r"(?:\d{1,4}[-/. ]\w{1,9}[-/., ]{1,2}\d{2,4}|[a-z]{3,9} \d{1,2}(?:st|nd|rd|th)?,? \d{4}|\d{4})"
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*")
_PERSONAL = [
    (re.compile(pattern, re.IGNORECASE), placeholder)
    for pattern, placeholder in (
        (rf"\b(?:born(?: on| in)?|d\.?o\.?b\.?|date of birth(?: is)?)[: ]{{1,3}}{_DATE}", "[birth date]"),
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


def scrub(text: str, name: str | None = None, ids: Iterable[str | None] = ()) -> str:
    """Removes e-mail addresses, the given name and ids, ages, and phone and identity numbers."""
    text = _EMAIL.sub("[e-mail]", text)
    for identifier in ids:
        # An id such as "5" is far more likely to be a number of years.
        if identifier and (len(identifier) > 3 or not identifier.isdigit()) and len(identifier) > 1:
            text = _without(text, identifier, "[id]")
    for word in re.findall(r"[^\s,.'’()-]{2,}", name or ""):
        if word.lower() not in _TITLES:
            text = _without(text, word, "[name]")
    for pattern, placeholder in _PERSONAL:
        text = pattern.sub(placeholder, text)
    return text


def _without(text: str, word: str, placeholder: str) -> str:
    if word.casefold() not in text.casefold():
        return text
    # Scripts without spaces have no word boundaries.
    edge = r"[^\W_]" if word.isascii() else "[a-z0-9]"
    return re.sub(rf"(?<!{edge}){re.escape(word)}(?!{edge})", placeholder, text, flags=re.IGNORECASE)
