"""The audit bundle: all of one review in one JSON document that can be checked anywhere."""

import json
from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from loandesk.domain.applicant import Applicant
from loandesk.domain.chain import BrokenChain, SealedStep, canonical, verify_chain
from loandesk.domain.errors import Invalid
from loandesk.domain.evaluation import evaluate
from loandesk.domain.ids import sha256
from loandesk.domain.policy_file import parse_policy
from loandesk.domain.result import FactRange, checks_of
from loandesk.domain.values import Json

FORMAT = 1
_CONTENT = ("output", "tool_calls", "model_calls")
_ENDING = ("status", "mode", "result", "panel")


def build_bundle(steps: Sequence[SealedStep], policy_text: str, prompts: Mapping[str, str]) -> Json:
    """`prompts` holds texts by hash."""
    opened = [opened_step(step) for step in steps]
    summary = _summary(opened)
    return {
        "format": FORMAT,
        **summary,
        "policy": summary["policy"] | {"text": policy_text},
        "prompts": dict(prompts),
        "steps": opened,
    }


def opened_step(step: SealedStep) -> Json:
    fields: Json = json.loads(step.header) | json.loads(step.content)
    return fields | {"salt": step.salt, "hash": step.hash}


def prompt_hashes(steps: Sequence[Json]) -> set[str]:
    named = {used["prompt_hash"] for step in steps for used in (step, *step["model_calls"])}
    return named - {None}


def verify_bundle(bundle: object, head: str | None = None) -> None:
    """Raises BrokenChain if it was changed, and Invalid if it is no bundle at all."""
    if not isinstance(bundle, dict) or not isinstance(bundle.get("steps"), list) or "format" not in bundle:
        raise Invalid("not_a_bundle", "The file is not an audit bundle: it has no `format` or no `steps`.")
    if bundle["format"] != FORMAT:
        raise Invalid("unknown_format", f"This release reads audit bundles of format {FORMAT} only.")
    steps = bundle["steps"]
    sealed = [_sealed(step, place) for place, step in enumerate(steps, 1)]
    try:
        verify_chain(bundle["review_id"], sealed, bundle["head"])
        if head and head not in (step.hash for step in sealed):
            raise BrokenChain("the given head is not in the chain: steps were dropped or rewritten")
        _check_against_steps(bundle)
        if bundle["result"]:
            _recompute(bundle)
    except (LookupError, TypeError, AttributeError, ValidationError, Invalid):
        raise BrokenChain("a part of the bundle is missing or malformed") from None


def _summary(steps: Sequence[Json]) -> Json:
    """What a reader wants first. All of it is copied from the steps."""
    accepted = steps[0]["output"]
    ended = next((step for step in steps if step["key"] == "ended"), None)
    return {
        "review_id": steps[0]["job_id"],
        "head": steps[-1]["hash"],
        "audit_head": ended and ended["hash"],
        "applicant": accepted["applicant"],
        **{name: ended and ended["output"].get(name) for name in _ENDING},
        "decisions": [step["output"] for step in steps if step["agent"] == "human"],
        "policy": accepted["policy"],
    }


def _sealed(step: object, place: int) -> SealedStep:
    try:
        assert isinstance(step, dict)
        header = {name: value for name, value in step.items() if name not in (*_CONTENT, "salt", "hash")}
        content = canonical({name: step[name] for name in _CONTENT})
        return SealedStep(
            step["job_id"], step["seq"], canonical(header), str(step["salt"]), content, step["hash"]
        )
    except (AssertionError, KeyError, ValueError):
        raise BrokenChain(f"step {place} was changed: a part of it is missing or malformed") from None


def _check_against_steps(bundle: Json) -> None:
    policy = dict(bundle["policy"])
    if sha256(policy.pop("text")) != policy["hash"]:
        raise BrokenChain("the policy's text was changed")
    for name, sealed in _summary(bundle["steps"]).items():
        if (policy if name == "policy" else bundle[name]) != sealed:
            raise BrokenChain(f"`{name}` was changed: it differs from the steps")
    for used in sorted(prompt_hashes(bundle["steps"]) | bundle["prompts"].keys()):
        if sha256(bundle["prompts"].get(used, "")) != used:
            raise BrokenChain(f"the prompt {used[:12]!a} is missing or was changed")


def _recompute(bundle: Json) -> None:
    result, applicant = bundle["result"], Applicant.model_validate(bundle["applicant"])
    tenure = result["facts"].get("stable_income_years", {})
    from_notes = FactRange.model_validate(tenure).fact() if tenure.get("source") == "notes" else None
    if from_notes and not (from_notes.quote and from_notes.quote in (applicant.notes or "")):
        raise BrokenChain("the result rests on a quote that is not in the notes")
    evaluation = evaluate(parse_policy(bundle["policy"]["text"]), applicant, from_notes)
    recomputed = {
        "policy_status": evaluation.status,
        "tier": evaluation.tier and evaluation.tier.name,
        "risk_category": evaluation.risk_category,
        "checks": [check.model_dump() for check in checks_of(evaluation)],
    }
    for name, value in recomputed.items():
        if result[name] != value:
            raise BrokenChain(f"the result's `{name}` is not what the policy gives for this applicant")
    if result["recommendation"] == "approve" and evaluation.status != "met":
        raise BrokenChain("the result recommends approval, and the policy is not met")
