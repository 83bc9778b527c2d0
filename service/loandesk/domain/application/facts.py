"""A known fact is a range, with its source and its evidence. An unknown fact is simply absent."""

from collections.abc import Mapping
from decimal import Decimal
from types import MappingProxyType
from typing import Literal, NamedTuple

from loandesk.domain.application.ranges import Quantity, Range

Source = Literal["record", "derived", "notes", "document", "confirmed"]
UNCONFIRMED: tuple[Source, ...] = ("notes", "document")

ATTRIBUTE_PREFIX = "attributes."

# What rules compute with. A date is its day's number, and None is unknown.
Value = Quantity | bool | str | None


class Fact(NamedTuple):
    low: Decimal
    high: Decimal  # UNBOUNDED for "10+ years"
    high_exclusive: bool = False
    source: Source = "record"
    quote: str | None = None
    low_exclusive: bool = False

    @classmethod
    def of(cls, value: Quantity, source: Source = "record") -> "Fact":
        if isinstance(value, Range):
            return cls(value.low, value.high, value.high_exclusive, source, None, value.low_exclusive)
        return cls(value, value, False, source)

    @property
    def value(self) -> Quantity:
        return (
            self.low if self.is_exact else Range(self.low, self.high, self.low_exclusive, self.high_exclusive)
        )

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def is_evidenced(self) -> bool:
        """Whether it was read from a text. Such a fact has a quote, and the record outranks it."""
        return self.source not in ("record", "derived")


Facts = Mapping[str, Fact]
NO_EVIDENCE: Facts = MappingProxyType({})


def exactly(value: Decimal, source: Source = "record") -> Fact:
    return Fact(value, value, False, source)


def evidence_in(facts: Facts) -> dict[str, Fact]:
    return {name: fact for name, fact in facts.items() if fact.is_evidenced}
