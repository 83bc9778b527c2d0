"""Checks a model's arguments. A figure that it made up would otherwise come back as a tool's finding."""

from collections.abc import Mapping
from decimal import Decimal

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.reading import QuestionReading
from loandesk.agents.questions.tools import Refusal, Supposed, Tool
from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.application.declaration import Unit
from loandesk.domain.application.field_types import MAX_NUMBER
from loandesk.domain.application.given import own_value
from loandesk.domain.values import to_decimal
from loandesk.reading.questions.figures import QuestionFigure, figures_in
from loandesk.reading.questions.mentions import choices_in, is_named
from loandesk.reading.questions.what_ifs import in_unit_of

_ROUNDING = Decimal("0.005")


def checked_arguments(
    tool: Tool, given: Mapping[str, object], reading: QuestionReading, case: ReviewedCase
) -> dict[str, Supposed]:
    """Without those that only repeat the case. Raises Refusal."""
    parameters, arguments = tool.parameters(case), {}
    for name, written in given.items():
        is_known = name in FACT_KINDS or name in case.changeable_own_facts
        if written is None or (is_known and name not in parameters):
            continue  # a score may have no bearing on a payment, and is no reason to buy another call
        if name not in parameters:
            raise Refusal(f"{tool.name} takes only: {', '.join(parameters) or 'no arguments'}.")
        is_word = case.loan_policy.declaration_of(name).unit in ("choice", "yes_no")
        if (
            value := (_checked_word if is_word else _checked_number)(name, written, reading, case)
        ) is not None:
            arguments[name] = value
    return arguments


def _checked_word(
    name: str, written: object, reading: QuestionReading, case: ReviewedCase
) -> Supposed | None:
    """The question must hold the choice, or name the fact that is to be yes or no."""
    declared = case.loan_policy.declaration_of(name)
    value = own_value(declared, written) if isinstance(written, bool | int | str) else None
    if not isinstance(value, bool | str):
        raise Refusal(f"{name} must be {' or '.join(declared.choices or ('true', 'false'))}.")
    question = reading.question
    if (
        is_named(name, declared, question)
        if isinstance(value, bool)
        else value in choices_in(declared, question)
    ):
        return value
    if value == case.judged.evaluation.values[name]:
        return None
    raise _made_up(name)


def _checked_number(
    name: str, written: object, reading: QuestionReading, case: ReviewedCase
) -> Supposed | None:
    value = _number(name, case.loan_policy.declaration_of(name).unit, written)
    if (found := _among(value, _in_question(name, reading, case))) is not None:
        return found
    if _among(value, _in_force(name, case)) is not None:
        return None
    if (found := _among(value, _limits(name, case))) is None:
        raise _made_up(name)
    return found


def _made_up(name: str) -> Refusal:
    return Refusal(f"That {name} is not in the question or the case. Use theirs, or leave it out.")


def _number(name: str, unit: Unit, written: object) -> Decimal:
    value = None
    if isinstance(written, str) and len(figures := figures_in(written[:100])) == 1:
        value = figures[0].value if figures[0].measure == "bare" else in_unit_of(name, unit, figures[0])
    elif isinstance(written, int | float) and not isinstance(written, bool) and abs(written) <= MAX_NUMBER:
        value = to_decimal(written)
    if value is None:
        raise Refusal(f"{name} must be a number ({unit}).")
    return value


def _among(value: Decimal, sources: list[Decimal]) -> Decimal | None:
    return next((source for source in sources if abs(source - value) <= _ROUNDING), None)


def _in_question(name: str, reading: QuestionReading, case: ReviewedCase) -> list[Decimal]:
    """In the fact's own unit: "20 years" can be a term of 240 months, but not of 20, nor a rate."""
    declaration_of = case.loan_policy.declaration_of
    unit = declaration_of(name).unit
    elsewhere = {each.figure.value for each in reading.what_ifs if declaration_of(each.fact).unit != unit}

    def is_free(figure: QuestionFigure) -> bool:
        return figure.measure != "bare" or figure.value not in elsewhere

    written = (in_unit_of(name, unit, figure) for figure in figures_in(reading.question) if is_free(figure))
    worked_out = [each.value for each in reading.what_ifs if each.fact == name]  # "50 points higher"
    return worked_out + [value for value in written if value is not None]


def _in_force(name: str, case: ReviewedCase) -> list[Decimal]:
    """The first borrower's own figure, and that of all the borrowers."""
    facts = (case.facts_in_force.get(name), case.judged.evaluation.facts.get(name))
    return [fact.low for fact in facts if fact and fact.is_exact]


def _limits(name: str, case: ReviewedCase) -> list[Decimal]:
    """The policy's thresholds and the review's own suggestions are part of the case."""
    rules = (each.limit for each in case.loan_policy.conditions_and_parts() if each.limit)
    changes = (change for path in case.result.path_to_approval for change in path.changes)
    return [rule.threshold for rule in rules if rule.fact == name] + [
        to_decimal(change.to) for change in changes if change.fact == name
    ]
