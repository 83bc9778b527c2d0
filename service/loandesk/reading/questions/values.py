"""Checks a figure that a reader gave against the question, and puts it into a fact's unit."""

from decimal import Decimal
from functools import reduce

from loandesk.domain.application.declaration import Unit
from loandesk.reading.questions.figures import QuestionFigure, figures_in
from loandesk.reading.quoted_numbers import counts_in, numbers_in
from loandesk.reading.wording import spelled_out
from loandesk.reading.wordlists import finder

# Words that give a number without writing one: as a factor, a percentage or a length of time.
_FACTORS = (  # the factor comes first
    (finder(r"hal(?:f|v\w+)"), ("0.5", "50", "2", "6")),
    (finder(r"doubl\w+ twice"), ("2", "100")),
    (finder(r"tr[ie][pb]l\w+ thrice"), ("3", "200")),
)
_IMPLIED = (
    *_FACTORS,
    (finder("quarter"), ("0.25", "25")),
    (finder("decade"), ("10",)),
    (
        finder(r"(?:an?|another|first|next)(?:_\w+)?_(?:year|month|point|percent|lakh|crore|million)"),
        ("1", "12"),
    ),
)
_PERIODS = {
    "month": finder("monthly (?:a|per|each)_month"),
    "year": finder(r"annual\w* yearly (?:a|per)_year"),
}
_MEASURES: dict[Unit, tuple[str, ...]] = {
    "money": ("money", "bare"),
    "percent": ("percent", "points", "bare"),
    "points": ("points", "bare"),
    "months": ("months", "bare"),
    "years": ("months", "bare"),
}


def figure_in(question: str, given: str) -> QuestionFigure | None:
    """None unless the question bears it out. Where the question's own unit can be read, that counts."""
    if len(read := figures_in(given[:100])) != 1:
        return None
    [figure], written = read, figures_in(question)
    same = [each for each in written if abs(each.value) == abs(figure.value) and _agree(each, figure)]
    same = same or [each for each in written if each.digits == figure.digits and each.measure != "bare"]
    # Lastly, a bare 60 for "five years".
    if same := same or [each for each in written if each.value == figure.value and figure.measure == "bare"]:
        own = next((each for each in same if each.per == figure.per), same[0])
        measure = figure.measure if own.measure == "bare" else own.measure
        return own._replace(
            value=abs(own.value).copy_sign(figure.value), measure=measure, per=own.per or figure.per
        )
    words = spelled_out(reduce(lambda text, each: text.replace(each.text, " "), written, question))
    implied = {Decimal(each) for said, numbers in _IMPLIED if said.search(words) for each in numbers}
    numbers = numbers_in(question) | counts_in(question) | implied
    return figure if {figure.digits, abs(figure.value)} & numbers else None


def factor_named(given: str) -> str | None:
    """For a figure that is copied as a word, such as "halved"."""
    return next((numbers[0] for said, numbers in _FACTORS if said.fullmatch(spelled_out(given))), None)


def is_zero(given: str) -> bool:
    """Zero needs no figure in the question: "paid off" and "no down payment" give it."""
    return [each.value for each in figures_in(given[:100])] == [0]


def in_unit_of(name: str, unit: Unit, figure: QuestionFigure, quote: str = "") -> Decimal | None:
    """None if it is in another unit. `quote` may say what period an amount is for."""
    if figure.measure not in _MEASURES.get(unit, ("bare", "money", "points")):
        return None
    if figure.measure == "months":
        return figure.value / 12 if unit == "years" else figure.value
    words = spelled_out(quote)
    named = [period for period, said in _PERIODS.items() if said.search(words)]
    per = figure.per or (named[0] if len(named) == 1 else None)
    if name == "annual_income" and per == "month":
        return figure.value * 12
    return round(figure.value / 12, 2) if name.startswith("monthly_") and per == "year" else figure.value


def _agree(one: QuestionFigure, other: QuestionFigure) -> bool:
    """A bare 20 may be 20 years or 20 months, and then only the reader knows which."""
    is_months = "months" in (one.measure, other.measure)
    return one.measure == other.measure or ("bare" in (one.measure, other.measure) and not is_months)
