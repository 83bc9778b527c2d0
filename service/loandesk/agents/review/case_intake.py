"""Reads the application and its notes. Its only way to a fact is a quote, which code then reads."""

from typing import Literal, cast

from pydantic import Field

from loandesk.agents.attempts import AgentOutput, Attempt, Outputs, Task, tool_call
from loandesk.agents.quality import USE_NO_FIGURES, ModelAnswer, Prose, check_figures, check_is_no_echo
from loandesk.agents.review.case import Case
from loandesk.agents.review.consistency import check_gives_no_verdict
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.describing import describe
from loandesk.domain.application.facts import Fact, Facts
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.review.result import FactRange
from loandesk.domain.values import Json
from loandesk.llm.structured import schema_of, with_field
from loandesk.reading.descriptions import means_self_employed
from loandesk.reading.notes import TENURE, notes_may_add_a_fact, read_notes, read_quote

NAME = "case_intake"
_KEY_FACTS = ("credit_score", "debt_to_income_ratio", TENURE, "loan_to_value")
_USUAL_PURPOSES = {"home": "Buying or refinancing a home", "auto": "Buying a vehicle"}


class IntakeFindings(ModelAnswer):
    financial_summary: Prose
    explicit_indicators: list[Prose] = Field(min_length=1, json_schema_extra={"maxItems": 3})
    inferred_risks: list[Prose] = Field(json_schema_extra={"maxItems": 2})
    likely_purpose: Prose
    income_quote: str | None = None


_PROSE = IntakeFindings.model_fields.keys() - {"income_quote"}


class CaseIntakeOutput(AgentOutput):
    financial_summary: str
    explicit_indicators: list[str]
    inferred_risks: list[str]
    likely_purpose: str
    stable_income_from_notes: Json | None  # a FactRange
    quote_found_by: Literal["model", "rules"] | None


def task(run: Run, case: Case, earlier: Outputs[AgentOutput]) -> Task[CaseIntakeOutput]:
    record = tool_call("fetch_applicant_record", dict(case.view.fields))
    return Task(
        NAME, run.prompts[NAME], lambda: _by_rules(case), lambda attempt: _by_model(case, attempt), [record]
    )


def output_in(outputs: Outputs[AgentOutput]) -> CaseIntakeOutput:
    return cast(CaseIntakeOutput, outputs[NAME])


def evidence_found(output: CaseIntakeOutput) -> Facts:
    found = output["stable_income_from_notes"]
    return {TENURE: FactRange.model_validate(found).fact()} if found else {}


def _by_model(case: Case, attempt: Attempt) -> CaseIntakeOutput:
    # A small model makes up an income that isn't mentioned, and takes a null whenever it is offered one.
    unknown = "" if "annual_income" in case.view.fields else "\n" + case.view.lines(["annual_income"])
    data = delimited(application=case.view.lines() + unknown, notes=case.view.fields.get("notes"))
    quote = {"type": "string" if notes_may_add_a_fact(case.applicant) else "null"}
    schema = with_field(schema_of(IntakeFindings), "income_quote", quote)
    found = attempt.ask(data, IntakeFindings, live=_PROSE, schema=schema)
    quoted = read_quote(case.applicant, found.income_quote) if found.income_quote else None
    tenure = (quoted or read_notes(case.applicant)).get(TENURE)
    texts = [found.financial_summary, *found.explicit_indicators, *found.inferred_risks, found.likely_purpose]
    check_figures(texts, f"{data} {describe(TENURE, tenure)}", USE_NO_FIGURES)
    check_gives_no_verdict(texts)
    check_is_no_echo(texts, attempt.prompt)
    return _output(found, tenure, "model" if quoted else "rules")


def _by_rules(case: Case) -> CaseIntakeOutput:
    read = case.read_by_rules()
    shown, facts = read.view.fields, read.evaluation.facts
    income = (
        f"an annual income of {shown['annual_income']}" if "annual_income" in shown else "an unknown income"
    )
    risks = [
        f"the {declaration_of(name).label} is unknown, so risk may be hidden"
        for name in _KEY_FACTS[:3]
        if name not in facts
    ]
    if tenure := read.evidence.get(TENURE):
        risks.append("the years of stable income rest on the notes alone")
    if means_self_employed(shown.get("employment_type", "")):
        risks.append("income from self-employment may vary")
    found = IntakeFindings.model_construct(
        income_quote=None,
        financial_summary=f"Asks for {shown['requested_amount']} ({shown['loan_type']}), against {income}.",
        explicit_indicators=read.view.lines(
            [n for n in ("employment_type", *_KEY_FACTS) if n in shown]
        ).splitlines()
        or ["none given"],
        inferred_risks=risks,
        likely_purpose=shown.get("purpose")
        or _USUAL_PURPOSES.get(loan_type_key(case.applicant.loan_type), "Not stated"),
    )
    return _output(found, tenure, "rules")


def _output(
    found: IntakeFindings, tenure: Fact | None, quoted_by: Literal["model", "rules"]
) -> CaseIntakeOutput:
    return {
        "financial_summary": found.financial_summary,
        "explicit_indicators": found.explicit_indicators,
        "inferred_risks": [f"Inferred: {risk.removeprefix('Inferred: ')}" for risk in found.inferred_risks],
        "likely_purpose": found.likely_purpose,
        "stable_income_from_notes": FactRange.of(tenure).model_dump() if tenure else None,
        "quote_found_by": quoted_by if tenure else None,
    }
