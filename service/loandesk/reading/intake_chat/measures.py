"""Turns a placed figure into a field's value, in the field's own unit."""

import re
from decimal import Decimal

from loandesk.domain.application.facts import Fact
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import to_decimal, to_number
from loandesk.reading.intake_chat.answers import Why
from loandesk.reading.intake_chat.cues import last_cue
from loandesk.reading.intake_chat.fields import Values, is_for_property
from loandesk.reading.intake_chat.figures import MessageFigure, Period, period_in
from loandesk.reading.intake_chat.placing import Placed
from loandesk.reading.wordlists import finder

_TIMES_A_YEAR = {"year": 1, "month": 12, "fortnight": 26, "week": 52}
# Below these, a scale was surely left out: "45" for 45 lakh.
_LEAST = {"requested_amount": 100, "annual_income": 1000, "property_value": 1000, "monthly_debt": 10}
_MOST = 10**12
_LONGEST_TERM_YEARS = 50
_BOUND = re.compile(r"\b(?:(?P<over>above|over|more than|at least|north of)|below|under|less than) ?$")
_PAYING = finder("emis? pay paying (?:re)?payments? instal+ments? minimums?")
_OWING = finder(r"debts? in_(?:\w+_)?(?:loans|cards)")
_MOVED_BY = re.compile(
    r"\b(?:(?:by|add|extra|additional|another)(?: about| around| an?)?|also (?:earn|make|get)) ?$"
)
_MORE_OR_LESS = re.compile(r" (?:points? )?(?:more(?! or less)|less|extra|higher|lower|longer|shorter)\b")
_PERIOD_AND_NOUN = re.compile(r"\b(?:monthly|weekly|annual|yearly)(?: [a-z-]+){1,2}")
_JOB_TITLE = re.compile(r"\ba p[am]\b")  # "as a PM"
_BANDS = {"low": (0, 39), "mid": (30, 69), "high": (60, 99), "upper": (60, 99), "": (0, 99)}


class Unusable(Exception):
    def __init__(self, why: Why = "unreadable") -> None:
        self.why = why


def measure(one: Placed, field: str, known: Values, asked: str | None) -> Value:
    """Raises Unusable rather than guess."""
    if _is_a_difference(one, field):
        raise Unusable("difference")
    if one.figure.years:
        return _term(one.figure.years) if field == "term_months" else _years(one.figure.years)
    low = one.figure.low
    if low is None:
        raise Unusable
    if field == "credit_score":
        return _score(one, low)
    if one.figure.high is not None:
        raise Unusable("several")
    if field == "term_months":
        return _term_without_unit(low, known)
    if field == "stable_income_years":
        if low > 60:
            raise Unusable
        return _years(Fact(low, UNBOUNDED if one.figure.tail == "+" else low))
    return _money(one, low, field, known, asked)


def _is_a_difference(one: Placed, field: str) -> bool:
    """As in "increase the loan by 5 lakh" and "I need 5 lakh more"."""
    if field == "monthly_debt":  # further debts add up
        return one.before.endswith(" by ") or bool(_MORE_OR_LESS.match(one.after))
    return bool(_MOVED_BY.search(one.before) or _MORE_OR_LESS.match(one.after))


def _money(one: Placed, low: Decimal, field: str, known: Values, asked: str | None) -> Value:
    figure = one.figure
    if figure.kind == "percent":
        return _share_of_price(figure, low, known)
    period = figure.period or _own_period(one.before, field) or _own_period(one.after, field)
    if field in ("annual_income", "monthly_debt") and period:
        if period not in _TIMES_A_YEAR:
            raise Unusable
        low = low * _TIMES_A_YEAR[period] / (12 if field == "monthly_debt" else 1)
    elif field == "monthly_debt" and low and _may_be_a_balance(one, low, is_asked=asked == field):
        raise Unusable
    may_be_zero = field in ("annual_income", "monthly_debt", "down_payment")
    if figure.tail == "s" or not (_LEAST.get(field, 100) <= low <= _MOST or (may_be_zero and not low)):
        raise Unusable
    return to_number(round(low, 2))


def _own_period(words: str, field: str) -> Period | None:
    """In "an income of 9 lakh with monthly EMIs of 5,000", only the EMIs are monthly."""

    def unless_anothers(found: re.Match[str]) -> str:
        cue = last_cue(found[0])
        return "" if cue and cue.target not in (field, "requested_amount") else found[0]

    return period_in(_PERIOD_AND_NOUN.sub(unless_anothers, _JOB_TITLE.sub("", words)))


def _may_be_a_balance(one: Placed, amount: Decimal, is_asked: bool) -> bool:
    """As "20k in card debt" and "I've got 8 grand on a card" are."""
    if _PAYING.search(one.words):
        return False
    if one.before.endswith((" have ", " got ")) and amount >= 1000:
        return True
    return amount >= (100_000 if is_asked and not _OWING.search(one.words) else 10_000)


def _share_of_price(figure: MessageFigure, percent: Decimal, known: Values) -> Value:
    price = known.get("property_value")
    if price is None or isinstance(price, str) or percent >= 100:
        raise Unusable("unplaced")
    return to_number(round(to_decimal(price) * percent / 100, 2))


def _score(one: Placed, low: Decimal) -> Value:
    high = one.figure.high or low
    if one.figure.tail == "s":
        band = re.search(r"(low|mid|high|upper|)[ -]?$", one.before)
        first, last = (0, 9) if low % 100 else _BANDS[band[1] if band else ""]
        low, high = low + first, low + last
    elif bound := _BOUND.search(one.before):
        low, high = (low, MAX_SCORE) if bound["over"] else (Decimal(300), low - 1)
    elif one.figure.tail == "+" or re.match(r" (?:plus|or (?:more|above|higher))", one.after):
        high = MAX_SCORE
    if not MIN_SCORE <= low <= high <= MAX_SCORE or low % 1 or high % 1:
        raise Unusable
    return int(low) if low == high else f"{low:.0f}+" if high == MAX_SCORE else f"{low:.0f}-{high:.0f}"


def _term(years: Fact) -> int:
    # The reader of durations takes "over 20 years" for "more than", and widens "about 20 years" a little.
    if years.high != UNBOUNDED and years.high - years.low > Decimal("0.1"):
        raise Unusable("several")
    months = round(years.low * 12)
    if not 1 <= months <= _LONGEST_TERM_YEARS * 12:
        raise Unusable
    return months


def _term_without_unit(count: Decimal, known: Values) -> int:
    in_years = count <= (40 if is_for_property(known) else 10)
    if count % (Decimal("0.5") if in_years else 6):
        raise Unusable
    years = count if in_years else count / 12
    return _term(Fact(years, years))


def _years(years: Fact) -> Value:
    low, high = (to_number(round(end, 2)) if end != UNBOUNDED else None for end in years[:2])
    if high is None:
        return f"{low}+ years"
    if years.high_exclusive and not low:
        return f"< {high} year{'' if high == 1 else 's'}"
    if years.high_exclusive or years.high - years.low > Decimal("0.1"):
        return f"{low}-{high} years"
    months = round((years.low + years.high) * 6)
    return to_number(Decimal(months) / 12) if months % 3 == 0 else f"{months} months"
