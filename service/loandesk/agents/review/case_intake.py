"""Reads the application and its notes. A model's only way into the result is a quote, which code checks."""

from contextlib import suppress
from dataclasses import replace
from typing import NotRequired, cast

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Outputs, Task, tool_call
from loandesk.agents.quality import is_echo
from loandesk.agents.review.case import Case
from loandesk.agents.review.notes_question import IntakeFindings, NotesQuestion, question_about
from loandesk.agents.review.quote_checks import QuoteChecks, SetAside
from loandesk.agents.run import Run
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.facts import Facts
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.findings import NotesReading
from loandesk.domain.review.notes_effect import TENURE
from loandesk.domain.values import Json
from loandesk.llm.exchange import ModelUnavailable
from loandesk.reading.descriptions import means_self_employed
from loandesk.reading.notes import read_notes

NAME = "case_intake"
_KEY_FACTS = ("credit_score", "debt_to_income_ratio", TENURE, "loan_to_value")
_USUAL_PURPOSES = {"home": "Buying or refinancing a home", "auto": "Buying a vehicle"}


class CaseIntakeOutput(AgentOutput):
    financial_summary: str
    explicit_indicators: list[str]
    inferred_risks: list[str]
    likely_purpose: str
    stable_income_from_notes: Json | None  # the FactRange that the rules read
    reading: NotRequired[Json]  # a NotesReading, if a model has read the notes
    set_aside: NotRequired[list[SetAside]]
    facts_quoted: NotRequired[list[str]]  # by the model, whether or not the rules read them too


def task(run: Run, case: Case, earlier: Outputs[AgentOutput]) -> Task[CaseIntakeOutput]:
    def by_rules() -> CaseIntakeOutput:
        return _output(case, read_notes(case.applicant), case.reading)

    # After a confirmation the same notes have been read already, and a second reading could lose a finding.
    by_model = None if case.reading.by_model else lambda attempt: _by_model(case, attempt)
    record = tool_call("fetch_applicant_record", dict(case.view.fields))
    return Task(NAME, run.prompts[NAME], by_rules, by_model, [record], only_writes=not case.has_notes)


def output_in(outputs: Outputs[AgentOutput]) -> CaseIntakeOutput:
    return cast(CaseIntakeOutput, outputs[NAME])


def as_read(case: Case, output: CaseIntakeOutput) -> Case:
    tenure = output["stable_income_from_notes"]
    by_rules = {TENURE: FactRange.model_validate(tenure).fact()} if tenure else {}
    if "reading" in output:
        return case.as_read(by_rules, NotesReading.model_validate(output["reading"]))
    return case.as_read(by_rules, NotesReading(findings=case.earlier.findings))  # an outage lifts no hold


def _by_model(case: Case, attempt: Attempt) -> CaseIntakeOutput:
    by_rules = read_notes(case.applicant)
    question = question_about(case, by_rules)
    live = ("text", "financial_summary", "likely_purpose")
    answer = attempt.ask(question.text, IntakeFindings, live=live, schema=question.schema)
    if case.has_notes:
        checks = _checked(case, by_rules, question, answer, attempt)
        output = _output(case, by_rules, checks.reading())
        output["set_aside"], output["facts_quoted"] = checks.set_aside, list(checks.stated)
    elif answer.financial_summary:
        output = _output(case, by_rules, case.reading)
    else:
        raise Fault("These fields were missing, empty or malformed: financial_summary.")
    # Poor prose gives way to the rules', since sending it back could cost a finding.
    summary, purpose = (
        "" if is_echo(text, attempt.prompt) else text
        for text in (answer.financial_summary, answer.likely_purpose)
    )
    if summary and purpose:
        output["financial_summary"], output["likely_purpose"] = summary, purpose
    else:
        output["prose_by_rules"] = True
    written = [summary, purpose] if summary and purpose else []
    output["untraced_figures"] = case.view.doubtful_figures(written, question.data)
    return output


def _checked(
    case: Case, by_rules: Facts, question: NotesQuestion, answer: IntakeFindings, attempt: Attempt
) -> QuoteChecks:
    if answer.findings is None:
        raise Fault("These fields were missing, empty or malformed: findings.")
    checks = QuoteChecks(case, by_rules, question, attempt.prompt)
    checks.take(answer)
    if checks.to_mend and attempt.number == 1:
        # Within the step, so that what has passed is kept even if this call fails.
        with suppress(Fault, ModelUnavailable):
            again = replace(attempt, fault=" ".join(checks.to_mend))
            mended = again.ask(question.text, IntakeFindings, schema=question.schema)
            if mended.findings is not None:
                checks.take(mended)
    return checks


def _output(case: Case, by_rules: Facts, reading: NotesReading) -> CaseIntakeOutput:
    read = case.as_read(by_rules, reading)
    shown, facts = read.view.fields, read.evaluation.facts
    income = (
        f"an annual income of {shown['annual_income']}" if "annual_income" in shown else "an unknown income"
    )
    risks = [
        f"the {declaration_of(name).label} is unknown, so risk may be hidden"
        for name in _KEY_FACTS[:3]
        if name not in facts
    ]
    if TENURE in facts and facts[TENURE].source == "notes":
        risks.append("the years of stable income rest on the notes alone")
    if means_self_employed(shown.get("employment_type", "")):
        risks.append("income from self-employment may vary")
    stated = read.view.lines([name for name in ("employment_type", *_KEY_FACTS) if name in shown])
    loan = f"{shown['requested_amount']} ({shown['loan_type']})"
    output: CaseIntakeOutput = {
        "financial_summary": f"Asks for {loan}, against {income}.",
        "explicit_indicators": stated.splitlines() or ["none given"],
        "inferred_risks": [f"Inferred: {risk}" for risk in risks],
        "likely_purpose": shown.get("purpose")
        or _USUAL_PURPOSES.get(loan_type_key(case.applicant.loan_type), "Not stated"),
        "stable_income_from_notes": FactRange.of(by_rules[TENURE]).model_dump() if by_rules else None,
    }
    if reading.by_model:
        output["reading"] = reading.model_dump(mode="json")
    return output
