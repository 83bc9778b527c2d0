"""A figure, the words around it, and the field that they give it to."""

from typing import NamedTuple

from loandesk.reading.intake_chat.fields import MONEY
from loandesk.reading.intake_chat.figures import MessageFigure

WITHDRAWN = "withdrawn"  # the 45 of "50 lakh, not 45"
TERM, TENURE = TIMES = ("term_months", "stable_income_years")


class Placed(NamedTuple):
    figure: MessageFigure
    target: str | None  # a field, OTHER, WITHDRAWN, or None if nothing says
    before: str  # the words since the clause began, or the figure before it ended
    after: str
    is_guess: bool = False  # no word beside it speaks for the target

    @property
    def words(self) -> str:
        return f"{self.before} {self.after}"


def fits(figure: MessageFigure, field: str) -> bool:
    """Whether the figure is of the field's kind. Its value may still be unusable."""
    if figure.kind != "number":
        return field in (TIMES if figure.kind == "duration" else ("down_payment",))
    if field in MONEY:
        return not figure.period or field in ("annual_income", "monthly_debt")
    return field in ("credit_score", *TIMES) and not figure.is_money and not figure.period
