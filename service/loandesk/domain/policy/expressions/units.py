"""Which units may meet in a sum, a product or a comparison, and what comes of them. Raises ValueError."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.given import choice_key
from loandesk.domain.policy.expressions.expression import Expression, Kind, constant, in_policy_currency
from loandesk.domain.policy.limits import looks_like_a_fraction
from loandesk.domain.yaml_file import suggestion

KIND_NAMES: Mapping[Kind, str] = {
    "money": "an amount of money",
    "percent": "a percentage",
    "years": "a number of years",
    "months": "a number of months",
    "points": "a score",
    "date": "a date",
    "yes_no": "true or false",
    "choice": "a choice",
    "text": "text",
    "number": "a plain number",
    "bare": "a plain number",
    "product": "a plain number",
}
WORDS: tuple[Kind, ...] = ("choice", "text")
_NOT_NUMBERS: tuple[Kind, ...] = ("date", "yes_no", *WORDS)
_LOOSE: tuple[Kind, ...] = ("number", "product", "bare")  # the firmest first
_FOLDED = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def require_kind(expression: Expression, *kinds: Kind) -> Expression:
    if expression.kind not in kinds:
        raise ValueError(f"{_is(expression)}, where {KIND_NAMES[kinds[0]]} is needed")
    return expression


def require_numbers(*expressions: Expression) -> None:
    for expression in expressions:
        if expression.kind in _NOT_NUMBERS:
            hint = "; use years_since or months_since" if expression.kind == "date" else ""
            raise ValueError(f"{_is(expression)}, where a number is needed{hint}")


def alike(expressions: Sequence[Expression], verb: str) -> list[Expression]:
    """All of them in one unit. `verb` is for the error: they can't be "added", or "compared"."""
    leader = min(expressions, key=_firmness)
    converted = []
    for each in expressions:
        if (found := converted_to(each, leader.kind)) is None:
            first, second = sorted((leader, each), key=list(expressions).index)
            raise ValueError(f"{_is(first)} and {_is(second)}, so they can't be {verb}")
        converted.append(found)
    return converted


def converted_to(expression: Expression, kind: Kind) -> Expression | None:
    """None when it can't be."""
    own, number = expression.kind, expression.number
    if own == kind or (own in WORDS and kind in WORDS):
        return expression
    if expression.is_constant and expression.constant is None:
        return replace(expression, kind=kind)
    if own in _NOT_NUMBERS or kind in _NOT_NUMBERS:
        return None
    match own, kind:
        case "bare", "percent" if number is not None and 0 < number <= 1:
            raise ValueError(looks_like_a_fraction(number))
        case (("bare" | "product"), "money"):
            return in_policy_currency(expression)
        case (("product" | "number"), "percent"):
            return _scaled(expression, "*", 100, kind)
        case "percent", "number":
            return _scaled(expression, "/", 100, kind)
        case "years", "months":
            return _scaled(expression, "*", 12, kind)
        case "months", "years":
            return _scaled(expression, "/", 12, kind)
    takes_any_unit = own in _LOOSE and kind != "money"
    is_a_count = kind == "number" and own in ("years", "months", "points")
    return replace(expression, kind=kind) if takes_any_unit or is_a_count else None


def among(subject: Expression, value: Expression) -> Expression:
    """A written value, spelt as the subject would have it."""
    if not isinstance(value.constant, str):
        return value
    key = choice_key(value.constant)
    if subject.kind == "text":
        return replace(value, constant=key)
    if subject.is_constant or not subject.choices:
        return value
    for choice in subject.choices:
        if choice_key(choice) == key:
            return replace(value, constant=choice)
    hint = suggestion(value.constant, subject.choices) or f"it can be {', '.join(subject.choices)[:200]}"
    raise ValueError(f"{value.constant[:80]} is not a value of {subject.text}; {hint}")


def add(sign: Literal["+", "-"], left: Expression, right: Expression) -> Expression:
    require_numbers(left, right)
    if right.kind == "percent" and _is_just(left, 1):  # as in `price * (1 - 5%)`
        left = constant(Decimal(100), "percent", left.text)
    for one, other in ((left, right), (right, left)):
        is_attribute = one.name.startswith(ATTRIBUTE_PREFIX)
        if (one.kind, other.kind) == ("bare", "percent") and one.number != 0 and not is_attribute:
            raise ValueError(f"{_is(other)} and {one.text} has no unit; write its numbers with a % sign")
    left, right = alike([left, right], "added" if sign == "+" else "subtracted")
    return arithmetic(sign, left, right, left.kind)


