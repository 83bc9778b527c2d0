"""What the policy would make of a fact that was read from the notes or a document."""

from collections.abc import Iterator, Sequence

from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.describing import describe
from loandesk.domain.policy.evaluator import Evaluation, evaluate
from loandesk.domain.review.findings import ProposedFact, StatedFact


def proposal(evaluation: Evaluation, stated: StatedFact) -> ProposedFact:
    values = evaluation.values
    evidence = {**values.evidence, stated.fact: stated.known()}
    with_it = evaluate(evaluation.policy, evaluation.applicant, evidence, values.circumstances)
    return ProposedFact(**dict(stated), policy_status_if_confirmed=with_it.status)


def against_approval(evaluation: Evaluation, proposed: Sequence[ProposedFact]) -> Iterator[str]:
    for each in proposed if evaluation.status == "met" else ():
        if each.policy_status_if_confirmed != "met":
            stated = f"{declaration_of(each.fact).label} as {describe(each.fact, each.known())}"
            yield f"The {each.origin} give the {stated}. With that, the policy is not met."
