"""Tells phone, card and identity numbers from the figures that a review needs. The text must be folded.

No checksum is used, since a mistyped number identifies a person too. A long run of digits is taken to
identify someone unless it reads as figures.
"""

import re
from collections.abc import Iterator

from loandesk.reading.sentences import Span
from loandesk.reading.wordlists import any_of

_FEWEST_DIGITS = 9
_FEWEST_WHEN_LABELLED = 7
_REACH = 40  # of a label

_CURRENCY_WORD = """
    rs inr usd eur gbp aed aud brl cad chf cny hkd idr jpy kes lkr mxn ngn nzd pkr sar sek sgd zar
    rupees? dollars? euros? pounds? dirhams? francs? pesos? yen रु रुपये
"""
_CURRENCY = rf"(?:[$¢£¥\u20a0-\u20c0]|(?<![a-z])(?:{'|'.join(_CURRENCY_WORD.split())})(?![a-z])\.?)"
_FIGURE_WORD = any_of("""
    scores? cibil fico amounts? sum total income salary wages? pay pays paid payments? emis? rent debts?
    balances? savings deposits? turnover revenue profit price costs? worth valued? earns? earned earning
    owes? owed borrow needs? wants? between (?:loan|mortgage)_of
""")

_YEAR = r"(?:19[5-9]|20[0-6])\d"
_DAY, _MONTH = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_DATE = (
    rf"(?:{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.]{_YEAR}|{_DAY}/{_DAY}/\d\d|{_MONTH}/{_YEAR})"
)
_CENTS = r"[.,]\d\d?(?! ?(?:year|yr|month))"  # or a stop with no space after it
_WITH_COMMAS = r"[1-9]\d{0,2}(?:(?:,\d{3}){1,4}|(?:,\d\d){1,4},\d{3})"
# Phone numbers are grouped like this too, so it takes cents, a currency or a round end to make an amount.
_IN_THREES = r"[1-9]\d{0,2}(?:[ .']\d{3}){1,3}(?! \d{3})"
_DIGITS = r"(?:[1-9]\d{6,8}000|[1-9]\d{0,8})"  # ten digits that aren't round may be a phone number
_EXACT = rf"(?:{_WITH_COMMAS}(?:\.\d\d?)?|(?:{_IN_THREES}|{_DIGITS}){_CENTS}|0\.\d{{1,20}})"
_AMOUNT = rf"(?:{_EXACT}|{_IN_THREES}|{_DIGITS})"
_STARTS, _ENDS = r"(?<!\d)(?<!\d[-/.,])", r"(?![-/.,]?\d)"
_FIGURE = re.compile(
    rf"{_CURRENCY}[ -]?{_AMOUNT}(?:[-/]{_AMOUNT})?{_ENDS}"
    rf"|(?=\d){_STARTS}(?:"
    rf"(?:{_DATE}(?:[-/]{_DATE})?|{_EXACT}(?:[-/]{_EXACT}){{0,9}}){_ENDS}"
    rf"|{_AMOUNT}(?:-{_AMOUNT})? ?{_CURRENCY}(?![-.: ]{{0,3}}\d)"
    rf"|[1-9]\d{{0,2}}(?:\.\d{{1,20}}|(?:/[1-9]\d{{0,2}}){{1,9}})? ?"
    r"(?:%|(?:year|yr|month|k|lakh|lac|crore|million)s?\b))",
    re.IGNORECASE,
)

_RUN = re.compile(r"[+(\[]{0,2}\d+(?:(?:[-\s./\\_()\[\]]{1,4}|,)\d+)*")
_LOCAL_PHONE = re.compile(r"(?<![\d,.-])\d{3}-(?!\d\d[05]0)\d{4}\b|(?<![\d,.-])\d\d[1-9]-\d{4}\b")
_COUNTRY_CODE = re.compile(r"\(?\+\d{1,3}[-\s()]+(?![\d ]*000$)")
_AFTER_A_NUMBER_WORD = re.compile(
    any_of("(?:tele)?phone tel mobile cell call whatsapp fax ssn aadhaa?r passport number no(?=[.:])")
    + r"(?: is| me| on| at){0,2}[-.:#\s]{0,3}\Z",
    re.IGNORECASE,
)
_AFTER_A_FIGURE_WORD = re.compile(
    rf"{_FIGURE_WORD}(?: (?:of|is|are|was|were|from|about|around)){{0,2}}[-:=\s]{{1,3}}\Z", re.IGNORECASE
)
_PART = re.compile(r"[1-9]\d{0,2}(?:[ .]\d{3}){0,2}[ .]000(?!\d)|\d+")
_ROUND = re.compile(rf"{_YEAR}|[1-9]\d{{1,2}}0|[1-9]\d{{0,5}}[05]0|[1-9].*[ .]000")
_AMOUNT_IN_DIGITS = re.compile(r"[1-9](?:\d{0,7}|\d{5,8}000|.*[ .]000)")
_AMERICAN = re.compile(r"(?:1\D+)?\(?\d{3}\D+\d{2,3}[^\d\s]\d{4}")  # phone or social security
# Groupings that no word such as "balance" makes a list of: phones, Aadhaar and cards.
_FAMILIAR = re.compile(
    r"(?:1 )?\d{3} \d{2,3} \d{4}|[6-9]\d{4} \d{5}"
    r"|\d{4}(?:\D+\d{4}){2,}(?:\D+\d{1,3})?|\d{4}\D+\d{6}\D+\d{4,5}"
)


def without_figures(text: str) -> str:
    """Blots out the dates and amounts that can be nothing else. Every other character keeps its place."""
    return _FIGURE.sub(lambda found: "\0" * len(found[0]), text)


def long_numbers(text: str) -> Iterator[Span]:
    """In a text that is `without_figures`."""
    for run in _RUN.finditer(text):
        span, digits = Span(*run.span()), sum(map(str.isdigit, run[0]))
        if digits < _FEWEST_WHEN_LABELLED:
            continue
        is_labelled = _AFTER_A_NUMBER_WORD.search(text, max(0, run.start() - _REACH), run.start())
        is_long = digits >= _FEWEST_DIGITS
        if is_labelled or _COUNTRY_CODE.match(run[0]) or (is_long and not are_figures(text, span)):
            yield span
    yield from (Span(*found.span()) for found in _LOCAL_PHONE.finditer(text))


def are_figures(text: str, span: Span) -> bool:
    """Whether the digits there are an amount, a range or a list, by their look or the word before them."""
    run = text[span.start : span.end]
    parts = _PART.findall(run)
    if "+" in run or _AMERICAN.fullmatch(run) or not all(map(_AMOUNT_IN_DIGITS.fullmatch, parts)):
        return False
    if _FAMILIAR.fullmatch(run):
        return all(part.endswith("00") or re.fullmatch(_YEAR, part) for part in parts)
    if _AFTER_A_FIGURE_WORD.search(text, max(0, span.start - _REACH), span.start):
        return True
    # One term or score may stand beside a large round amount.
    odd = [part for part in parts if not _ROUND.fullmatch(part)]
    return not odd or (len(odd) == 1 and len(odd[0]) <= 3 and max(map(len, parts)) >= 5)