def multiply(left: Expression, right: Expression) -> Expression:
    require_numbers(left, right)
    if left.kind == right.kind == "money":
        raise ValueError(
            f"{left.text} and {right.text} are both amounts of money, so they can't be multiplied"
        )
    if "percent" in (left.kind, right.kind):
        return _with_a_percentage(left, right)
    firm, loose = sorted((left, right), key=lambda each: (each.kind != "money", _firmness(each)))
    kind = firm.kind
    if kind == "years" and _is_just(loose, 12):
        kind = "months"
    elif kind == "number" and _is_just(loose, 100):  # a percentage, worked out by hand
        kind = "bare"
    elif (kind, loose.kind) == ("number", "bare") or (kind != "money" and loose.kind not in _LOOSE):
        kind = "product"
    return arithmetic("*", left, right, kind)


def divide(part: Expression, whole: Expression) -> Expression:
    require_numbers(part, whole)
    if whole.number == 0:
        raise ValueError(f"{part.text} is divided by zero")
    if part.kind == "percent" and _is_just(whole, 100):
        raise ValueError(f"{part.text} already counts as hundredths; remove the / 100")
    if {part.kind, whole.kind} == {"years", "months"}:
        part, whole = alike([part, whole], "divided")
    kind = part.kind
    if part.kind == whole.kind and part.kind not in _LOOSE:
        by_hand = part.operation == "*" and any(each.number == 100 for each in part.operands)
        kind = "bare" if by_hand else "number"
    elif whole.kind == "percent":
        part, kind = _scaled(part, "*", 100, kind), "product" if kind == "bare" else kind
    elif whole.kind == "money":
        if (amount := converted_to(part, "money")) is None:
            raise ValueError(f"{_is(part)}, so it can't be divided by an amount of money")
        part, kind = amount, "number"
    elif part.kind == "months" and _is_just(whole, 12):
        kind = "years"
    elif part.kind == "money" and whole.kind in ("bare", "product") and not whole.is_constant:
        kind = "product"  # the divisor may be an amount too
    elif part.kind == "bare" and whole.kind != "bare":
        kind = "product"
    return arithmetic("/", part, whole, kind)


def arithmetic(
    sign: Literal["+", "-", "*", "/"], left: Expression, right: Expression, kind: Kind
) -> Expression:
    """With no check of the units."""
    if isinstance(left.constant, Decimal) and isinstance(right.constant, Decimal):
        return constant(_FOLDED[sign](left.constant, right.constant), kind)
    return Expression(sign, kind, (left, right))


def _with_a_percentage(left: Expression, right: Expression) -> Expression:
    percentage, other = (left, right) if left.kind == "percent" else (right, left)
    # `2 * 15%` is a percentage, and so is `ratio * 100%`. `15% * 50_000` is not.
    is_a_multiple = other.kind == "bare" and other.number is not None and abs(other.number) < 100
    if is_a_multiple or (percentage.number == 100 and other.kind in ("number", "product")):
        return arithmetic("*", left, right, "percent")
    kind: Kind = "product" if other.kind in _LOOSE else other.kind
    hundredths = _scaled(percentage, "/", 100, kind)
    return (
        arithmetic("*", hundredths, right, kind)
        if percentage is left
        else arithmetic("*", left, hundredths, kind)
    )


def _scaled(expression: Expression, sign: Literal["*", "/"], by: int, kind: Kind) -> Expression:
    return replace(arithmetic(sign, expression, constant(Decimal(by), "bare"), kind), text=expression.text)


def _firmness(expression: Expression) -> tuple[int, bool]:
    """The lowest gives its unit to the others. A fact keeps its own, and what is written out gives way."""
    if expression.is_constant and expression.constant is None:
        return 9, False
    if expression.kind in _LOOSE:
        keeps_its_own = expression.kind == "number" and not expression.is_constant
        return (1 if keeps_its_own else 3 + _LOOSE.index(expression.kind)), False
    return (2 if expression.is_constant else 0), expression.kind == "years"


def _is_just(expression: Expression, number: int) -> bool:
    return expression.kind == "bare" and expression.number == number


def _is(expression: Expression) -> str:
    return f"{expression.text[:80]} is {KIND_NAMES[expression.kind]}"
