"""A view of the queue as its address gives it. What was typed is kept, even if it can't be used."""

from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Request
from pydantic import ValidationError
from starlette.datastructures import QueryParams

from loandesk.domain.cases.view import View
from loandesk.domain.errors import FieldError, Invalid
from loandesk.importing.cell_parsers import Style
from loandesk.importing.cells import parse_cell
from loandesk.web.problems import invalid_fields

_AMOUNTS = ("min_amount", "max_amount")


@dataclass(frozen=True)
class Address:
    given: dict[str, str]

    def get(self, name: str) -> str:
        return self.given.get(name, "")

    def at(self, path: str = "/console", **changes: str) -> str:
        """The same view, on its first page unless a cursor is among the changes."""
        query = urlencode({name: value for name, value in (self.given | changes).items() if value})
        return f"{path}?{query}".removesuffix("?")

    def view(self) -> View:
        amounts = {name: _amount(name, self.given[name]) for name in _AMOUNTS if name in self.given}
        if len(amounts) == len(_AMOUNTS) and amounts["min_amount"] > amounts["max_amount"]:
            raise _refusal("max_amount", "must not be less than the smallest amount")
        try:
            return View.model_validate(self.given | amounts)
        except ValidationError as error:
            raise invalid_fields(error.errors()) from None


def _amount(name: str, text: str) -> float:
    """As an import reads one, so `12 lakh` will do."""
    with suppress(ValueError, ArithmeticError):
        amount = parse_cell("requested_amount", text, Style())
        if isinstance(amount, int | float) and isfinite(amount):
            return float(amount)
    raise _refusal(name, "must be an amount, such as 250,000")


def _refusal(name: str, detail: str) -> Invalid:
    return Invalid(
        "invalid_request", f"The view is not valid: {name} {detail}.", [FieldError(f"/{name}", detail)]
    )


def address_in(query: QueryParams) -> Address:
    typed = {name: query.get(name, "").strip() for name in View.model_fields}
    return Address({name: text for name, text in typed.items() if text})


async def _address(request: Request) -> Address:
    return address_in(request.query_params)


TheAddress = Annotated[Address, Depends(_address)]
