"""Reviewed cases for tests of the question agents, made by the real review graph in rules mode."""

import json
from functools import cache

from loandesk.agents.prompt_library import PromptLibrary
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.graph import answer
from loandesk.agents.review.case import Case
from loandesk.agents.review.graph import review
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.audit.chain import ACCEPTED, ENDED, Head
from loandesk.domain.audit.steps import Step, seal_step
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.llm.exchange import Reply
from loandesk.settings import Settings
from tests.support.policies import packaged_text

EXAMPLE = "What is the payment at 9% over 20 years, and would they reach the best tier with a score of 760?"

# Every ratio is derived, and only the score keeps it from the best tier.
FULL_RECORD = {
    "name": "Meera Kulkarni",
    "age": 47,
    "customer_id": "CUST-XQ",
    "loan_type": "Home Loan",
    "requested_amount": 4_000_000,
    "annual_income": 1_800_000,
    "monthly_debt": 5_000,
    "credit_score": 720,
    "stable_income_years": 4,
    "property_value": 5_000_000,
    "down_payment": 1_000_000,
    "term_months": 300,
    "notes": "Meera Kulkarni is 47 years old and runs a clinic. Reach her at meera@example.com.",
}
# Its debt-to-income ratio is 42.26%, and only that keeps it from a tier.
STRETCHED = {
    "loan_type": "Home Loan",
    "requested_amount": 5_000_000,
    "term_months": 240,
    "interest_rate": 8.5,
    "annual_income": 1_800_000,
    "monthly_debt": 20_000,
    "credit_score": 760,
    "stable_income_years": 5,
}


@cache
def _prompts():
    return PromptLibrary(None, lambda name: None).current()


class RulesRun:
    """A job with no model, which keeps its steps in memory."""

    settings = Settings.model_construct()
    degraded = False

    def __init__(self):
        self.prompts, self.steps = _prompts(), []

    def recorded(self, key):
        return None

    def record(self, step):
        self.add(step.key, step.agent, step.output)

    def add(self, key, agent, output):
        self.steps.append(Step.opened(seal_step(Head("job"), key, agent, output, policy_version=1)))


class StandInRun(RulesRun):
    """A job whose model always reads the question as these asks."""

    settings = Settings.model_construct(model="stand-in")

    def __init__(self, asks):
        super().__init__()
        self.reply = Reply(outcome="ok", text=json.dumps({"asks": asks}))

    def ask(self, *_):
        return self.reply


def reviewed(record, policy_text=None):
    policy, run = parse_policy(policy_text or packaged_text()), RulesRun()
    run.add(ACCEPTED, "supervisor", {"applicant": record, "reference": None, "self_reported": False})
    final = review(run, Case(Applicant.model_validate(record), policy), with_panel=True)
    run.add(ENDED, "supervisor", {"event": ENDED} | final)
    return ReviewedCase("0123456789abcdef", policy, run.steps)


def answered(case, question, *asks):
    """By rules, or with a model that reads it as these asks. `faults` says why a reading was sent back."""
    run = StandInRun(asks) if asks else RulesRun()
    outcome = answer(run, case, question)
    return outcome | {"faults": [step.output["fault"] for step in run.steps if "fault" in step.output]}
