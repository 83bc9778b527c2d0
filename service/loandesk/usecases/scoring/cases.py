"""The application that a scored note is put on, and its two readings."""

from dataclasses import replace
from typing import NamedTuple

from loandesk.agents.attempts import attempt_until_passed
from loandesk.agents.review import case_intake
from loandesk.agents.review.case import Case
from loandesk.agents.review.quote_checks import SetAside
from loandesk.agents.run import Run
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.review.panel import Panel
from loandesk.domain.review.result import Result, build_result
from loandesk.domain.values import now
from loandesk.services import Services

_SAMPLE_POLICY = 1


class Readings(NamedTuple):
    by_rules: Case
    as_configured: Case  # with the model, if there is one
    facts_quoted: list[str]  # by the model
    set_aside: list[SetAside]


def case_with(services: Services, notes: str, *, tenure_on_record: bool) -> Case:
    """Given a tenure, the sample policy approves it. It has no income or currency for notes to contradict."""
    applicant = Applicant(
        loan_type="personal",
        requested_amount=10_000,
        credit_score="650+",
        stable_income_years="2+ years" if tenure_on_record else None,
        notes=notes,
    )
    policy = replace(services.policy(_SAMPLE_POLICY), currency=None)
    return Case(applicant, policy, circumstances=Circumstances(first_stored=now().date()))


def read(run: Run, case: Case) -> Readings:
    task = case_intake.task(run, case, {})
    output = attempt_until_passed(run, task)
    by_rules, as_configured = (case_intake.as_read(case, each) for each in (task.by_rules(), output))
    return Readings(by_rules, as_configured, output.get("facts_quoted", []), output.get("set_aside", []))


def result_of(case: Case, panel: Panel | None = None) -> Result:
    return build_result(case.trace, case.paths, case.notes, panel, degraded=False)
