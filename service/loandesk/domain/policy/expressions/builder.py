"""Builds an expression from its syntax: looks up each name, and checks each step's units."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from typing import Any

from loandesk.domain.application.given import choice_key, day_number, yes_or_no
from loandesk.domain.application.ranges import Comparison
from loandesk.domain.policy.expressions import units
from loandesk.domain.policy.expressions.expression import Expression, Operation, constant, in_policy_currency
from loandesk.domain.policy.expressions.syntax import Syntax, parse, read_number
from loandesk.domain.yaml_file import suggestion

MAX_DEPTH = 60  # with every formula and table written out
MAX_STEPS = 100_000  # in a whole policy, where a shared formula counts once for each loan type

SIGNS: Mapping[str, Comparison] = {
    ">=": ">=", "≥": ">=", ">": ">", "<=": "<=", "≤": "<=", "<": "<",
    "==": "==", "=": "==", "!=": "!=", "≠": "!=",
}  # fmt: skip
_MIRRORED: Mapping[Comparison, Comparison] = {">=": "<=", ">": "<", "<=": ">=", "<": ">"}
_LOGIC: Mapping[str, Operation] = {"either": "or", "both": "and", "opposite": "not"}
_FUNCTIONS = {
    "min": "min(a, b)",
    "max": "max(a, b)",
    "if": "if(condition, then, otherwise)",
    "round_down": "round_down(amount, step)",
    "years_since": "years_since(date)",
    "months_since": "months_since(date)",
    "year_of": "year_of(date)",
}


class UnknownName(ValueError):
    pass


class TooLarge(Exception):
    """The policy as a whole has more than MAX_STEPS."""


class Allowance:
    """Counts the depth and the steps that a policy's expressions have used."""

    def __init__(self) -> None:
        self.steps = self.depth = self.deepest = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise TooLarge

    @contextmanager
    def step(self, levels: int = 1) -> Iterator[None]:
        self.spend(1)
        if self.depth + levels > MAX_DEPTH:
            raise ValueError(f"this is more than {MAX_DEPTH} steps deep, counting the formulas that it uses")
        self.depth += levels
        self.deepest = max(self.deepest, self.depth)
        try:
            yield
        finally:
            self.depth -= levels


