"""Small policies and applications for tests of the evaluator."""

from importlib.resources import files
from pathlib import Path

import yaml

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.checking.report import report_on
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.policy.paths.path_to_approval import paths_to_approval
from loandesk.domain.policy.trace import Trace
from loandesk.domain.review.findings import UNREAD
from loandesk.domain.review.notes_effect import notes_effect
from loandesk.domain.review.result import build_result


def packaged_text(name="sample"):
    return files("loandesk").joinpath(f"data/policies/{name}.yaml").read_text("utf-8")


def sample_policy_with(desk, **approval):
    """Stores the sample policy with these switches, and gives its version."""
    text = yaml.safe_dump(yaml.safe_load(packaged_text()) | {"approval": approval}, sort_keys=False)
    return stored_version(desk, text)


def stored_version(desk, text):
    """The sample policy stays the active one."""
    version = desk.api.post("/policies", json={"text": text}).raise_for_status().json()["version"]
    desk.api.post("/policies", json={"text": packaged_text()}).raise_for_status()
    return version


def tier(*conditions, name="standard", risk="low", band=()):
    return {"name": name, "risk_category": risk, "applies_when": list(band), "conditions": list(conditions)}


def policy_text(*tiers, name="Test policy"):
    home = {"assumed_rate": "8.5%", "tiers": list(tiers)}
    document = {"format": 1, "name": name, "currency": "INR", "loan_types": {"home": home}}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True)


def policy_of(*tiers):
    return parse_policy(policy_text(*tiers))


def check_policy(text):
    return report_on(text).problems


def application(**fields):
    return Applicant.model_validate({"loan_type": "Home Loan", "requested_amount": 1_000_000} | fields)


def result_of(policy, applicant, **known):
    """As a review without the panel gives it. `known` may have `evidence` and `circumstances`."""
    evaluation = evaluate(policy, applicant, **known)
    notes = notes_effect(evaluation, UNREAD, (), has_notes=False)
    return build_result(Trace(evaluation), paths_to_approval(evaluation), notes, None, degraded=False)


def format_2_text(*tiers, top=None, **loan_type):
    """For a home loan. `top` has the keys that stand above `loan_types`. A tier may be just one condition."""
    listed = [tier(each) if isinstance(each, str) else each for each in tiers or ["requested_amount > 0"]]
    document = {"format": 2, "name": "Test policy", "currency": "USD", **(top or {})}
    document["loan_types"] = {"home": {**loan_type, "tiers": listed}}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=2000)


def format_2(*tiers, top=None, **loan_type):
    return parse_policy(format_2_text(*tiers, top=top, **loan_type))


CREDIT_UNION = (Path(__file__).parents[1] / "data/released/policy-format-2.yaml").read_text("utf-8")
OWN_FACTS = {"mileage": 40_000, "reserves": 5_000, "use": "private", "new_member": True}


def car_loan(own=None, **changes):
    """A record that meets the credit union's tier A. `own` changes the lender's facts."""
    record = {"loan_type": "car", "requested_amount": 20_000, "property_value": 25_000, "term_months": 48}
    record |= {"annual_income": 90_000, "credit_score": 690, "age": 41, "attributes": OWN_FACTS | (own or {})}
    return record | changes
