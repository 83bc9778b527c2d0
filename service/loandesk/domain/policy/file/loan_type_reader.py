"""Reads one loan type of a policy. It reads on past a mistake, so that one check lists them all."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.policy.expressions import units
from loandesk.domain.policy.expressions.builder import choices_of
from loandesk.domain.policy.expressions.expression import (
    COMPARISONS,
    Expression,
    constant,
    in_policy_currency,
)
from loandesk.domain.policy.file.names import Built, Fault, Names, on_line
from loandesk.domain.policy.file.shape import FormulaShape, LoanTypeShape, RuleShape, TableShape, read_rate
from loandesk.domain.policy.file.shared_reader import SharedReader, check_name
from loandesk.domain.policy.file.table_reader import read_table
from loandesk.domain.policy.file.written import WrittenLoanType, WrittenRule, WrittenTier
from loandesk.domain.policy.limits import read_limit
from loandesk.domain.policy.policy import (
    AGAINST_ADVICE,
    OUTPUT_PREFIX,
    PRICED_RATE,
    TIER,
    Condition,
    LoanPolicy,
    Stipulation,
    Tier,
)
from loandesk.domain.yaml_file import Location, Problem


class LoanTypeReader:
    def __init__(self, shared: SharedReader, name: str, given: LoanTypeShape) -> None:
        self.shared = shared
        self.name = name
        self.given = given
        self.at: Location = ("loan_types", name)
        self.names = Names(shared.facts, bool(shared.document.age_rules_lawful_because), shared.allowance)
        self.places: dict[str, Location] = {}  # where each formula, table and output is written
        self.shared_faults: dict[
            str, Problem
        ] = {}  # a mistake only if no other loan type can use the formula

    def read(self) -> WrittenLoanType:
        given, at, file = self.given, self.at, self.shared.file
        if self.shared.format > 1:
            self._build_definitions()
        require, _ = self._rules(given.require, (*at, "require"))
        tiers = [self._tier(index) for index in range(len(given.tiers))]
        rate = read_rate(given.assumed_rate) if given.assumed_rate else None
        stipulations, second_approval = self._stipulations(), self._second_approval()
        built = {name: self.names.built[name] for name in self.names.recipes if name in self.names.built}
        loan = LoanPolicy(
            tiers=tuple(each.tier for each in tiers),
            assumed_rate=rate,
            score_rule=given.credit_score,
            require=tuple(rule.condition for rule in require),
            stipulations=stipulations,
            second_approval_when=second_approval,
            definitions={name: each.body for name, each in built.items() if each.body},
            declarations={**self.shared.facts, **{name: each.declared for name, each in built.items()}},
        )
        rate_without_sign = None if "%" in (given.assumed_rate or "") else rate
        return WrittenLoanType(
            self.name, _with_shares(loan), file, require, tiers, rate_without_sign, self.places
        )

    def _build_definitions(self) -> None:
        document, given = self.shared.document, self.given
        self.names.recipes[TIER] = self._tier_as_a_name
        for at, section in ((), document), (self.at, given):
            for name, formula in (section.formulas or {}).items():
                self._add(name, (*at, "formulas", name), partial(self._formula, name, formula))
            for name, table in (section.tables or {}).items():
                self._add(name, (*at, "tables", name), partial(self._table, name, table))
        for name, formula in (given.outputs or {}).items():
            key = OUTPUT_PREFIX + name
            self._add(key, (*self.at, "outputs", name), partial(self._formula, key, formula))
        for name, at in self.places.items():
            try:
                with on_line(self.shared.file.line_of(*at)):
                    self.names.define(name)
            except Fault as fault:
                if at[0] == "loan_types":
                    self.shared.problems.add(fault.problem)
                else:
                    self.shared_faults[name] = fault.problem

    def _add(self, name: str, at: Location, recipe: Callable[[], Built]) -> None:
        with self.shared.noting(*at):
            if name != OUTPUT_PREFIX + TIER:
                check_name(name.removeprefix(OUTPUT_PREFIX))
            if name in self.places or name in self.shared.facts:
                first = self.shared.file.line_of(*self.places.get(name, ("facts", name)))
                raise ValueError(f"{name} is also named on line {first}; rename one")
            self.places[name], self.names.recipes[name] = at, recipe

    def _formula(self, name: str, given: FormulaShape) -> Built:
        with on_line(self.shared.file.line_of(*self.places[name])):
            body = self.names.expression(given.formula)
            if wanted := "percent" if name == PRICED_RATE else given.type:
                if (converted := units.converted_to(body, wanted)) is None:
                    units.require_kind(body, wanted)
                body = converted or body
            _refuse_free_text([body])
            declared = replace(self.shared.declare(name, given, body.unit), choices=body.choices)
            return Built(body, declared, body.kind)

    def _table(self, name: str, given: TableShape) -> Built:
        line_of = partial(self.shared.file.line_of, *self.places[name])
        table = read_table(given, self.names, line_of, self._is_whole)
        values = [row.value for row in table.rows]
        with on_line(line_of("rows")):
            _refuse_free_text(values)
        with on_line(line_of("reason")):
            declared = replace(self.shared.declare(name, given, values[0].unit), choices=choices_of(values))
        return Built(table, declared, values[0].kind)

    def _is_whole(self, expression: Expression) -> bool:
        if expression.name == "credit_score":
            return self.given.credit_score != "average"
        return expression.name in ("term_months", "borrowers", "age") or expression.kind == "date"

    def _tier_as_a_name(self) -> Built:
        """Builds every condition, which finds a cycle such as rate, payment, tier and rate again."""
        lists = {(*self.at, "require"): self.given.require}
        for index, tier in enumerate(self.given.tiers):
            at = (*self.at, "tiers", index)
            lists |= {(*at, "applies_when"): tier.applies_when, (*at, "conditions"): tier.conditions}
        for at, rules in lists.items():
            for index, rule in enumerate(rules or ()):
                self._condition(rule, (*at, index))
        names = tuple(tier.name for tier in self.given.tiers)
        return Built(None, Declaration("choice", TIER, choices=names, title="Tier"), "choice")

    def _tier(self, index: int) -> WrittenTier:
        given, at = self.given.tiers[index], (*self.at, "tiers", index)
        band, whole_band = self._rules(given.applies_when, (*at, "applies_when"))
        rules, whole_rules = self._rules(given.conditions, (*at, "conditions"))
        tier = Tier(
            name=given.name,
            risk_category=given.risk_category,
            conditions=tuple(rule.condition for rule in rules),
            applies_when=tuple(rule.condition for rule in band),
            next_step=given.next_step or None,
        )
        return WrittenTier(tier, self.shared.file.line_of(*at), band + rules, whole_band and whole_rules)

    def _rules(self, given: Sequence[RuleShape] | None, at: Location) -> tuple[list[WrittenRule], bool]:
        """Those that can be read, and whether that is all of them."""
        rules = []
        for index, rule in enumerate(given or ()):
            with self.shared.noting(*at, index):
                rules.append(
                    WrittenRule(self._condition(rule, (*at, index)), self.shared.file.line_of(*at, index))
                )
        return rules, len(rules) == len(given or ())

    def _condition(self, given: RuleShape, at: Location) -> Condition:
        with on_line(self.shared.file.line_of(*at)):
            reason = self.shared.reason(given.reason)
            if given.rule is not None:
                test = self._test(given.rule) if self.shared.format > 1 else _limit_as_a_test(given.rule)
                return Condition(given.rule.strip(), test, reason)
            with self.shared.allowance.step():
                parts = tuple(
                    self._condition(each, (*at, "of", index)) for index, each in enumerate(given.of or ())
                )
        text = f"at least {given.at_least} of ({'; '.join(part.text for part in parts)})"
        operands = (constant(Decimal(given.at_least or 0), "bare"), *(part.test for part in parts))
        return Condition(text, Expression("at_least", "yes_no", operands, text=text), reason, parts)

    def _test(self, text: str) -> Expression:
        test = self.names.expression(text)
        if test.kind != "yes_no":
            raise ValueError(
                f"{text[:80]} is {units.KIND_NAMES[test.kind]}, not a condition; compare it with something, "
                "and inside [ ] put a condition with commas in quotes"
            )
        if not test.names:
            raise ValueError(f"{text[:80]} names no fact, so it is the same for everyone")
        return test

    def _stipulations(self) -> tuple[Stipulation, ...]:
        found: dict[str, Stipulation] = {}
        for index, given in enumerate(self.given.stipulations or ()):
            with self.shared.noting(*self.at, "stipulations", index):
                if given.id in found:
                    raise ValueError(f"another stipulation has the id {given.id}; rename one")
                id_ = given.id or "_".join(re.findall("[a-z0-9]+", given.text.lower()))[:60].rstrip("_")
                id_ = id_ if id_ and id_ not in found else f"{id_ or 'stipulation'}_{index + 1}"
                found[id_] = Stipulation(
                    id_, given.text, None if given.when is None else self._test(given.when)
                )
        return tuple(found.values())

    def _second_approval(self) -> tuple[Expression, ...]:
        self.names.facts = {**self.shared.facts, AGAINST_ADVICE: Declaration("yes_no")}
        tests = []
        for index, text in enumerate(self.shared.document.second_approval_when or ()):
            with self.shared.noting("second_approval_when", index):
                tests.append(self._test(text))
        return tuple(tests)


def _refuse_free_text(values: Sequence[Expression]) -> None:
    """It could hold anything about a person, and would pass into results and prompts."""
    if any(value.kind == "text" for value in values):
        raise ValueError("a value can't be free text; declare that fact as a choice, with its values")


def _limit_as_a_test(text: str) -> Expression:
    limit = read_limit(text)
    unit = declaration_of(limit.fact).unit
    threshold = constant(limit.threshold, unit)
    sides = (
        Expression("name", unit, name=limit.fact),
        in_policy_currency(threshold) if unit == "money" else threshold,
    )
    return Expression(limit.operator, "yes_no", sides, text=text.strip())


def _with_shares(loan: LoanPolicy) -> LoanPolicy:
    """A ratio that the policy compares with a percentage is shown as one."""
    roots = [each.test for each in loan.conditions] + [
        each for each in loan.definitions.values() if isinstance(each, Expression)
    ]
    shares = {
        part.operands[0].name
        for root in roots
        for part in root.parts()
        if part.operation in COMPARISONS
        and part.operands[1].is_constant
        and part.operands[1].text.endswith("%")
    }
    declarations = {
        name: replace(declared, is_share=True)
        if name in shares and declared.unit == "number" and name in loan.definitions
        else declared
        for name, declared in loan.declarations.items()
    }
    return replace(loan, declarations=declarations)
