"""An expression whose names are known and whose units agree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal, get_args

from loandesk.domain.application.declaration import Unit
from loandesk.domain.application.ranges import Comparison

# A `bare` number was written with no unit, and takes that of whatever it meets. A `product`, such as
# `2_000 * borrowers`, does so too, except that it meets a percentage as hundredths.
Kind = Unit | Literal["bare", "product"]
Operation = (
    Comparison
    | Literal["constant", "name", "+", "-", "*", "/", "min", "max", "if", "round_down"]
    | Literal["and", "or", "not", "at_least", "in", "is missing"]
    | Literal["months_since", "year_of", "in the policy's currency"]
)
COMPARISONS: tuple[Comparison, ...] = get_args(Comparison)


@dataclass(frozen=True)
class Expression:
    operation: Operation
    kind: Kind
    operands: tuple["Expression", ...] = ()
    constant: Decimal | bool | str | None = None  # a percentage is held as it is reported: 15% is 15
    name: str = ""
    choices: tuple[str, ...] = ()  # all that a choice can be
    text: str = field(default="", compare=False)  # as the policy has it

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:  # kept, since an expression's function is looked up by it again and again
        return hash((self.operation, self.operands, self.constant, self.name))

    def parts(self) -> Iterator["Expression"]:
        yield self
        for operand in self.operands:
            yield from operand.parts()

    def comparisons(self) -> Iterator["Expression"]:
        """What is left of a condition without its `and`, `or`, `not` and `at_least`."""
        if self.operation in ("and", "or", "not", "at_least"):
            for operand in self.operands:
                yield from operand.comparisons()
        elif self.names:
            yield self

    @cached_property
    def names(self) -> tuple[str, ...]:
        """In the order in which they are written."""
        return tuple(dict.fromkeys(part.name for part in self.parts() if part.name))

    @property
    def is_constant(self) -> bool:
        return self.operation == "constant"

    @property
    def is_word(self) -> bool:
        """Whether its value is an answer or a choice, and no quantity."""
        return self.kind in ("yes_no", "choice", "text")

    @property
    def number(self) -> Decimal | None:
        """Its value, if it is a number that the policy writes out."""
        if self.operation == "in the policy's currency":
            return self.operands[0].number
        return self.constant if isinstance(self.constant, Decimal) else None

    @property
    def unit(self) -> Unit:
        """As it is reported."""
        return "number" if self.kind == "bare" or self.kind == "product" else self.kind


def constant(value: Decimal | bool | str | None, kind: Kind, text: str = "") -> Expression:
    return Expression("constant", kind, constant=value, text=text)


def in_policy_currency(amount: Expression) -> Expression:
    """An amount that the policy gives. It says nothing about an application in another currency."""
    return Expression("in the policy's currency", "money", (amount,), text=amount.text)
