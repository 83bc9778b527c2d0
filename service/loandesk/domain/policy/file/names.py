"""What each name in one loan type's expressions stands for. A formula is built when it is first named."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS, declaration_of, fields_behind
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.field_types import ATTRIBUTE_NAME
from loandesk.domain.policy.expressions.builder import Allowance, Builder, UnknownName
from loandesk.domain.policy.expressions.expression import Expression, Kind
from loandesk.domain.policy.limits import ALIASES, JARGON, refuse_protected
from loandesk.domain.policy.policy import OUTPUT_PREFIX, PRICED_RATE
from loandesk.domain.policy.tables import Table
from loandesk.domain.yaml_file import Problem, suggestion

TEXT_FACTS = ("purpose", "employment_type", "property_type")
BUILT_IN = frozenset({*FACT_KINDS, *TEXT_FACTS, *ALIASES, "application_date", "age"})


class Fault(Exception):
    """A mistake, on the line where it was made. Whatever uses a faulty formula fails with the same one."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


@contextmanager
def on_line(line: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Fault(Problem(line, str(error))) from None


class Built(NamedTuple):
    body: Expression | Table | None  # None for `tier`, which the evaluator works out
    declared: Declaration
    kind: Kind


class Names:
    def __init__(self, facts: Mapping[str, Declaration], allows_age: bool, allowance: Allowance) -> None:
        self.facts = facts
        self.allows_age = allows_age
        self.allowance = allowance
        self.recipes: dict[str, Callable[[], Built]] = {}
        self.built: dict[str, Built] = {}
        self._depths: dict[str, int] = {}
        self._faults: dict[str, Fault] = {}
        self._under_way: list[str] = []

    def expression(self, text: str) -> Expression:
        """Raises ValueError for a mistake in this text, and Fault for one in a formula that it names."""
        return Builder(text, self.look_up, self.allowance).build()

    def look_up(self, written: str) -> Expression:
        own = written.removeprefix(ATTRIBUTE_PREFIX)
        if own in self.facts:
            return _name(own, self.facts[own])
        name = ALIASES.get(written, written)
        if name not in self.recipes and name not in BUILT_IN and OUTPUT_PREFIX + name in self.recipes:
            name = OUTPUT_PREFIX + name
        if name in self.recipes:
            built = self.define(name)
            return replace(_name(name, built.declared), kind=built.kind)
        if own != written and ATTRIBUTE_NAME.fullmatch(own):
            return Expression("name", "bare", name=name)
        if name == "age" and not self.allows_age:
            raise ValueError(
                "age is a protected trait; a rule may rest on it only where the law allows, "
                "and the policy must then say why in `age_rules_lawful_because`"
            )
        if name not in BUILT_IN:
            raise UnknownName(self._why_unknown(name))
        if PRICED_RATE in self.recipes and "interest_rate" in (name, *fields_behind(name)):
            with self._building(name):
                self.define(PRICED_RATE)
        return _name(
            name, replace(declaration_of(name), unit="years") if name == "age" else declaration_of(name)
        )

    def define(self, name: str) -> Built:
        if name in self._faults:
            raise self._faults[name]
        if name not in self.built:
            self._build(name)
        with self.allowance.step(self._depths[name]):
            return self.built[name]

    def _build(self, name: str) -> None:
        allowance = self.allowance
        outer, allowance.deepest = allowance.deepest, allowance.depth
        try:
            with self._building(name), allowance.step():
                self.built[name] = self.recipes[name]()
            self._depths[name] = allowance.deepest - allowance.depth
        except Fault as fault:
            self._faults[name] = fault
            raise
        finally:
            allowance.deepest = max(outer, allowance.deepest)

    @contextmanager
    def _building(self, name: str) -> Iterator[None]:
        if name in self._under_way:
            circle = [*self._under_way[self._under_way.index(name) :], name]
            steps = " needs ".join(each.removeprefix(OUTPUT_PREFIX) for each in circle)
            hint = "; to qualify at an assumed_rate instead, give the output another name" * (
                PRICED_RATE in circle
            )
            raise ValueError(f"this is a cycle, so it has no value: {steps[:400]}{hint}")
        self._under_way.append(name)
        try:
            yield
        finally:
            self._under_way.pop()

    def _why_unknown(self, name: str) -> str:
        try:
            refuse_protected(name)
        except ValueError as error:
            return str(error)
        if name in RECORD_FIELDS or name == "co_borrowers":
            return f"no rule may rest on {name}"
        own = [*self.facts, *(each.removeprefix(OUTPUT_PREFIX) for each in self.recipes)]
        hint = suggestion(JARGON.get(name.lower(), name), [*own, *sorted(BUILT_IN - {"age"})])
        otherwise = "declare a fact of your own under `facts`, and put a word in quotes"
        return f"{name[:80]} is not a known fact; {hint or otherwise}"


def _name(name: str, declared: Declaration) -> Expression:
    kind: Kind = "number" if declared.unit == "times" else declared.unit
    return Expression("name", kind, name=name, choices=declared.choices)
