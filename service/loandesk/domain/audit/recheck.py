"""Judges a stored result again, with the evaluator that gave it.

This catches a false result even in a chain whose hashes were all made anew. Reasons, paths and wording are
sealed but not worked out again, so a later release may correct them freely.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.audit import evaluator_1
from loandesk.domain.audit.chain import BrokenChain
from loandesk.domain.errors import Invalid
from loandesk.domain.policy import evaluator
from loandesk.domain.policy.file import parse_policy
from loandesk.domain.review.result import FORMAT, FactRange, checks_of
from loandesk.domain.values import Json

_parsed = lru_cache(maxsize=64)(parse_policy)


class NewerResult(Exception):
    """The result has a version, field or condition that this release doesn't know, and can't check."""


def _judge_today(policy_text: str, record: Json, claimed_facts: Json) -> Json:
    evidence = {
        name: FactRange.model_validate(fact).fact()
        for name, fact in claimed_facts.items()
        if fact["source"] == "notes" and declaration_of(name).read_from_notes
    }
    # A later release may add fields and kinds of condition without a new evaluator.
    if record.keys() - Applicant.model_fields.keys():
        raise NewerResult
    try:
        policy = _parsed(policy_text)
    except Invalid:
        raise NewerResult from None
    evaluation = evaluator.evaluate(policy, Applicant.model_validate(record), evidence)
    return {
        "policy_status": evaluation.status,
        "tier": evaluation.tier and evaluation.tier.name,
        "risk_category": evaluation.risk_category,
        "checks": [check.model_dump() for check in checks_of(evaluation)],
        "facts": {name: FactRange.of(fact).model_dump() for name, fact in evaluation.facts.items()},
    }


# Each takes the policy's text, the record and the result's facts, of which it may use those from the notes.
EVALUATORS: Mapping[int, Callable[[str, Json, Json], Json]] = {
    1: evaluator_1.judge,
    evaluator.VERSION: _judge_today,
}


def check_result(result: Json, record: Json, policy_text: str) -> None:
    """Raises BrokenChain, or NewerResult."""
    version = result.get("evaluator_version", 1)
    if version > evaluator.VERSION or result.get("format", 1) > FORMAT:
        raise NewerResult
    # A quote is not read again: a later release's reader may make something else of it.
    for fact in result["facts"].values():
        if fact["source"] == "notes" and not (fact.get("quote") and fact["quote"] in record.get("notes", "")):
            raise BrokenChain("the result rests on a quote that is not in the notes")
    judged = EVALUATORS[version](policy_text, record, result["facts"])
    for name in ("policy_status", "tier", "risk_category", "checks"):
        if result[name] != judged[name]:
            raise BrokenChain(f"the result's `{name}` is not what the policy gives for this applicant")
    for name in (check["fact"] for check in judged["checks"]):
        if result["facts"].get(name) != judged["facts"].get(name):
            raise BrokenChain(f"the result's `{name}` is not what the applicant's record gives")
    if result["recommendation"] == "approve" and judged["policy_status"] != "met":
        raise BrokenChain("the result recommends approval, and the policy is not met")
