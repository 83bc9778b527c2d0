"""The audit bundle: all of one review in one JSON document that can be checked anywhere."""

import json
from collections.abc import Mapping, Sequence

from loandesk.domain.audit.chain import (
    ENDED,
    ERASED,
    BrokenChain,
    SealedStep,
    canonical,
    is_erased,
    verify_chain,
)
from loandesk.domain.audit.erasure import Erasure, damaged_before
from loandesk.domain.audit.recheck import NewerResult, check_result
from loandesk.domain.audit.steps import is_decision, is_follow_up
from loandesk.domain.errors import Invalid
from loandesk.domain.ids import sha256
from loandesk.domain.values import Json

FORMATS = (1, 2)
_CONTENT = ("output", "tool_calls", "model_calls")
_ENDING = ("status", "mode", "result", "panel")


def build_bundle(steps: Sequence[SealedStep], policy_text: str, prompts: Mapping[str, str]) -> Json:
    """`prompts` holds texts by hash."""
    opened = [opened_step(step) for step in steps]
    summary = _summary(opened)
    return {
        **summary,
        "policy": summary["policy"] | {"text": policy_text},
        "prompts": dict(prompts),
        "steps": opened,
    }


def opened_step(step: SealedStep) -> Json:
    """An emptied step has only its header."""
    fields: Json = json.loads(step.header) | json.loads(step.content or "{}")
    return fields | {"salt": step.salt, "hash": step.hash}


def prompt_hashes(steps: Sequence[Json]) -> set[str]:
    named = {used["prompt_hash"] for step in steps for used in (step, *step.get("model_calls", ()))}
    return named - {None}


def verify_bundle(bundle: object, head: str | None = None) -> Json:
    """Gives it back. Raises BrokenChain if it was changed, and Invalid if it is no bundle at all."""
    if not isinstance(bundle, dict) or not isinstance(bundle.get("steps"), list) or "format" not in bundle:
        raise Invalid("not_a_bundle", "The file is not an audit bundle: it has no `format` or no `steps`.")
    if type(bundle["format"]) is not int:
        raise BrokenChain("`format` was changed: it is not a whole number")
    if bundle["format"] not in FORMATS:
        raise Invalid("unknown_format", "This release reads audit bundles of formats 1 and 2 only.")
    steps = bundle["steps"]
    sealed = [_sealed(step, place) for place, step in enumerate(steps, 1)]
    try:
        verify_chain(bundle["review_id"], sealed, bundle["head"], is_erased(sealed))
        if head and head not in (step.hash for step in sealed):
            raise BrokenChain("the given head is not in the chain: steps were dropped or rewritten")
        _check_against_steps(bundle)
        if is_erased(sealed) and (fault := steps[-1]["output"]["fault"]):
            raise BrokenChain(damaged_before(fault))
        if bundle["result"]:
            check_result(bundle["result"], steps[0]["output"], bundle["policy"]["text"])
    except NewerResult:
        raise Invalid(
            "unknown_format", "This release can't check the review's result. Verify it with a newer release."
        ) from None
    except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError, Invalid):
        raise BrokenChain("a part of the bundle is missing or malformed") from None
    return bundle


def _summary(steps: Sequence[Json]) -> Json:
    """What a reader wants first. All of it is copied from the steps."""
    ended = next((step for step in steps if step["key"] == ENDED), None)
    chain = {
        "review_id": steps[0]["job_id"],
        "head": steps[-1]["hash"],
        "audit_head": ended and ended["hash"],
    }
    if steps[-1]["key"] == ERASED:
        return {"format": 2, **chain, **_after_erasure(steps[-1]["output"], steps[-1]["finished_at"])}
    accepted, follow_ups = steps[0]["output"], [step["output"] for step in steps if is_follow_up(step)]
    summary = {
        "format": 1,
        **chain,
        "applicant": accepted["applicant"],
        **{name: ended and ended["output"].get(name) for name in _ENDING},
        "decisions": [step["output"] for step in steps if is_decision(step)],
        "policy": accepted["policy"],
    }
    # The first release would take a follow-up for a decision, and call the bundle false.
    return summary | {"format": 2, "follow_ups": follow_ups, "erasure": None} if follow_ups else summary


def _after_erasure(erasure: Erasure, at: str) -> Json:
    kept = erasure["kept"]
    return {
        "applicant": None,
        **{name: kept["job"].get(name) for name in _ENDING},
        "decisions": [json.loads(row["decision"]) for row in kept["decisions"]],
        "policy": erasure["policy"],
        "follow_ups": [],
        "erasure": {"by": erasure["by"], "at": at, "erased": erasure["erased"]},
    }


def _sealed(step: Json, place: int) -> SealedStep:
    try:
        header = {name: value for name, value in step.items() if name not in (*_CONTENT, "salt", "hash")}
        is_emptied = step.keys().isdisjoint(_CONTENT)
        content = "" if is_emptied else canonical({name: step[name] for name in _CONTENT})
        return SealedStep(
            step["job_id"], step["seq"], canonical(header), str(step["salt"]), content, step["hash"]
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        raise BrokenChain(f"step {place} was changed: a part of it is missing or malformed") from None


def _check_against_steps(bundle: Json) -> None:
    summary, text = _summary(bundle["steps"]), bundle["policy"]["text"]
    if sha256(text) != summary["policy"]["hash"]:
        raise BrokenChain("the policy's text was changed")
    summary["policy"] = summary["policy"] | {"text": text}
    for name, sealed in summary.items():
        if name not in bundle or not _same(bundle[name], sealed):
            raise BrokenChain(f"`{name}` was changed: it differs from the steps")
    if added := bundle.keys() - summary.keys() - {"prompts", "steps"}:
        raise BrokenChain(f"`{min(added)[:80]}` was added: no step covers it")
    used, given = prompt_hashes(bundle["steps"]), bundle["prompts"]
    if given.keys() - used:
        raise BrokenChain("a prompt was added: no step names it")
    for prompt in sorted(used):
        if prompt not in given or sha256(given[prompt]) != prompt:
            raise BrokenChain(f"the prompt {prompt[:12]} is missing or was changed")


def _same(one: object, other: object) -> bool:
    """Unlike ==, it tells 1 from true."""
    return json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)
