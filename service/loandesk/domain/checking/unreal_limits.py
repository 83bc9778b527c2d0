"""A limit that no real value can meet, or that every one does. A digit too many or too few makes one."""

from collections.abc import Iterator

from loandesk.domain.application.describing import in_unit
from loandesk.domain.application.ranges import Quantity, Range, compare, ends
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.file.written import WrittenLoanType
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.policy.real_values import real_values
from loandesk.domain.policy.tables import Table
from loandesk.domain.yaml_file import Problem


def lint_unreal_limits(written: WrittenLoanType) -> Iterator[Problem]:
    loan = written.loan
    for root, line in _expressions(written):
        for part in root.parts():
            if detail := _about_comparison(part, loan):
                yield Problem(line, detail, "warning")
    for name, body in loan.definitions.items():
        for number, detail in _about_cells(body, loan) if isinstance(body, Table) else ():
            line = written.file.line_of(*written.places[name], "rows", number - 1)
            yield Problem(line, f"in {name}, {detail}", "warning")


def _expressions(written: WrittenLoanType) -> Iterator[tuple[Expression, int]]:
    loan, file = written.loan, written.file
    for condition, line in written.require + [rule for tier in written.tiers for rule in tier.rules]:
        yield condition.test, line
    for name, body in loan.definitions.items():
        if isinstance(body, Expression):
            yield body, file.line_of(*written.places[name])
    for index, stipulation in enumerate(loan.stipulations):
        if stipulation.when:
            yield stipulation.when, written.line_of("stipulations", index)
    for index, rule in enumerate(loan.second_approval_when):
        yield rule, file.line_of("second_approval_when", index)


def _about_comparison(part: Expression, loan: LoanPolicy) -> str | None:
    match part:
        case Expression(">=" | ">" | "<=" | "<" | "==" | "!=" as sign, _, (left, right)) if left.name:
            if sign == ">=" and right.number == 0:  # the usual way to ask that a fact be given
                return None
            real = real_values(left.name, loan)
            if real and right.number is not None and (holds := compare(real, sign, right.number)) is not None:
                who = "everybody meets" if holds else "nobody can meet"
                return f"{who} {part.text[:80]}: {_in_words(left, real)}"
    return None


def _about_cells(table: Table, loan: LoanPolicy) -> Iterator[tuple[int, str]]:
    for place, column in enumerate(table.columns):
        real = real_values(column.subject.name, loan) if column.subject.name else None
        for row in table.rows if real else ():
            cell = row.cells[place]
            if real and isinstance(cell, tuple) and all(_is_outside(value, real) for value in cell):
                yield (
                    row.number,
                    f"nobody matches {row.written[place][:80]}: {_in_words(column.subject, real)}",
                )


def _is_outside(value: object, real: Range) -> bool:
    if not isinstance(value, Quantity):
        return False
    low, high = ends(value)
    return high < (real.low, 0) or low > (real.high, 0)


def _in_words(fact: Expression, real: Range) -> str:
    if not real.high.is_finite():
        return f"{fact.name} is never negative"
    return f"in practice {fact.name} runs from {real.low} to {in_unit(fact.unit, real.high)}"
