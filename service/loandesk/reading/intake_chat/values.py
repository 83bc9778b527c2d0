"""Turns what was stated into a field's value, in the field's own unit."""

import re
from datetime import date
from decimal import Decimal

from loandesk.domain.application.currencies import is_known_currency
from loandesk.domain.application.given import choice_key, yes_or_no
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE, read_date
from loandesk.domain.conversations.intake.readings import Why
from loandesk.domain.conversations.intake.topics import Topic, Values, is_for_property
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import to_number
from loandesk.reading.intake_chat.figures import Figure
from loandesk.reading.quoted_numbers import names_month
from loandesk.reading.tenure.durations import LONGEST_CAREER

WEEKS_A_YEAR = 52
TIMES_A_YEAR = {
    "a_year": 1,
    "a_month": 12,
    "twice_a_month": 24,
    "every_two_weeks": 26,
    "a_week": WEEKS_A_YEAR,
}
RECURRING = {"annual_income": "a_year", "monthly_debt": "a_month", "monthly_housing_costs": "a_month"}
EMPLOYMENT_TYPES = ("salaried", "self-employed", "contract", "part-time", "retired", "student", "unemployed")
LOAN_TYPES = ("home", "auto", "personal", "education", "business", "gold", "home equity", "home improvement")
# Below these, a scale was surely left out: "45" for 45 lakh.
_LEAST = {"requested_amount": 100, "annual_income": 1000, "property_value": 1000, "down_payment": 100}
_MOST = 10**12
_LONGEST_TERM_MONTHS = 600
_LONGEST_TEXT = 100


class Unusable(Exception):
    def __init__(self, why: Why = "unreadable") -> None:
        self.why = why


def amount_of(field: str, figure: Figure, times_a_week: Decimal | None = None) -> Decimal:
    """A sum, for the field's own period."""
    if figure.low is None or figure.has_plus:
        raise Unusable
    if figure.high is not None:
        raise Unusable("several")
    if figure.unit is None:
        return figure.low
    if field not in RECURRING or figure.unit in ("percent", "years", "months"):
        raise Unusable
    if figure.unit in TIMES_A_YEAR:
        times = Decimal(TIMES_A_YEAR[figure.unit])
    elif times_a_week:
        times = times_a_week * WEEKS_A_YEAR
    else:
        raise Unusable("hours")
    return round(figure.low * times / TIMES_A_YEAR[RECURRING[field]], 2)


def likely_sum(field: str, amount: Decimal) -> int | float:
    may_be_zero = field not in ("requested_amount", "property_value")
    if not (_LEAST.get(field, 1) <= amount <= _MOST or (may_be_zero and not amount)):
        raise Unusable
    return to_number(round(amount, 2))


def months_of(field: str, figure: Figure, known: Values) -> int:
    count = _count(figure)
    if figure.high is not None or figure.has_plus:
        raise Unusable("several")
    if figure.unit is None and field == "term_months":
        in_years = count <= (40 if is_for_property(known) else 7)
        if count % (1 if in_years else 6) or (count == 6 and not is_for_property(known)):
            raise Unusable
    else:
        in_years = figure.unit == "years"
    months = count * 12 if in_years else count
    if months % 1 or months > _LONGEST_TERM_MONTHS or (field == "term_months" and not months):
        raise Unusable
    return int(months)


def years_of(figure: Figure, is_under: bool = False) -> Value:
    count, unit = _count(figure), figure.unit or "years"
    if (figure.high or count) / (12 if unit == "months" else 1) > LONGEST_CAREER or (is_under and not count):
        raise Unusable
    if figure.high is not None and figure.high <= count:
        raise Unusable
    if is_under or figure.has_plus or figure.high is not None:
        end = f"-{to_number(figure.high)}" if figure.high else "+" * figure.has_plus
        return (
            f"{'< ' * is_under}{to_number(count)}{end} {unit.rstrip('s') if count == 1 and not end else unit}"
        )
    if unit == "months":
        return to_number(count / 12) if count % 3 == 0 else f"{to_number(count)} months"
    return to_number(count)


def years_since(start: str, today: date) -> Value:
    """A year without its month gives a range, unless all of that lies within one whole number of years."""
    years = re.findall(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])", start)
    if len(years) != 1:
        raise Unusable
    months = [month for month in range(1, 13) if names_month(start, month)] or [1, 12]
    most, least = (
        (today.year - int(years[0])) * 12 + today.month - month for month in (months[0], months[-1])
    )
    if not 0 <= most <= LONGEST_CAREER * 12:
        raise Unusable
    least = max(least, 0)
    if least == most:
        return years_of(Figure("", Decimal(most), unit="months"))
    if least // 12 == most // 12 > 0:
        return least // 12
    return "-".join(str(to_number(round(Decimal(end) / 12, 1))) for end in (least, most)) + " years"


def score_of(figure: Figure) -> Value:
    low = figure.low or Decimal(0)
    high = MAX_SCORE if figure.has_plus else figure.high or low
    if figure.unit or figure.currency or not MIN_SCORE <= low <= high <= MAX_SCORE or low % 1 or high % 1:
        raise Unusable
    return int(low) if low == high else f"{low:.0f}+" if figure.has_plus else f"{low:.0f}-{high:.0f}"


def number_of(topic: Topic, figure: Figure) -> Value:
    """For a lender's own fact that is no sum and no length of time."""
    if figure.low is None or figure.high is not None or figure.has_plus or figure.currency:
        raise Unusable
    if figure.unit not in (None, topic.unit) or figure.low > _MOST:
        raise Unusable
    return to_number(round(figure.low, 4))


def usual_kind(field: str, words: str) -> str | None:
    """The usual name for a kind of loan or employment, however it is spelled."""
    if field == "loan_type":
        kinds = {loan_type_key(kind): kind for kind in LOAN_TYPES} | {"student": "education"}
        return kinds.get(loan_type_key(words))
    kinds = {choice_key(kind): kind for kind in EMPLOYMENT_TYPES}
    return kinds.get(choice_key(words)) if field == "employment_type" else None


def word_value(field: str, topic: Topic, words: str) -> Value:
    """For a field that takes no figure."""
    value: Value | None = words
    if topic.unit == "yes_no":
        value = {True: "yes", False: "no", None: None}[yes_or_no(words)]
    elif field == "currency":
        value = words.upper() if is_known_currency(words.upper()) else None
    elif topic.unit == "choice":
        value = next((each for each in topic.choices if choice_key(each) == choice_key(words)), None)
    elif topic.unit == "date":
        try:
            value = read_date(words).isoformat()
        except ValueError:
            raise Unusable from None
    if value is None or len(words) > _LONGEST_TEXT or not words.strip():
        raise Unusable
    return usual_kind(field, words) or value


def _count(figure: Figure) -> Decimal:
    if (
        figure.low is None
        or figure.currency
        or figure.has_scale
        or figure.unit not in (None, "years", "months")
    ):
        raise Unusable
    return figure.low
