"""A policy's parts with the lines on which they are written, for the check."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from loandesk.domain.policy.policy import Condition, LoanPolicy, Tier
from loandesk.domain.yaml_file import Location, YamlFile


class WrittenRule(NamedTuple):
    condition: Condition
    line: int


class WrittenTier(NamedTuple):
    tier: Tier
    line: int
    rules: list[WrittenRule]  # its band and its conditions
    complete: bool  # False when one of them couldn't be read


class WrittenLoanType(NamedTuple):
    name: str
    loan: LoanPolicy  # without any part that couldn't be read
    file: YamlFile
    require: list[WrittenRule]
    tiers: list[WrittenTier]
    rate_without_sign: Decimal | None
    places: Mapping[str, Location]  # of each formula, table and output

    def line_of(self, *at: str | int) -> int:
        return self.file.line_of("loan_types", self.name, *at)
