"""Catches an answer that strays from what the tools found."""

from collections.abc import Sequence

from loandesk.agents.attempts import Fault
from loandesk.agents.quality import check_figures
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.policy_analyst import standing_of
from loandesk.agents.questions.tools import Finding
from loandesk.reading.questions import claims


def check_answer(answer: str, findings: Sequence[Finding], question: str, case: ReviewedCase) -> None:
    found = "\n".join(finding.text for finding in findings)
    check_figures([answer], f"{found}\n{question}\n{case.judged.view.lines()}")
    for finding in findings:
        _check_reports(answer, finding)
    now = standing_of(case.judged.evaluation, what_if=False).tiers
    runs = [finding.standing.tiers for finding in findings if finding.standing] or [now]
    for clause in claims.claims_in(answer, found, question):
        _check_outcome(clause, case)
        if not claims.fits_the_tiers(clause, now, runs):
            raise Fault(
                "It contradicted the policy result that was found. Repeat that result as it is given."
            )


def _check_reports(answer: str, finding: Finding) -> None:
    if finding.key_figure and not claims.states_figure(answer, finding.key_figure):
        raise Fault(f"It left out the figure that was found ({finding.key_figure}).")
    if finding.key_figure and "assumed" in finding.text and not claims.states_an_assumption(answer):
        raise Fault("It left out what was assumed.")
    standing = finding.standing
    if standing and standing.what_if and not claims.states_a_result(answer, standing.tiers):
        raise Fault("It left out the policy result that was found.")


def _check_outcome(clause: str, case: ReviewedCase) -> None:
    if claims.recommends_approval(clause) and case.result.recommendation != "approve":
        raise Fault("It said that approval is recommended. The recommendation is needs review.")
    outcome = claims.decision_claimed(clause)
    if outcome and all(decision.outcome != outcome for decision in case.decisions):
        raise Fault(f"It said that the application was {outcome}. No underwriter has decided that.")
