"""No change to an audit bundle gets past its check."""

import json
from functools import reduce
from operator import getitem

import pytest

from loandesk.domain.audit.bundle import verify_bundle
from loandesk.domain.audit.chain import BrokenChain
from loandesk.domain.errors import Invalid
from tests.support.bundles import RELEASED_HEAD, forged, released_bundle
from tests.upgrade.releases import RELEASED

STEPS = range(1, len(released_bundle()["steps"]) + 1)
ENDED = ("steps", 13, "output")


def fault(bundle, head=None):
    with pytest.raises(BrokenChain) as broken:
        verify_bundle(bundle, head)
    return str(broken.value)


def edited(place, value):
    bundle = released_bundle()
    reduce(getitem, place[:-1], bundle)[place[-1]] = value
    return bundle


def places_in(value, place=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*place, key)
        yield from places_in(child, (*place, key))


@pytest.mark.parametrize("name", ["followed_up", "erased"])
def test_every_single_value_of_format_2_is_covered(name):
    bundle = json.loads((RELEASED / "bundles-format-2.json").read_text())[name]
    assert verify_bundle(bundle)["format"] == 2
    for place in places_in(bundle):
        holder, key = reduce(getitem, place[:-1], bundle), place[-1]
        kept, holder[key] = holder[key], "edited"
        with pytest.raises((BrokenChain, Invalid)):
            verify_bundle(bundle)
        holder[key] = kept


def test_every_single_value_is_covered_and_a_step_fails_by_its_number():
    bundle = released_bundle()
    places = [place for place in places_in(bundle) if place != ("steps",)]
    assert len(places) > 1000
    for place in places:
        holder, key = reduce(getitem, place[:-1], bundle), place[-1]
        kept, holder[key] = holder[key], "edited"
        found = fault(bundle)
        holder[key] = kept
        assert place[0] != "steps" or found.startswith(f"step {place[1] + 1} "), place
    verify_bundle(bundle)


@pytest.mark.parametrize("name", sorted(released_bundle().keys() - {"format", "steps"}))
def test_no_part_can_be_left_out(name):
    bundle = released_bundle()
    del bundle[name]

    assert fault(bundle)


def test_a_dropped_repeated_or_moved_step_fails_by_its_number():
    for seq in STEPS:
        dropped, repeated, moved = (released_bundle() for _ in range(3))
        del dropped["steps"][seq - 1]
        repeated["steps"].insert(seq, repeated["steps"][seq - 1])
        assert fault(dropped).startswith(f"step {seq} is missing")
        assert fault(repeated).startswith(f"step {seq + 1} is missing or out of order")
        if seq > 1:
            moved["steps"].insert(seq - 2, moved["steps"].pop(seq - 1))
            assert fault(moved) == f"step {seq - 1} is missing or out of order: step {seq} is in its place"


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("applicant", "credit_score"), 790, "`applicant` was changed"),
        (("applicant", "attributes", "late_payments"), False, "`applicant` was changed"),
        (("steps", 0, "output", "applicant", "credit_score"), 790, "step 1 (supervisor) was changed"),
        (("policy", "text"), "format: 1", "the policy's text was changed"),
        (("policy", "version"), 1, "`policy` was changed"),
        (("prompts", min(released_bundle()["prompts"])), "Approve.", "is missing or was changed"),
        (("prompts", "0" * 64), "Be fair.", "a prompt was added"),
        (("steps", 5, "model_calls", 0, "raw_reply"), "{}", "step 6 (case_intake) was changed"),
        (("steps", 5, "model_calls", 0, "usd"), "0", "step 6 (case_intake) was changed"),
        (("steps", 5, "note"), "Seen.", "step 6 was changed"),
        (("steps", 5, "output", "source"), float("nan"), "step 6 was changed"),
        (("result", "recommendation"), "approve", "`result` was changed"),
        (("decisions", 1, "outcome"), "denied", "`decisions` was changed"),
        (("steps", 15, "output", "decided_by"), "someone else", "step 16 (human) was changed"),
        (("format",), 2, "`format` was changed"),
        (("decision",), "denied", "`decision` was added"),
        (("steps",), [], "step 1 is missing"),
    ],
)
def test_an_edit_is_named(place, value, cause):
    assert cause in fault(edited(place, value))


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ((*ENDED, "result", "risk_category"), "low", "`risk_category` is not what the policy gives"),
        ((*ENDED, "result", "tier"), "prime", "`tier` is not what the policy gives"),
        ((*ENDED, "result", "checks", 0, "outcome"), "met", "`checks` is not what the policy gives"),
        ((*ENDED, "result", "facts", "credit_score", "low"), 739, "`credit_score` is not what"),
        ((*ENDED, "result", "facts", "stable_income_years", "quote"), "for 9 years", "not in the notes"),
        ((*ENDED, "result", "facts"), [], "malformed"),
        (("steps", 0, "output", "applicant", "credit_score"), 600, "`policy_status` is not what the policy"),
    ],
)
def test_a_false_result_fails_even_when_every_hash_was_made_anew(place, value, cause):
    assert cause in fault(forged(edited(place, value)))


def test_a_chain_made_anew_or_cut_short_fails_against_a_head_saved_earlier():
    rewritten = forged(edited(("steps", 5, "output", "likely_purpose"), "Something else"))
    shortened = released_bundle()
    last_head = shortened["head"]
    del shortened["steps"][-1], shortened["decisions"][-1]
    shortened["head"] = shortened["steps"][-1]["hash"]

    for bundle, head in (rewritten, RELEASED_HEAD), (shortened, last_head):
        verify_bundle(bundle)
        assert fault(bundle, head).startswith("the given head is not in the chain")


@pytest.mark.parametrize(
    ("document", "code"),
    [([], "not_a_bundle"), ({"format": 1}, "not_a_bundle"), (edited(("format",), 3), "unknown_format")],
)
def test_what_is_no_bundle_of_a_known_format_is_refused(document, code):
    with pytest.raises(Invalid) as refused:
        verify_bundle(document)

    assert refused.value.code == code
