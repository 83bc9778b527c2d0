"""Judges a stored result again, with the evaluator that gave it.

This catches a false result even in a chain whose hashes were all made anew. Reasons, paths and wording are
sealed but not worked out again, so a later release may correct them freely.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.application.facts import UNCONFIRMED
from loandesk.domain.audit import evaluator_1
from loandesk.domain.audit.chain import BrokenChain
from loandesk.domain.errors import Invalid
from loandesk.domain.policy import evaluator
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.policy.trace import Trace
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.findings import Confirmation
from loandesk.domain.review.notes_effect import TENURE
from loandesk.domain.review.result import FORMAT
from loandesk.domain.review.verifications import is_verified
from loandesk.domain.values import Json

_parsed = lru_cache(maxsize=64)(parse_policy)
# Of each item in these lists, the fields that are judged. The rest is wording.
_JUDGED = {"checks": {"tier", "condition", "fact", "outcome"}, "tables": {"table", "row"}}


class NewerResult(Exception):
    """The result has a version, field or condition that this release doesn't know, and can't check."""


def _judge_today(policy_text: str, record: Json, claimed_facts: Json, accepted: Mapping[str, Any]) -> Json:
    circumstances = accepted.get("circumstances", {})
    # A later release may add fields and kinds of condition without a new evaluator.
    if (
        record.keys() - Applicant.model_fields.keys()
        or circumstances.keys() - Circumstances.model_fields.keys()
    ):
        raise NewerResult
    try:
        policy = _parsed(policy_text)
    except Invalid:
        raise NewerResult from None
    evidence = {
        name: FactRange.model_validate(fact).fact()
        for name, fact in claimed_facts.items()
        if fact["source"] in UNCONFIRMED
        and (
            (name, fact["source"]) == (TENURE, "notes")
            or (policy.approval.trust_model_facts and declaration_of(name).read_from_notes)
        )
    }
    confirmed = map(Confirmation.model_validate, accepted.get("confirmations", ()))
    evidence |= {each.fact: each.known() for each in confirmed}
    evaluation = evaluator.evaluate(
        policy, Applicant.model_validate(record), evidence, Circumstances.model_validate(circumstances)
    )
    trace = Trace(evaluation)
    return {
        "policy_status": evaluation.status,
        "tier": evaluation.tier and evaluation.tier.name,
        "risk_category": evaluation.risk_category,
        "checks": [check.model_dump(include=_JUDGED["checks"]) for check in trace.checks],
        "facts": {name: FactRange.of(fact).model_dump() for name, fact in evaluation.facts.items()},
        "used": evaluation.loan.used if policy.format > 1 else (),
        "other_facts": evaluation.other_facts,
        "holds_on_findings": policy.approval.hold_on_findings,
        "require_verified": policy.approval.require_verified,
        "outputs": evaluation.outputs,
        "stipulations": [{"id": each.id, "text": each.text} for each in evaluation.stipulations],
        "tables": [match.model_dump(include=_JUDGED["tables"]) for match in trace.tables],
    }


# Each takes the policy's text, the record, the result's facts (of which it may use those from the notes),
# and all that was sealed at acceptance.
EVALUATORS: Mapping[int, Callable[[str, Json, Json, Mapping[str, Any]], Json]] = {
    1: lambda policy_text, record, claimed_facts, _: evaluator_1.judge(policy_text, record, claimed_facts),
    evaluator.VERSION: _judge_today,
}


def check_result(result: Json, accepted: Mapping[str, Any], policy_text: str) -> None:
    """`accepted` is what the review's first step sealed. Raises BrokenChain, or NewerResult."""
    record = accepted["applicant"]
    version = result.get("evaluator_version", 1)
    if version > evaluator.VERSION or result.get("format", 1) > FORMAT:
        raise NewerResult
    # A quote is not read again: a later release's reader may make something else of it.
    findings = result.get("findings", ())
    for item in (*result["facts"].values(), *findings, *result.get("proposed_facts", ())):
        if item["source"] == "notes" and not (item.get("quote") and item["quote"] in record.get("notes", "")):
            raise BrokenChain("the result rests on a quote that is not in the notes")
    if result.get("confirmations", []) != accepted.get("confirmations", []):
        raise BrokenChain("the result's `confirmations` are not those that were made")
    _check_sources(result, accepted.get("documents", []))
    judged = EVALUATORS[version](policy_text, record, result["facts"], accepted)
    for name in (
        "policy_status",
        "tier",
        "risk_category",
        "checks",
        "tables",
        "outputs",
        "stipulations",
        "other_facts",
    ):
        claimed = result.get(name)
        if name in _JUDGED:
            claimed = [{field: item[field] for field in _JUDGED[name]} for item in claimed or ()]
        if (claimed or None) != (judged.get(name) or None):
            raise BrokenChain(f"the result's `{name}` is not what the policy gives for this applicant")
    for name in (*(check["fact"] for check in judged["checks"]), *judged.get("used", ())):
        if result["facts"].get(name) != judged["facts"].get(name):
            raise BrokenChain(f"the result's `{name}` is not what the applicant's record gives")
    if result["recommendation"] == "approve" and judged["policy_status"] != "met":
        raise BrokenChain("the result recommends approval, and the policy is not met")
    is_held = judged.get("holds_on_findings") and any(each["kind"] != "strength" for each in findings)
    if result["recommendation"] == "approve" and is_held:
        raise BrokenChain("the result recommends approval, and has a finding that the policy holds it for")
    outcomes = [(each["fact"], each["outcome"]) for each in result.get("verifications", ())]
    is_unverified = not all(is_verified(name, outcomes) for name in judged.get("require_verified", ()))
    if result["recommendation"] == "approve" and is_unverified:
        raise BrokenChain("the result recommends approval, and a fact that the policy wants verified is not")


def _check_sources(result: Json, sealed: list[Json]) -> None:
    used = [
        {name: each[name] for name in ("id", "sha256", "reading_id")} for each in result.get("documents", ())
    ]
    if used != sealed:
        raise BrokenChain("the result's `documents` are not those that it was accepted with")
    items = [
        each for name in ("findings", "proposed_facts", "verifications") for each in result.get(name, ())
    ]
    rests_on_a_document = any(fact["source"] == "document" for fact in result["facts"].values())
    known = {"notes", None, *(each["id"] for each in sealed)}
    if any(each["source"] not in known for each in items) or (rests_on_a_document and not sealed):
        raise BrokenChain("the result rests on a document that it was not accepted with")
