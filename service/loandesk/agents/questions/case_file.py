"""The case file's look-ups. Each tells one part of what the review's steps recorded."""

from collections.abc import Iterator

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.from_notes import findings_of, stated, stated_facts_of
from loandesk.agents.questions.outputs import not_shown, outputs_of, stipulations_of, workings_of
from loandesk.agents.questions.wording import ORDINALS, bounded
from loandesk.agents.review.case import Case
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.describing import describe_value
from loandesk.domain.application.given import field_converter
from loandesk.domain.audit.steps import Step
from loandesk.domain.review.review import self_report_in
from loandesk.domain.review.scenarios.wording import listed, shown

_USUAL_FACTS = ("credit_score", "annual_income", "monthly_debt", "stable_income_years", "term_months")
_OF_EACH_BORROWER = ("credit_score", "annual_income", "monthly_debt", "stable_income_years")
_MOST_EXPLANATIONS = 3
_WHAT_AGENTS_SAY = ("financial_summary", "justification", "rationale", "analysis")


def read_result(case: ReviewedCase) -> str:
    result = case.result
    lines = [f"The recommendation is {_plain(result.recommendation)}.", result.summary]
    lines += [reason.text for reason in result.reasons if reason.text not in result.summary]
    lines = [_with_concerns_scrubbed(case, line) for line in lines]
    if not result.reasons:
        met = [check.condition for check in result.checks if check.tier == result.tier]
        opening = (
            "Nothing holds it."
            if any(each.is_concern for each in result.findings)
            else "Nothing was flagged."
        )
        lines.append(f"{opening} The conditions met are {listed(bounded(met)) or 'none'}.")
    lines += [*findings_of(case, already_told=" ".join(lines)), *stated_facts_of(case)]
    lines += [*outputs_of(case.judged), *stipulations_of(case.judged), *not_shown(case.judged)]
    return " ".join([*lines, f"Next step: {result.next_step}"])


def _with_concerns_scrubbed(case: ReviewedCase, text: str) -> str:
    """A concern may quote the notes. The rest is the policy's prose, which scrubbing could spoil."""
    for reason in case.result.reasons:
        if reason.code == "model_concern":
            text = text.replace(reason.text, case.quoted(reason.text))
    return text


def read_outputs(case: ReviewedCase) -> str:
    judged = case.judged
    lines = [*outputs_of(judged), *stipulations_of(judged), *workings_of(judged), *not_shown(judged)]
    return " ".join(lines) or "The policy gives no output or stipulation for this application."


def read_missing(case: ReviewedCase) -> str:
    result = case.result
    lines = [
        f"Missing, and able to change the result: {_labels(case, *result.missing)}."
        if result.missing
        else "Nothing that could change the result is missing."
    ]
    lines += [f"To verify: {stated(case, name, result.facts[name].fact())}." for name in result.to_verify]
    lines += [*stated_facts_of(case), *findings_of(case)]
    if absent := [name for name in _USUAL_FACTS if name not in result.facts and name not in result.missing]:
        lines.append(f"The record also leaves out the {_labels(case, *absent)}.")
    return " ".join([*lines, *result.warnings])


def read_facts(case: ReviewedCase) -> str:
    known = case.judged.view.lines().replace("\n", "; ")
    lines = [f"The application as reviewed has {known}. Anything else is unknown."]
    lines += _borrowers(case.judged)
    lines += stated_facts_of(case)
    if case.loan_policy.prices_rate:
        is_told = "interest_rate" in case.result.facts and not case.judged.view.withheld.value(
            ["interest_rate"]
        )
        if is_told and case.judged.applicant.interest_rate is None:
            lines.append("The interest rate is the one that the policy priced.")
    elif case.loan_policy.assumed_rate is not None and "interest_rate" not in case.result.facts:
        lines.append(
            f"The policy assumes a rate of {describe_value('interest_rate', case.loan_policy.assumed_rate)}."
        )
    if case.result.self_reported:
        lines.append(f"The applicant gave the {_labels(case, *case.result.self_reported)} in a chat.")
    return " ".join(lines)


