"""What a review found in the notes, and what was confirmed of it. It never names who confirmed."""

from collections.abc import Iterator

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.wording import bounded
from loandesk.domain.application.facts import Fact
from loandesk.domain.review.findings import FINDING_LABELS
from loandesk.domain.review.scenarios.wording import shown

_MOST_OF_A_QUOTE = 200
_MOST_OF_A_SENTENCE = 500
_MOST_FOR_FINDINGS = 3000


def findings_of(case: ReviewedCase, already_told: str = "") -> list[str]:
    """Concerns first, so that a strength is what is left out for length."""
    lines = []
    for each in sorted(case.result.findings, key=lambda each: not each.is_concern):
        if each.origin == "documents":
            lines += [] if each.text in already_told else [each.text]
            continue
        kind = f"a concern ({FINDING_LABELS[each.kind].lower()})" if each.is_concern else "a strength"
        line = f'A model found {kind} in the notes: "{case.quoted(each.quote, _MOST_OF_A_QUOTE)}".'
        said = case.quoted(each.text, _MOST_OF_A_SENTENCE)
        lines.append(line if said in already_told else f"{line} It says: {said}")
    has_concerns = any(each.is_concern for each in case.result.findings)
    is_free = has_concerns and not case.policy.approval.hold_on_findings
    return bounded(lines, _MOST_FOR_FINDINGS) + ["Under this policy, findings don't hold a result."] * is_free


def stated_facts_of(case: ReviewedCase) -> Iterator[str]:
    for proposed in case.result.proposed_facts:
        status = proposed.policy_status_if_confirmed.replace("_", " ")
        yield (
            f"Proposed{' by a model' * (proposed.origin == 'notes')}, and not used until an underwriter "
            f"confirms it: {stated(case, proposed.fact, proposed.known())}. "
            f"With it, the policy status would be: {status}."
        )
    for made in case.result.confirmations:
        day = f"{made.confirmed_at:%d %B %Y}"
        yield f"Confirmed by a person on {day}: {stated(case, made.fact, made.known())}."


def stated(case: ReviewedCase, name: str, fact: Fact) -> str:
    value, quote = (
        shown(case.judged.evaluation, name, fact.value),
        case.quoted(fact.quote or "", _MOST_OF_A_QUOTE),
    )
    sources = [*case.result.proposed_facts, *case.result.confirmations]
    is_printed = fact.source == "document" or any(
        each.fact == name and each.origin == "documents" for each in sources
    )
    origin = "a document" if is_printed else "the notes"
    return f'the {case.judged.trace.label(name)} of {value} is from {origin} ("{quote}")'
