"""Reads a policy from its YAML text."""

from typing import Any

import yaml

from loandesk.domain.conditions import Condition, parse_condition
from loandesk.domain.loans import loan_type_key
from loandesk.domain.policy import Approval, LoanPolicy, Policy, Tier
from loandesk.domain.quantities import read_percent


def parse_policy(text: str) -> Policy:
    document = yaml.safe_load(text)
    return Policy(
        name=document["name"],
        currency=document.get("currency"),
        approval=Approval(**document.get("approval", {})),
        loan_types={loan_type_key(name): _loan_policy(part) for name, part in document["loan_types"].items()},
    )


def _loan_policy(part: dict[str, Any]) -> LoanPolicy:
    tiers = tuple(
        Tier(
            tier["name"],
            tier["risk_category"],
            tuple(map(_condition, tier["conditions"])),
            tuple(map(_condition, tier.get("applies_when", ()))),
            tier.get("next_step"),
        )
        for tier in part["tiers"]
    )
    return LoanPolicy(tiers, read_percent(str(part["assumed_rate"])) if "assumed_rate" in part else None)


def _condition(entry: str | dict[str, Any]) -> Condition:
    if isinstance(entry, str):
        return parse_condition(entry)
    return parse_condition(entry["rule"], entry.get("reason"))
