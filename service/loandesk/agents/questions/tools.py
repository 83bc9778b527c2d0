"""A specialist's tools. Each only reads, takes facts as numbers, and answers in plain sentences."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from loandesk.agents.questions.case import ReviewedCase
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.policy.limits import Outcome
from loandesk.domain.values import Frozen, Json

_UNITS = {"percent": "percent, such as 7.5", "months": "months", "years": "years"}


class Refusal(Exception):
    """A tool can't be run with these arguments. The message says why."""


class Standing(Frozen):
    """How one run of the policy came out."""

    what_if: bool
    tiers: tuple[tuple[str, Outcome], ...]  # best first


class Finding(Frozen):
    text: str
    key_figure: str | None = None  # an answer that leaves it out has not reported the finding
    standing: Standing | None = None


class ToolCall(NamedTuple):
    tool: str
    arguments: Mapping[str, Decimal]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    run: Callable[[ReviewedCase, Mapping[str, Decimal]], Finding]  # raises Refusal
    facts: tuple[str, ...] = ()
    takes_attributes: bool = False

    def parameters(self, case: ReviewedCase) -> tuple[str, ...]:
        return self.facts + (attributes_of(case) if self.takes_attributes else ())

    def definition(self, case: ReviewedCase) -> Json:
        """In OpenAI's format. Every argument is optional: the case's own value is the default."""
        properties = {name: _parameter(name) for name in self.parameters(case)}
        parameters = {"type": "object", "properties": properties, "additionalProperties": False}
        function = {"name": self.name, "description": self.description, "parameters": parameters}
        return {"type": "function", "function": function}


@dataclass(frozen=True)
class Specialist:
    name: str
    tools: tuple[Tool, ...]  # rules use the first when the question points to none

    def tool(self, name: str) -> Tool:
        for tool in self.tools:
            if tool.name == name:
                return tool
        raise Refusal(f"There is no such tool. Use {' or '.join(tool.name for tool in self.tools)}.")


def attributes_of(case: ReviewedCase) -> tuple[str, ...]:
    """The lender's own facts that the policy judges this loan by."""
    named = (rule.fact for tier in case.loan_policy.tiers for rule in tier.conditions + tier.applies_when)
    return tuple(dict.fromkeys(name for name in named if name.startswith(ATTRIBUTE_PREFIX)))


def _parameter(name: str) -> Json:
    unit = _UNITS.get(declaration_of(name).unit)
    return {"type": "number"} | ({"description": f"In {unit}"} if unit else {})
