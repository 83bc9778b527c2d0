"""A known fact, as a result and a step store it."""

from decimal import Decimal

from pydantic import Field

from loandesk.domain.application.facts import Fact, Source
from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.domain.values import Frozen, to_number


class FactRange(Frozen):
    low: int | float
    high: int | float | None
    low_exclusive: bool = Field(False, exclude_if=lambda exclusive: not exclusive)
    high_exclusive: bool = Field(False, exclude_if=lambda exclusive: not exclusive)
    source: Source
    quote: str | None = Field(None, exclude_if=lambda quote: quote is None)

    @classmethod
    def of(cls, fact: Fact) -> "FactRange":
        return cls(
            low=to_number(fact.low),
            high=None if fact.high == UNBOUNDED else to_number(fact.high),
            low_exclusive=fact.low_exclusive,
            high_exclusive=fact.high_exclusive,
            source=fact.source,
            quote=fact.quote,
        )

    def fact(self) -> Fact:
        high = UNBOUNDED if self.high is None else _exact(self.high)
        return Fact(_exact(self.low), high, self.high_exclusive, self.source, self.quote, self.low_exclusive)


def _exact(number: float) -> Decimal:
    """Eight months must equal a limit of `8 months` again after its trip through JSON."""
    twelfths = round(number * 12)
    return Decimal(twelfths) / 12 if abs(number * 12 - twelfths) < 1e-9 else Decimal(repr(number))
