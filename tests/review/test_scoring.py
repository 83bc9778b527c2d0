"""A lender scores a model on its own labelled files."""

import json

import pytest

from loandesk.importing.labelled import LabelledQuestion, read_examples
from tests.support.model_server import Answer
from tests.support.review_script import INTAKE, except_for, sensible

NOTES = [
    {"text": "With the same employer for 5 years.", "stable_income_years": 5, "kind": "stated"},
    {"text": "With the same employer for 18 months.", "stable_income_years": 4},
    {"text": "It has been a good long while.", "stable_income_years": 9},
    {"text": "Has worked here for 3 years.", "stable_income_years": None},
    {"text": "Wants a 15 year mortgage.", "stable_income_years": None},
]
QUESTIONS = [
    {"text": "How do I pay off my credit cards?", "intent": "debt"},
    {"text": "How much should I save for retirement?", "intent": "off_topic"},
]


def saved(desk, examples, encoding="utf-8", newline="\n"):
    path = desk.folder / "examples.jsonl"
    path.write_text("".join(json.dumps(example) + "\n\n" for example in examples), encoding, newline=newline)
    return path


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_notes_are_scored_and_each_miss_is_listed(new_desk, encoding, newline):
    desk = new_desk(start=False)

    score = json.loads(desk.cli("eval", "notes", saved(desk, NOTES, encoding, newline), "--json").stdout)

    assert [score[name] for name in ("stated", "right", "wrong", "unstated", "invented")] == [3, 1, 1, 2, 1]
    assert [(miss["line"], miss["kind"]) for miss in score["misses"]] == [
        (3, "wrong"),
        (5, "missed"),
        (7, "invented"),
    ]
    assert not desk.settings["data_dir"].exists()


@pytest.mark.parametrize(
    "text",
    [json.dumps(QUESTIONS, indent=2), "# Ours\n```\n" + "\n".join(map(json.dumps, QUESTIONS)) + "\n```"],
)
def test_an_array_or_a_pasted_block_reads_like_plain_lines(text):
    examples = read_examples(text.encode(), LabelledQuestion)

    assert [example.model_dump() for example in examples.values()] == QUESTIONS


def test_intents_are_scored(new_desk):
    desk = new_desk(start=False)

    shown = desk.cli("eval", "intents", saved(desk, QUESTIONS)).stdout

    assert "Line 3, wrong: expected off_topic, found savings_retirement" in shown
    assert "1 of 2 intents right" in shown


def test_the_configured_model_and_prompts_are_the_ones_scored(new_desk, model, tmp_path):
    (tmp_path / "case_intake.md").write_text("Our own prompt.")
    desk = new_desk(model=model, prompts_dir=tmp_path, start=False)
    model.script = except_for(
        INTAKE, lambda asked: sensible(asked) | {"income_quote": "same employer for 5 years"}
    )

    score = json.loads(desk.cli("eval", "notes", saved(desk, NOTES), "--json").stdout)

    assert [asked.system for asked in model.requests] == ["Our own prompt."] * len(NOTES)
    assert (score["quoted_by_model"], score["cost"]["usd"], score["fell_back"]) == (1, "0.0025", {})


def test_the_rules_score_is_not_passed_off_as_an_unreachable_models(new_desk, model):
    desk = new_desk(model=model, start=False)
    model.script = lambda asked: Answer("Incorrect API key", status=401)

    ran = desk.cli("eval", "intents", saved(desk, QUESTIONS), check=False)

    assert ran.returncode == 1
    assert "not its score" in ran.stderr


def test_a_bad_line_is_named(new_desk):
    desk = new_desk(start=False)

    ran = desk.cli("eval", "notes", saved(desk, [NOTES[0], {"text": "No label."}]), check=False)

    assert ran.returncode == 2
    assert "Line 3: stable_income_years" in ran.stderr
