"""A specialist's tools. Each only reads, takes facts' new values, and answers in plain sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.agents.questions.case import ReviewedCase
from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.policy.limits import Outcome
from loandesk.domain.values import Frozen, Json

Supposed = Decimal | bool | str
Changes = Mapping[str, Supposed]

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
    caveats: tuple[str, ...] | None = None  # also in the text; code adds any that the final answer lacks


def finding(
    lines: Iterable[str],
    caveats: Sequence[str],
    key_figure: str | None = None,
    standing: Standing | None = None,
) -> Finding:
    text = " ".join([*lines, *caveats])
    return Finding(text=text, key_figure=key_figure, standing=standing, caveats=tuple(caveats) or None)


def numbers_in(changes: Changes) -> dict[str, Decimal]:
    return {name: value for name, value in changes.items() if isinstance(value, Decimal)}


class ToolCall(NamedTuple):
    tool: str
    arguments: Changes


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    run: Callable[[ReviewedCase, Changes], Finding]  # raises Refusal
    facts: tuple[str, ...] = ()
    also_takes: Literal["pricing", "own_facts"] | None = (
        None  # which of these there are depends on the policy
    )

    def parameters(self, case: ReviewedCase) -> tuple[str, ...]:
        further = {"pricing": case.pricing_facts, "own_facts": case.changeable_own_facts, None: ()}
        return tuple(dict.fromkeys((*self.facts, *further[self.also_takes])))

    def definition(self, case: ReviewedCase) -> Json:
        """In OpenAI's format. Every argument is optional: the case's own value is the default."""
        properties = {
            name: _parameter(name, case.loan_policy.declaration_of(name)) for name in self.parameters(case)
        }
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


def _parameter(name: str, declared: Declaration) -> Json:
    kinds: dict[str, Json] = {
        "yes_no": {"type": "boolean"},
        "choice": {"type": "string", "enum": list(declared.choices)},
    }
    unit = _UNITS.get(declared.unit)
    is_renamed = name not in FACT_KINDS and declared.label not in name.replace("_", " ")
    about = ". ".join(filter(None, [declared.title if is_renamed else "", unit and f"In {unit}"]))
    return kinds.get(declared.unit, {"type": "number"}) | ({"description": about} if about else {})
