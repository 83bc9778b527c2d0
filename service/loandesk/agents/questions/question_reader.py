"""Says what a question asks for. A model sees the scrubbed question and the facts' names, and no figure."""

from collections.abc import Iterable

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Task
from loandesk.agents.quality import is_echo
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.checking import DEBT_EVENTS, TOPICS, borrower_facts, checked_parts
from loandesk.agents.questions.parts import Part
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.conversations.asks import NEEDED, OUT_OF_SCOPE, Ask, Asks, Change, Target
from loandesk.domain.policy.policy import TIER
from loandesk.domain.review.scenarios.metrics import TOTAL_INTEREST
from loandesk.domain.values import Json
from loandesk.llm.structured import one_of, schema_of, with_field
from loandesk.reading.questions.plain import read_plainly
from loandesk.reading.quotes import Quotable

NAME = "question_reader"


class ReaderOutput(AgentOutput):
    parts: list[Json]  # none if the question was not understood


def task(run: Run, case: ReviewedCase, question: str) -> Task[ReaderOutput]:
    def by_rules() -> ReaderOutput:
        try:
            return _output(checked_parts(read_plainly(question, case.changeable), question, case))
        except Fault:
            return _output([])

    def by_model(attempt: Attempt) -> ReaderOutput:
        facts, limits = _facts(case), _limits(case)
        # The prompt explains the usual names, and a provider can cache it. Only the rest is listed here.
        further = (
            line for name, line in (facts | limits).items() if _is_further(case, name, attempt.prompt.body)
        )
        tiers = ", ".join(each.name for each in case.loan_policy.tiers)
        data = delimited(further_facts="\n".join(further), tiers=tiers, question=question)
        asks = attempt.ask(data, Asks, schema=_schema(case, facts, limits)).asks
        # A small model may go on to copy the prompt's examples.
        quotable = Quotable(question)
        asks = [each for each in asks if quotable.find(each.quote) or not is_echo(each.quote, attempt.prompt)]
        return _output(checked_parts(asks or [Ask()], question, case))

    return Task(NAME, run.prompts[NAME], by_rules, by_model)


def _output(parts: Iterable[Part]) -> ReaderOutput:
    return {"parts": [part.model_dump(mode="json", exclude_defaults=True) for part in parts]}


def _facts(case: ReviewedCase) -> dict[str, str]:
    """Each name that a change may have, with its line for the model."""
    own = {
        name: _line(name, declared, name in case.loan_policy.declarations)
        for name, declared in case.changeable.items()
    }
    others = borrower_facts(case).items()
    return own | {
        name: name if field else f'{name} ("to" "0" takes them off the loan)' for name, (_, field) in others
    }


def _limits(case: ReviewedCase) -> dict[str, str]:
    """The further names that `until` may have."""
    loan = case.loan_policy
    worked_out = {
        name: _line(name, declared, name in loan.declarations) + ", only for until"
        for name, declared in case.measurable.items()
        if name not in case.changeable and (name in loan.used or name == "monthly_payment")
    }
    return worked_out | {name: name for name in (TOTAL_INTEREST, *([TIER] if loan.tiers else []))}


def _is_further(case: ReviewedCase, name: str, prompt: str) -> bool:
    return name in case.loan_policy.declarations.keys() - {TIER} or name not in prompt


def _line(name: str, declared: Declaration, is_the_lenders: bool) -> str:
    values = ", ".join(declared.choices) or declared.unit.replace("_", " or ")
    return f"{name} ({declared.label}: {values})" if is_the_lenders else name


def _schema(case: ReviewedCase, facts: Iterable[str], limits: Iterable[str]) -> Json:
    def nested(schema: Json) -> Json:
        return {key: value for key, value in schema.items() if key != "title"}

    def or_null(schema: Json) -> Json:
        return {"anyOf": [schema, {"type": "null"}]}

    numbers = [name for name in case.changeable if name in case.measurable]
    change = with_field(nested(schema_of(Change)), "fact", or_null(one_of(*facts, *DEBT_EVENTS)))
    target = with_field(nested(schema_of(Target)), "fact", one_of(*numbers, *limits))
    ask = with_field(nested(schema_of(Ask)), "changes", {"type": "array", "items": change})
    ask = with_field(
        with_field(ask, "wants", one_of(*TOPICS, *(NEEDED + name for name in numbers), OUT_OF_SCOPE)),
        "until",
        or_null(target),
    )
    return with_field(schema_of(Asks), "asks", {"type": "array", "items": ask})
