"""Takes out of free text what identifies a person."""

import re
from collections.abc import Iterable, Iterator, Sequence

from loandesk.reading.figures import ONES, words_for
from loandesk.reading.folding import folded, foldings
from loandesk.reading.long_numbers import are_figures, long_numbers, without_figures
from loandesk.reading.normal_forms import normalized
from loandesk.reading.sentences import Span

TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "shri", "smt", "the", "and", "of"})
_DAY = r"\d{1,4}(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:{_DAY}[-/.\s]{{1,3}}(?:of )?\w{{1,9}}[-/.,\s]{{1,3}}\d{{2,4}}"
    rf"|[a-z]{{3,9}}\s(?:{_DAY},?\s)?\d{{4}}|\d{{4,8}})"
)
_BORN = r"born(?: on| in)?(?: the)?|d\.?o\.?b\.?|(?:date of birth|birth ?(?:date|day|year))(?: is)?"
# With one of these beside it, a number that equals the age is something else.
_BEFORE_A_FIGURE = r"[$₹£€]|\b(?:were|to|of|by|for|over|under|above|below) "
_AFTER_A_FIGURE = (
    r"[- ]?(?:%|(?:percent|point|year|yr|month|week|day|lakh|lac|crore|k|thousand|million)s?\b)| [05]00\b"
)
_A_PERSON_IS = r"\b(?:(?:he|she|applicant|borrower)(?: is|'s)|I(?: am|'m)|turn(?:ed|s|ing))(?: now| just)?\s"
_OLD = r"[-\s](?:old|of age)"
_LETTER = r"\w\u0900-\u0dff"  # with the vowel signs of India's scripts
_EMAIL = re.compile(
    rf"(?<![{_LETTER}.+-])[{_LETTER}.+-]++@(?![\d.]++(?![\w-]))[{_LETTER}-]+(?:\.[{_LETTER}-]+)*"
)
# The first group of each is what goes.
_PERSONAL = [
    (re.compile(pattern, re.IGNORECASE), placeholder)
    for pattern, placeholder in (
        (rf"\b((?:{_BORN})[-:\s]{{1,3}}{_DATE})", "[birth date]"),
        (rf"\b(\d{{1,3}}[-\s]?(?:(?:years?|yrs?)\.?{_OLD}|y/?o))\b", "[age]"),
        (rf"\b((?:twen|thir|for|fif|six|seven|eigh)ty(?:[-\s]\w{{3,5}})?[-\s]years?{_OLD})\b", "[age]"),
        (r"\b(aged?(?: is| of)?[-:=\s]{1,3}\d{1,3})\b", "[age]"),
        (
            r"\b(?:I am|I'm|(?:s?he|applicant|borrower) is)\s([1-9]\d)(?=[,.;!](?!\d)| and\b| with\b|\n|$)",
            "[age]",
        ),
        # India's PAN. Spaced out, only the P of a person tells it from "about 5000 a".
        (r"\b([a-z]{5}-?\d{4}-?[a-z]|(?-i:[A-Z]{3}P[A-Z] \d{4} ?[A-Z]))\b", "[id]"),
        (r"\b([a-z]{2}(?:[-\s./]\d\d){3}[-\s./][a-d])\b", "[id]"),  # the UK's national insurance number
    )
]
# Letters with five or more digits: a passport, a licence or an account.
_CODE = re.compile(r"\b[a-z]{1,5}(-?)(\d{5,})\w*", re.IGNORECASE)
_ID_LABEL = r"(?:\b(?:applica(?:nt|tion)|customer|id|no|number)\b[.:#\s]{1,3}|#)"
_PLACEHOLDER = re.compile(r"\[(?:name|age|number|id|e-mail|birth date)\]")

_Found = tuple[Span, str]  # with its placeholder


