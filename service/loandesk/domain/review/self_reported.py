"""What a result says of the facts that the applicant gave, above all where they replaced the lender's."""

from collections.abc import Iterator

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.self_report import SelfReport
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.policy.trace import Trace
from loandesk.domain.reasons import Reason
from loandesk.domain.review.misgivings import Misgivings
from loandesk.domain.values import Json

# These are what the applicant asks for, so they are theirs to change.
_THE_REQUEST = ("loan_type", "requested_amount", "term_months", "down_payment")


def fact_name(key: str, loan: LoanPolicy) -> str:
    """As the policy names it."""
    own = key.removeprefix(ATTRIBUTE_PREFIX)
    return own if loan.is_own_fact(own) else key


def about_replaced_facts(trace: Trace, report: SelfReport) -> Misgivings:
    """An applicant's word alone never lifts a result above what the lender's own facts give."""
    evaluation, found = trace.evaluation, Misgivings([], [])
    if report.explanations:
        found.warnings.append("The applicant has been asked a question. No model or rule read the answer.")
    if not report.replaced:
        return found
    as_it_was = Trace(_with(evaluation, report.replaced))
    found.warnings.extend(_changes(trace, as_it_was, report))
    lenders = {name: value for name, value in report.replaced.items() if name not in _THE_REQUEST}
    if evaluation.tier and lenders:
        other, tiers = _with(evaluation, lenders), evaluation.loan.tiers
        if other.tier is None or tiers.index(other.tier) > tiers.index(evaluation.tier):
            outcome = f"the tier is {other.tier.name}" if other.tier else "the policy is not met"
            text = f"The applicant replaced facts that the lender had given. With the lender's, {outcome}."
            found.reasons.append(Reason(code="inconsistent_information", text=text))
    return found


def _with(evaluation: Evaluation, values: Json) -> Evaluation:
    record = evaluation.applicant.record()
    for key, value in values.items():
        if key.startswith(ATTRIBUTE_PREFIX):
            record["attributes"] = record.get("attributes", {}) | {key.removeprefix(ATTRIBUTE_PREFIX): value}
        else:
            record[key] = value
    return evaluation.of(Applicant.model_validate(record))


def _changes(now: Trace, before: Trace, report: SelfReport) -> Iterator[str]:
    loan = now.evaluation.loan
    for key, was in report.replaced.items():
        name, value = fact_name(key, loan), report.facts[key].value
        declared = loan.declaration_of(name)
        if name == "co_borrowers":
            yield "The applicant added to or changed the co-borrowers."
        elif declared.unit == "text":  # a name stays out of a result, which models are shown
            yield f"The applicant {'changed' if value else 'took out'} the {declared.label}."
        else:
            # With several borrowers, the policy's figure is not the one that was changed.
            is_shared = now.evaluation.applicant.co_borrowers or name not in before.evaluation.facts
            old, new = (was, value) if is_shared else (before.describe(name), now.describe(name))
            if value is None:
                yield f"The stated {declared.label} of {old} was set aside after the applicant's changes."
            else:
                yield f"The applicant changed the {declared.label} from {old} to {new}."
