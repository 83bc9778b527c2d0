"""A further borrower on the same loan."""

from typing import Annotated

from pydantic import AfterValidator, Field

from loandesk.domain.application.field_types import Age, Description, Money, Score, Years
from loandesk.domain.values import Frozen, Json, ShortText

MAX_CO_BORROWERS = 4


class CoBorrower(Frozen):
    """A further borrower. Absent or null means unknown, so give 0 for no income or no debt."""

    name: ShortText | None = None
    age: Age = None
    credit_score: Score = None
    annual_income: Money = None
    monthly_debt: Money = None
    stable_income_years: Years = None
    employment_type: Description = None
    employer: Description = None

    def record(self) -> Json:
        return {name: value for name, value in self if value is not None}


CoBorrowers = Annotated[
    Annotated[list[CoBorrower], Field(max_length=MAX_CO_BORROWERS)] | None,
    AfterValidator(lambda given: given or None),
]