def scrub(text: str, name: str | None = None, ids: Iterable[str | None] = (), age: int | None = None) -> str:
    """Removes e-mail addresses, the given name and ids, ages, and phone, card and identity numbers.

    The rest keeps the characters that it was written in, so that a quote of it can be found again.
    """
    text, spellings = normalized("NFC", text), _spellings(name or "")
    identifiers = [folded(identifier) for identifier in ids if identifier]
    found = [
        (folding.original(span), placeholder)
        for folding in foldings(text)
        for span, placeholder in _personal(folding.text, spellings, identifiers, age)
    ]
    pieces, end = [], 0
    # Of those that overlap, the one that starts first names them all.
    for span, placeholder in sorted(found, key=lambda one: (one[0].start, -one[0].end)):
        if span.start >= end:
            pieces += [text[end : span.start], placeholder]
        end = max(end, span.end)
    return "".join(pieces) + text[end:]


def _personal(text: str, spellings: Sequence[str], ids: Sequence[str], age: int | None) -> Iterator[_Found]:
    text = _PLACEHOLDER.sub(lambda found: "\0" * len(found[0]), text)
    rest = without_figures(text)
    if "@" in text:
        yield from ((Span(*found.span()), "[e-mail]") for found in _EMAIL.finditer(text))
    for identifier in ids:
        yield from ((span, "[id]") for span in _places_of_id(identifier, text, rest))
    for spelling in spellings:
        yield from ((span, "[name]") for span in _places_of([spelling], text))
    for pattern, placeholder in _PERSONAL:
        yield from ((Span(*found.span(1)), placeholder) for found in pattern.finditer(text))
    for code in _CODE.finditer(rest):
        # A dash also joins a word to its amount, as in "EMI-15000".
        if not (code[1] and code[0].endswith("00") and are_figures(rest, Span(*code.span(2)))):
            yield Span(*code.span()), "[id]"
    yield from ((span, "[number]") for span in long_numbers(rest))
    if age:
        yield from ((span, "[age]") for span in _places_of_age(age, text, rest))


def _spellings(name: str) -> list[str]:
    """Each word of it, and the words run together."""
    # Titles go first: without its accents, the name "Thế" is one.
    written = " ".join(word for word in re.split(r"[\s,.()-]", name) if word.lower() not in TITLES)
    words = re.findall(r"[^\s,.'()-]{2,}", folded(normalized("NFC", written)))
    return list(dict.fromkeys(["".join(words), *words])) if words else []


def _places_of_id(identifier: str, text: str, rest: str) -> Iterator[Span]:
    if identifier.isdigit() or len(identifier) == 1:
        named = re.finditer(rf"{_ID_LABEL}({re.escape(identifier)})\b", text, re.IGNORECASE)
        yield from (Span(*found.span(1)) for found in named)
        # On its own, "5" or "700" is far more likely to be years or a score.
        if len(identifier) > 3:
            yield from _places_of([identifier], rest)
    elif parts := re.findall(r"\d+|[^-\d\s./_]+", identifier):
        yield from _places_of(parts, text)


def _places_of(parts: Sequence[str], text: str) -> Iterator[Span]:
    """Of a whole word, with any separator between its parts, or none."""
    caseless = text.casefold()
    if not all(part.casefold() in caseless for part in parts):  # which spares compiling a pattern
        return
    # Scripts without spaces have no word boundaries.
    edge = r"[^\W_]" if "".join(parts).isascii() else "[a-z0-9]"
    word = r"[-\s./_]{0,3}".join(map(re.escape, parts))
    for found in re.finditer(rf"(?<!{edge}){word}(?!{edge})", text, re.IGNORECASE):
        yield Span(*found.span())


def _places_of_age(age: int, text: str, rest: str) -> Iterator[Span]:
    number = str(age)
    if 20 <= age < 100:
        tens = words_for([age - age % 10])
        number += rf"|{tens}[- ]?{words_for([age % 10])}" if age % 10 else rf"|{tens}(?![- ]{ONES}\b)"
    said = rf"{_A_PERSON_IS}({number})(?= ?(?:years?|yrs?)\b)"
    alone = rf"({_BEFORE_A_FIGURE})?(?<!\w)(?<!\d[.,])(?:{number})(?=[MF]?\b)(?![.,]\d|{_AFTER_A_FIGURE})"
    yield from (Span(*found.span(1)) for found in re.finditer(said, text, re.IGNORECASE))
    yield from (Span(*found.span()) for found in re.finditer(alone, rest, re.IGNORECASE) if not found[1])
