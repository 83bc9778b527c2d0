"""Who answers each topic. A specialist is code: it works things out, and writes the sentences."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import NamedTuple, TypedDict

from loandesk.agents.questions import calculator, case_file, policy_analyst
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.needed_values import needed_value, sought
from loandesk.agents.questions.parts import Part, Refusal
from loandesk.agents.questions.policy_rules import rules_of
from loandesk.agents.questions.supposing import Supposed, supposing
from loandesk.domain.conversations.asks import Topic
from loandesk.domain.conversations.questions import SpecialistName
from loandesk.domain.review.scenarios.scenario import Impossible
from loandesk.domain.review.scenarios.wording import shown, with_labels


class PartAnswer(TypedDict):
    answer: str
    understood_as: str


class _Work(NamedTuple):
    specialist: SpecialistName
    task: Callable[[Supposed], str]  # in words that follow "As reviewed,"
    answer: Callable[[Supposed], list[str]]  # raises Refusal or Impossible


def _look_up(what: str, read: Callable[[ReviewedCase], str], by: SpecialistName = "case_file") -> _Work:
    return _Work(by, lambda _: f"look up {what}", lambda supposed: [read(supposed.reviewed)])


def _balance_task(supposed: Supposed) -> str:
    months = Decimal(supposed.part.after_months or 0)
    return f"work out the balance after {shown(supposed.case.evaluation, 'term_months', months)}"


WORK: Mapping[Topic, _Work] = {
    "payment": _Work("calculator", lambda _: "work out the payment and the interest", calculator.payment),
    "balance": _Work("calculator", _balance_task, calculator.balance),
    "ratios": _Work("calculator", lambda _: "work out the ratios", calculator.ratios),
    "solve": _Work("calculator", sought, needed_value),
    "what_if": _Work("policy_analyst", lambda _: "run the policy", policy_analyst.what_if),
    "better_tier": _Work("policy_analyst", lambda _: "find what a better tier takes", policy_analyst.what_if),
    "policy_rules": _look_up("the policy's rules", lambda case: rules_of(case.judged), "policy_analyst"),
    "result": _look_up("the recommendation and its reasons", case_file.read_result),
    "missing": _look_up("what is missing or needs verifying", case_file.read_missing),
    "facts": _look_up("the application's facts", case_file.read_facts),
    "outputs": _look_up("the policy's outputs and stipulations", case_file.read_outputs),
    "panel": _look_up("the panel's opinions", case_file.read_panel),
    "decisions": _look_up("the underwriter's decision", case_file.read_decisions),
    "notes": _look_up("the notes", case_file.read_notes),
    "steps": _look_up("what each agent said", case_file.read_steps),
}


def answer_part(case: ReviewedCase, topic: Topic, part: Part) -> PartAnswer:
    work, understood = WORK[topic], "A what-if that could not be run."
    try:
        if part.refusal:
            raise Refusal(part.refusal)
        supposed = supposing(case, part)
        understood = f"{supposed.opening}, {work.task(supposed)}."
        # The policy's own prose may quote a rule on age, or a field of free text.
        text = case.judged.view.censored(supposed.case.view.censored(" ".join(work.answer(supposed))))
    except (Refusal, Impossible) as why:
        text = f"I can't work that out. {why}"
    return {
        "answer": with_labels(text, case.loan_policy),
        "understood_as": with_labels(understood, case.loan_policy),
    }
