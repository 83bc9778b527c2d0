"""The case file reader's tools. Each tells one part of what the review's steps recorded."""

from collections.abc import Callable

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.scenario import listed
from loandesk.agents.questions.tools import Finding, Specialist, Tool
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.describing import describe, describe_value
from loandesk.domain.audit.steps import Step

MAX_QUOTED_CHARACTERS = 1500

_USUAL_FACTS = ("credit_score", "annual_income", "monthly_debt", "stable_income_years", "term_months")
_WHAT_AGENTS_SAY = ("financial_summary", "justification", "rationale", "analysis")


def _result(case: ReviewedCase) -> str:
    result = case.result
    lines = [f"The recommendation is {_plain(result.recommendation)}.", result.summary]
    lines += [reason.text for reason in result.reasons if reason.text not in result.summary]
    if not result.reasons:
        met = [check.condition for check in result.checks if check.tier == result.tier]
        lines.append(f"Nothing was flagged. The conditions met are {listed(met) or 'none'}.")
    return " ".join([*lines, f"Next step: {result.next_step}"])


def _missing(case: ReviewedCase) -> str:
    result = case.result
    lines = [
        f"Missing, and able to change the result: {_labels(*result.missing)}."
        if result.missing
        else "Nothing that could change the result is missing."
    ]
    for name in result.to_verify:
        fact = result.facts[name].fact()
        lines.append(
            f'To verify: the {_labels(name)} of {describe(name, fact)} is from the notes ("{fact.quote}").'
        )
    if absent := [name for name in _USUAL_FACTS if name not in result.facts and name not in result.missing]:
        lines.append(f"The record also leaves out the {_labels(*absent)}.")
    return " ".join([*lines, *result.warnings])


def _facts(case: ReviewedCase) -> str:
    known = case.judged.view.lines().replace("\n", "; ")
    lines = [f"The application as reviewed has {known}. Anything else is unknown."]
    if case.loan_policy.assumed_rate is not None and "interest_rate" not in case.result.facts:
        lines.append(
            f"The policy assumes a rate of {describe_value('interest_rate', case.loan_policy.assumed_rate)}."
        )
    if case.accepted["self_reported"]:
        lines.append("These facts are self-reported.")
    return " ".join(lines)


def _panel(case: ReviewedCase) -> str:
    if case.panel is None:
        return "The panel did not run in this review."
    lines = [f"The panel's verdict is {_plain(case.panel.recommendation)}."]
    for opinion in case.panel.opinions:
        flags = [flag.text for flag in opinion.flags if flag.text not in opinion.analysis]
        said = _quoted(case, " ".join([*flags, opinion.analysis]))
        lines.append(f"The {_plain(opinion.reviewer)} reviewer says {_plain(opinion.decision)}: {said}")
    return "\n".join(lines)


def _decisions(case: ReviewedCase) -> str:
    if not case.decisions:
        return "No underwriter has decided this review."
    lines: list[str] = []
    for decision in reversed(case.decisions):
        which = "An earlier decision was" if lines else "The underwriter's decision in force is"
        reasons = "; ".join(case.policy.reason_labels[code] for code in decision.reason_codes)
        lines.append(
            f"{which} {decision.outcome}, made on {decision.decided_at:%d %B %Y}."
            + (f" Reasons: {reasons}." if reasons else "")
            + (f' Note: "{_quoted(case, decision.note)}"' if decision.note.strip() else "")
        )
    return "\n".join(lines[:3])


def _notes(case: ReviewedCase) -> str:
    notes = case.judged.view.fields.get("notes")
    return f'The notes say: "{_quoted(case, notes)}"' if notes else "The application has no notes."


def _steps(case: ReviewedCase) -> str:
    worked = [step for step in case.steps if step.agent not in ("supervisor", "human")]
    opening = f"The review used version {case.steps[0].policy_version} of the policy."
    return "\n".join([opening, *(_told(case, step) for step in worked)])


def _told(case: ReviewedCase, step: Step) -> str:
    output = step.output
    if "fault" in output:  # the fault's own words may quote a figure that the model made up
        return f"{step.agent}: its answer failed the check and was sent back."
    said = next((output[field] for field in _WHAT_AGENTS_SAY if field in output), "")
    fallback = f", as a fallback: {_plain(output['fallback'])}" if "fallback" in output else ""
    return f"{step.agent} (by {output['source']}{fallback}): {_quoted(case, said, 300)}"


def _quoted(case: ReviewedCase, text: str, most: int = MAX_QUOTED_CHARACTERS) -> str:
    text = " ".join(case.scrubbed(text).split())  # before the cut, which could leave half a name
    return text if len(text) <= most else f"{text[:most].rpartition(' ')[0] or text[:most]} …"


def _labels(*names: str) -> str:
    return listed([declaration_of(name).label for name in names])


def _plain(code: str) -> str:
    return code.replace("_", " ")


def _reader(name: str, description: str, read: Callable[[ReviewedCase], str]) -> Tool:
    return Tool(name, description, lambda case, _: Finding(text=read(case)))


CASE_FILE = Specialist(
    "case_file",
    (
        _reader("read_result", "The recommendation, and why it was given or flagged.", _result),
        _reader("read_missing", "What is missing or needs verifying.", _missing),
        _reader("read_facts", "The score, income, amount and other facts.", _facts),
        _reader("read_panel", "Each panel reviewer's opinion.", _panel),
        _reader("read_decisions", "The underwriter's decision.", _decisions),
        _reader("read_notes", "The application's notes.", _notes),
        _reader("read_steps", "What each agent did.", _steps),
    ),
)
