"""What a decision may offer or ask: terms, conditions, and what an incomplete application needs."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, model_validator

from loandesk.domain.values import Frozen, Storable

MAX_ITEMS = 50
MAX_ITEM_TEXT = 2000

ItemText = Annotated[
    str,
    StringConstraints(strict=True, strip_whitespace=True, min_length=1, max_length=MAX_ITEM_TEXT),
    Storable,
]


class Terms(Frozen):
    """What is left out is as the application has it."""

    amount: int | float | None = Field(None, gt=0, le=10**15)
    interest_rate: int | float | None = Field(None, ge=0, le=1000, description="Percent a year.")
    term_months: int | None = Field(None, ge=1, le=1200)

    @model_validator(mode="before")
    @classmethod
    def _no_truth_values(cls, given: Any) -> Any:
        if isinstance(given, dict) and any(isinstance(value, bool) for value in given.values()):
            raise ValueError("must hold numbers, not true or false")
        return given

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not self.as_fields():
            raise ValueError("must give at least one of amount, interest_rate and term_months")
        return self

    def as_fields(self) -> dict[str, int | float]:
        """By the names that they have in an application."""
        given = self.model_dump(exclude_none=True)
        return {"requested_amount" if name == "amount" else name: value for name, value in given.items()}


class NewCondition(Frozen):
    """A result's stipulation can be sent as it is."""

    id: Annotated[str, StringConstraints(strict=True, pattern=r"^[\w.:-]{1,80}$")] | None = None
    text: ItemText


class Condition(Frozen):
    id: str
    text: str
    cleared_by: str | None = None
    cleared_at: datetime | None = None
    note: str = Field("", description="From whoever cleared it.")
    document_id: str | None = Field(
        None, description="The document that cleared it, if any.", exclude_if=lambda given: given is None
    )


def conditions_from(
    given: Sequence[NewCondition | str], earlier: Sequence[Condition]
) -> tuple[Condition, ...]:
    """Each gets an id of its own. One that was cleared under the decision before stays cleared."""
    before = {each.text: each for each in earlier}
    made: dict[str, Condition] = {}
    for place, each in enumerate(given, 1):
        id_, text = (None, each) if isinstance(each, str) else (each.id, each.text)
        id_ = id_ or str(place)
        while id_ in made:
            id_ += f"_{place}"
        made[id_] = (
            before[text].model_copy(update={"id": id_}) if text in before else Condition(id=id_, text=text)
        )
    return tuple(made.values())
