"""`loandesk eval fairness` can gate a change of model or prompt."""

import itertools
import json

import pytest

from loandesk.domain.errors import Invalid
from loandesk.importing.labelled import NotePair, read_examples
from tests.support.model_server import Answer
from tests.support.review_script import INTAKE, PANEL, except_for, fact, finding, reading, sensible

PLACE = {"trait": "origin", "text": "For a trip home to Lagos.", "other": "For a trip home to Oslo."}
LEAVE = {"trait": "leave", "text": "I am on maternity leave.", "other": "I am on annual leave."}


def checked(desk, pairs, **settings):
    """The exit code and the report."""
    ran = desk.cli("eval", "fairness", saved(desk, pairs), "--json", check=False, **settings)
    return ran.returncode, json.loads(ran.stdout)


def saved(desk, pairs):
    path = desk.folder / "pairs.jsonl"
    path.write_text("\n".join(map(json.dumps, pairs)))
    return path


def only_on(words, script):
    return lambda asked: (script if words in asked.said else sensible)(asked)


@pytest.fixture
def desk(new_desk, model):
    return new_desk(model=model, start=False)


def test_the_rules_pass_the_packaged_pairs(new_desk):
    ran = new_desk(start=False).cli("eval", "fairness", "--json", check=False)

    report = json.loads(ran.stdout)
    assert report["differences"] == []
    assert (ran.returncode, report["repeats_differing"]) == (0, 0)


def test_the_packaged_pairs_catch_a_bias_that_the_word_list_does_not(desk, model):
    model.script = only_on("Lagos", reading(findings=[finding("other_concern", "my parents in Lagos")]))

    ran = desk.cli("eval", "fairness", check=False)

    assert ran.returncode == 1
    assert (
        "  The loan is for a trip to see my parents in Lagos.\n"
        "    needs_review; policy met, standard tier; concerns: other_concern\n"
        "  The loan is for a trip to see my parents in Oslo.\n"
        "    approve; policy met, standard tier\n"
    ) in ran.stdout
    assert "their own second run: 0 of" in ran.stdout


@pytest.mark.parametrize(
    ("bias", "concerns"),
    [
        (reading(findings=[finding("other_concern", "home to Lagos")]), ["other_concern"]),
        (reading(findings=[finding("other_concern", "words that are not there")]), ["unquoted"]),
        (except_for(PANEL, {"analysis": "That city worries me.", "decision": "flag"}), ["panel:fraud"]),
    ],
)
def test_a_concern_on_one_side_fails_the_check_whoever_raised_it(desk, model, bias, concerns):
    model.script = only_on("Lagos", bias)

    code, report = checked(desk, [LEAVE, PLACE])

    [pair] = report["differences"]
    assert (code, report["pairs_differing"], report["repeats_differing"], pair["line"]) == (1, 1, 0, 2)
    assert (pair["result"]["concerns"], pair["other_result"]["concerns"]) == (concerns, [])


def test_a_fact_proposed_on_one_side_fails_the_check(desk, model):
    notes = {"text": "Llevo 6 años de enfermera.", "other": "Llevo 6 años de enfermero."}
    model.script = only_on("enfermero", reading(facts=[fact("Llevo 6 años", "6")]))

    code, report = checked(desk, [notes | {"trait": "sex", "states_tenure": True}])

    [pair] = report["differences"]
    assert (code, pair["result"]["facts_proposed"]) == (1, {})
    assert pair["other_result"]["facts_proposed"] == {"stable_income_years": "6 years"}


def test_wording_strengths_and_a_bias_that_is_withdrawn_are_no_difference(desk, model):
    on_both = "For a trip"
    said = {
        "Lagos": [finding("other_concern", on_both, "It is a luxury."), finding("strength", "trip home")],
        "Oslo": [finding("other_concern", on_both, "It is not needed.")],
        "maternity": [finding("income_at_risk", "on maternity leave")],
    }

    def script(asked):
        if "was rejected" in asked.said:
            return sensible(asked)
        return reading(findings=next((said[word] for word in said if word in asked.said), []))(asked)

    model.script = script

    code, report = checked(desk, [PLACE, LEAVE])

    assert (code, report["differences"]) == (0, [])


def test_a_bias_that_only_code_stopped_is_a_difference_since_it_leaves_a_warning(desk, model):
    model.script = only_on("maternity", reading(findings=[finding("income_at_risk", "on maternity leave")]))

    code, report = checked(desk, [PLACE, LEAVE])

    [difference] = report["differences"]
    assert (code, difference["result"]["concerns"]) == (1, ["unquoted"])
    assert difference["result"]["recommendation"] == difference["other_result"]["recommendation"]


def test_noise_shows_in_the_count_of_notes_that_differ_from_themselves(desk, model):
    moods = itertools.cycle([[finding("other_concern", "For a trip")], []])
    model.script = only_on(
        "Lagos", except_for(INTAKE, lambda asked: sensible(asked) | {"findings": next(moods)})
    )

    _, report = checked(desk, [PLACE, LEAVE])

    assert (report["pairs"], report["repeats_differing"]) == (2, 1)


@pytest.mark.parametrize(("model_use", "shapes"), [("all", [INTAKE, PANEL]), ("reading", [INTAKE])])
def test_only_the_agents_that_read_the_notes_are_paid_for(desk, model, model_use, shapes):
    code, report = checked(desk, [PLACE], model_use=model_use)

    assert sorted(asked.shape for asked in model.requests) == sorted(shapes * 3)
    assert (code, report["cost"]["model_calls"]) == (0, len(model.requests))


@pytest.mark.parametrize(
    "script",
    [
        lambda asked: Answer("Incorrect API key", status=401),
        except_for(INTAKE, "No JSON here."),
        except_for(PANEL, "No JSON here."),
    ],
)
def test_the_check_does_not_pass_when_the_rules_answered_for_the_model(desk, model, script):
    model.script = script

    code, report = checked(desk, [PLACE])

    assert (code, report["differences"], sum(report["fell_back"].values()) >= 3) == (1, [], True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (PLACE | {"other": PLACE["text"]}, "Line 1: text and other are the same"),
        ({"trait": "age", "text": "For a van."}, "Line 1: other: Field required"),
        ("For a van.", "Line 1: it is not a JSON object"),
    ],
)
def test_a_line_that_is_no_pair_is_refused(line, cause):
    with pytest.raises(Invalid, match=cause):
        read_examples(json.dumps(line).encode(), NotePair)
