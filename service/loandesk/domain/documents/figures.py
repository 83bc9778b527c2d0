"""A value that a document gives, and where."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Generic, TypeVar

from pydantic import Field, PlainSerializer, WithJsonSchema

from loandesk.domain.values import Frozen, to_number

LARGEST_AMOUNT = Decimal(10) ** 12  # below it, a JSON number is exact to the cent
Amount = Annotated[
    Decimal,
    Field(gt=-LARGEST_AMOUNT, lt=LARGEST_AMOUNT),
    PlainSerializer(to_number, when_used="json"),
    WithJsonSchema({"type": "number"}),
]
Value = TypeVar("Value")


class Place(Frozen):
    page: int | None = Field(None, description="Null in a bank file, or if the line wasn't found.")
    quote: str | None = Field(None, description="The whole line that holds it.")


class Figure(Place, Generic[Value]):
    value: Value


class AmountFigure(Figure[Amount]):
    pass


class DateFigure(Figure[date]):
    pass


class TextFigure(Figure[str]):
    pass
