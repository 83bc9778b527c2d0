"""Small policies and applications for tests of the evaluator."""

from importlib.resources import files

import yaml

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.policy.file import parse_policy


def packaged_text(name="sample"):
    return files("loandesk").joinpath(f"data/policies/{name}.yaml").read_text("utf-8")


def tier(*conditions, name="standard", risk="low", band=()):
    return {"name": name, "risk_category": risk, "applies_when": list(band), "conditions": list(conditions)}


def policy_text(*tiers, name="Test policy"):
    home = {"assumed_rate": "8.5%", "tiers": list(tiers)}
    document = {"format": 1, "name": name, "currency": "INR", "loan_types": {"home": home}}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True)


def policy_of(*tiers):
    return parse_policy(policy_text(*tiers))


def application(**fields):
    return Applicant.model_validate({"loan_type": "Home Loan", "requested_amount": 1_000_000} | fields)