class Builder:
    """For one expression's text. `look_up` gives a name's expression, or raises UnknownName."""

    def __init__(self, text: str, look_up: Callable[[str], Expression], allowance: Allowance) -> None:
        self.text = " ".join(text.split())
        self.look_up = look_up
        self.allowance = allowance

    def build(self) -> Expression:
        """Raises ValueError."""
        return self._build(parse(self.text))

    def _build(self, tree: Syntax) -> Expression:
        with self.allowance.step():
            built = self._step(tree.data, tree.children)
        return replace(built, text=self.text[tree.meta.start_pos : tree.meta.end_pos])

    def _step(self, rule: str, children: Sequence[Any]) -> Expression:
        match rule:
            case "number" | "date":
                written = literal(rule, children[0])
                return in_policy_currency(written) if written.kind == "money" else written
            case "quoted":
                return word_value(children[0][1:-1])
            case "word":
                return self._word(str(children[0]))
            case "call":
                return self._call(children[0].lower(), children[1:])
            case "compared":
                return self._compared(children[0], SIGNS[children[1]], children[2])
            case "among" | "not_among":
                return _unless(rule == "not_among", self._among(children[0], children[1].children))
        operands = [self._build(child) for child in children]
        match rule, operands:
            case "bracketed", [inner]:
                return inner
            case "negative", [inner]:
                units.require_numbers(inner)
                return units.arithmetic("*", constant(Decimal(-1), "bare"), inner, inner.kind)
            case (("plus" | "minus"), [left, right]):
                return units.add("+" if rule == "plus" else "-", left, right)
            case "times", [left, right]:
                return units.multiply(left, right)
            case "over", [left, right]:
                return units.divide(left, right)
            case (("missing" | "not_missing"), [subject]):
                return _unless(rule == "not_missing", is_missing(subject))
        return _logic(_LOGIC[rule], operands)

    def _word(self, word: str) -> Expression:
        if word.lower() in ("true", "false"):
            return constant(word.lower() == "true", "yes_no")
        return constant(None, "bare") if word == "unknown" else self.look_up(word)

    def _beside(self, subject: Expression, tree: Syntax) -> Expression:
        """Beside a choice, a bare word is one of its values."""
        if tree.data == "quoted" and subject.kind == "date":
            return literal("date", str(tree.children[0])[1:-1])
        word = str(tree.children[0]) if tree.data in ("word", "number") else None
        if word and subject.kind == "yes_no" and word.lower() in ("yes", "no"):
            return constant(yes_or_no(word), "yes_no", word)
        if subject.kind not in units.WORDS:
            return self._build(tree)
        if word and (tree.data == "number" or choice_key(word) in map(choice_key, subject.choices)):
            return units.among(subject, word_value(word))
        try:
            return units.among(subject, self._build(tree))
        except UnknownName:
            if word is None:
                raise
            return units.among(subject, word_value(word))

    def _compared(self, left_tree: Syntax, sign: Comparison, right_tree: Syntax) -> Expression:
        left = self._build(left_tree)
        right = self._beside(left, right_tree)
        sides = units.alike([units.among(right, left), right], "compared")
        if sign not in ("==", "!=") and left.is_word:
            raise ValueError(f"{left.text} is {units.KIND_NAMES[left.kind]}; compare it with ==, != or in")
        for side in sides:
            if side.is_constant and side.constant is None:
                raise ValueError("nothing can be compared with `unknown`; write `is missing`")
        if not left.names:  # so that `620 <= credit_score` is a limit on the score
            return Expression(_MIRRORED.get(sign, sign), "yes_no", (sides[1], sides[0]))
        return Expression(sign, "yes_no", tuple(sides))

    def _among(self, subject_tree: Syntax, listed: Sequence[Syntax]) -> Expression:
        subject = self._build(subject_tree)
        values = [self._beside(subject, each) for each in listed]
        return Expression("in", "yes_no", tuple(units.alike([subject, *values], "compared")))

    def _call(self, function: str, trees: Sequence[Syntax]) -> Expression:
        if function not in _FUNCTIONS:
            hint = suggestion(function, _FUNCTIONS) or f"use {', '.join(_FUNCTIONS)}"
            raise ValueError(f"{function[:80]} is not a function; {hint}")
        match function, [self._build(tree) for tree in trees]:
            case (("min" | "max"), [first, _, *_] as operands):
                if first.kind != "date":
                    units.require_numbers(*operands)
                operands = units.alike(operands, "compared")
                return Expression("min" if function == "min" else "max", operands[0].kind, tuple(operands))
            case "if", [condition, *branches] if len(branches) == 2:
                branches = units.alike(branches, "the two answers of one `if`")
                if any(branch.kind == "text" for branch in branches):
                    raise ValueError("an `if` can't give free text; declare that fact as a choice")
                operands = [units.require_kind(condition, "yes_no"), *branches]
                return Expression("if", branches[0].kind, tuple(operands), choices=choices_of(branches))
            case "round_down", [amount, step]:
                units.require_numbers(amount, step)
                amount, step = units.alike([amount, step], "rounded one by the other")
                if step.number is None or step.number <= 0:
                    raise ValueError("the step of round_down must be a number above zero, such as 1_000")
                return Expression("round_down", amount.kind, (amount, constant(step.number, amount.kind)))
            case "year_of", [day]:
                return Expression("year_of", "number", (units.require_kind(day, "date"),))
            case (("years_since" | "months_since"), [day]):
                days = (units.require_kind(day, "date"), self.look_up("application_date"))
                months = Expression("months_since", "months", days)
                return (
                    months
                    if function == "months_since"
                    else units.divide(months, constant(Decimal(12), "bare"))
                )
        raise ValueError(f"write {function} as {_FUNCTIONS[function]}")


def literal(rule: str, written: str) -> Expression:
    if rule == "number":
        return constant(*read_number(written), text=str(written))
    try:
        return constant(day_number(written), "date", str(written))
    except ValueError as error:
        raise ValueError(f"{written[:80]} {error}") from None


def word_value(word: str) -> Expression:
    return Expression("constant", "choice", constant=word, choices=(word,), text=word)


def choices_of(alternatives: Sequence[Expression]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(choice for each in alternatives for choice in each.choices))


def is_missing(subject: Expression) -> Expression:
    if not subject.name:
        raise ValueError(f"only a name can be missing, and {subject.text[:80]} is not one")
    return Expression("is missing", "yes_no", (subject,))


def _logic(operation: Operation, operands: Sequence[Expression]) -> Expression:
    return Expression(operation, "yes_no", tuple(units.require_kind(each, "yes_no") for each in operands))


def _unless(negated: bool, test: Expression) -> Expression:
    return _logic("not", [test]) if negated else test