def _borrowers(case: Case) -> Iterator[str]:
    """By their place on the application, and never by name."""
    if not (others := case.applicant.co_borrowers):
        return
    rule = case.evaluation.loan.score_rule
    score = "the first borrower's" if rule == "first" else f"the {rule} of theirs"
    yield f"That income and debt are the sums over the borrowers, and that credit score is {score}."
    for ordinal, borrower in zip(ORDINALS, (case.applicant, *others), strict=False):
        parts = []
        for name in _OF_EACH_BORROWER:
            given, declared = getattr(borrower, name), RECORD_FIELDS[name]
            value = None if given is None else field_converter(declared.unit)(given)
            parts.append(f"{declared.label}: {shown(case.evaluation, name, value)}")
        yield f"The {ordinal} borrower has {'; '.join(parts)}."


def read_panel(case: ReviewedCase) -> str:
    if case.panel is None:
        return "The panel did not run in this review."
    lines = [f"The panel's verdict is {_plain(case.panel.recommendation)}."]
    for opinion in case.panel.opinions:
        flags = [flag.text for flag in opinion.flags if flag.text not in opinion.analysis]
        is_repeated = any(opinion.analysis in flag for flag in flags)
        said = case.quoted(" ".join(flags if is_repeated else [*flags, opinion.analysis]))
        lines.append(f"The {_plain(opinion.reviewer)} reviewer says {_plain(opinion.decision)}: {said}")
    return "\n".join(lines)


def read_decisions(case: ReviewedCase) -> str:
    if not case.decisions:
        return "No underwriter has decided this review."
    lines: list[str] = []
    in_force = next((each for each in reversed(case.decisions) if each.state == "final"), None)
    for decision in reversed(case.decisions):
        which = (
            "The underwriter's decision in force is" if decision is in_force else "An earlier decision was"
        )
        which = which if decision.state == "final" else "Not in force, for lack of a second approval:"
        reasons = "; ".join(
            case.policy.reason_labels.get(code, _plain(code)) for code in decision.reason_codes
        )
        lines.append(
            f"{which} {decision.outcome}, made on {decision.decided_at:%d %B %Y}."
            + (f" Reasons: {reasons}." if reasons else "")
            + (f' Note: "{case.quoted(decision.note)}"' if decision.note.strip() else "")
        )
    return "\n".join(lines[:3])


def read_notes(case: ReviewedCase) -> str:
    notes = case.judged.view.fields.get("notes")
    lines = [f'The notes say: "{case.quoted(notes)}"' if notes else "The application has no notes."]
    for each in self_report_in(case.accepted).explanations[-_MOST_EXPLANATIONS:]:
        said = f'said: "{case.quoted(each.answer)}"' if each.answer else "gave no answer."
        lines.append(f'Asked "{case.quoted(each.question)}", the applicant {said}')
    return " ".join([*lines, *findings_of(case), *stated_facts_of(case)])


def read_steps(case: ReviewedCase) -> str:
    worked = [step for step in case.steps if step.agent not in ("supervisor", "human")]
    opening = f"The review used version {case.steps[0].policy_version} of the policy."
    return "\n".join([opening, *(_told(case, step) for step in worked)])


def _told(case: ReviewedCase, step: Step) -> str:
    output = step.output
    if "fault" in output:  # the fault's own words may quote a figure that the model made up
        return f"{_plain(step.agent).capitalize()}: its answer failed the check and was sent back."
    said = next((output[field] for field in _WHAT_AGENTS_SAY if field in output), "")
    fallback = f", as a fallback: {_plain(output['fallback'])}" if "fallback" in output else ""
    return f"{_plain(step.agent).capitalize()} (by {output['source']}{fallback}): {case.quoted(said, 300)}"


def _labels(case: ReviewedCase, *names: str) -> str:
    return listed([case.judged.trace.label(name) for name in names])


def _plain(code: str) -> str:
    return code.replace("_", " ")
