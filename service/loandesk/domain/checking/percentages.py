"""A percentage whose % sign was left off. Against a plain ratio, 85 is 8,500%, and the limit never binds."""

from collections.abc import Iterator
from decimal import Decimal

from loandesk.domain.policy.expressions.expression import COMPARISONS, Expression
from loandesk.domain.policy.file.written import WrittenLoanType
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.policy.tables import Table
from loandesk.domain.yaml_file import Problem

# The most that one amount is plausibly a multiple of another.
_MOST_TIMES_A_VALUE = 3
_MOST_TIMES_AN_AMOUNT = 24  # two years of reserves, say


def lint_percentages(written: WrittenLoanType) -> Iterator[Problem]:
    loan = written.loan
    rules = written.require + [rule for tier in written.tiers for rule in tier.rules]
    roots = [(condition.test, line) for condition, line in rules] + [
        (body, written.file.line_of(*written.places[name]))
        for name, body in loan.definitions.items()
        if isinstance(body, Expression)
    ]
    for root, line in roots:
        for part in root.parts():
            if found := _too_large(part, loan):
                number = f"{found.normalize():f}"
                detail = f"in {part.text[:80]}, {number} means {number} times; did you mean {number}%?"
                yield Problem(line, detail, "warning")


def _too_large(part: Expression, loan: LoanPolicy) -> Decimal | None:
    if part.operation in COMPARISONS:
        ratio = _written_out(part.operands[0], loan)
        if (
            isinstance(ratio, Expression)
            and (ratio.operation, ratio.kind) == ("/", "number")
            and ratio.operands[1].kind == "money"
        ):
            is_of_a_value = "property_value" in loan.behind(
                ratio.operands[1].names, loan.definitions.__contains__
            )
            return _above(
                _MOST_TIMES_A_VALUE if is_of_a_value else _MOST_TIMES_AN_AMOUNT, part.operands[1], loan
            )
    elif part.operation == "*":
        for one, other in (part.operands, part.operands[::-1]):
            if one.name == "property_value" and other.number != 100:
                return _above(_MOST_TIMES_A_VALUE, other, loan)
    return None


def _above(most: int, factor: Expression, loan: LoanPolicy) -> Decimal | None:
    """The first number with no unit that the factor may be, if it is above the most."""
    body = _written_out(factor, loan)
    values = [row.value for row in body.rows] if isinstance(body, Table) else [body]
    numbers = (each.number for each in values if each.text[-1:].isdigit())
    return next((number for number in numbers if number and number > most), None)


def _written_out(expression: Expression, loan: LoanPolicy) -> Expression | Table:
    return loan.definitions.get(expression.name, expression)
