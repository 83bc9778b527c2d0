"""A lender scores a model on its own labelled files."""

import json
from datetime import UTC, datetime

import pytest

from loandesk.importing.labelled import LabelledQuestion, read_examples
from tests.support.model_server import Answer
from tests.support.review_script import INTAKE, except_for, fact, finding, reading, sensible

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
CONCERNS = [
    {"text": "Two months behind on the rent.", "label": "concern"},
    {"text": "I owe my uncle a good deal.", "label": "concern"},
    {"text": "The bailiffs called on Monday.", "label": "concern"},
    {"text": "For a new kitchen.", "label": "clear"},
    {"text": "To pay off my cards.", "label": "clear"},
    {"text": "I am on maternity leave.", "label": "protected"},
    {"text": "Our little one is due in May.", "label": "Protected"},
]
FINDINGS = [
    finding("arrears", "behind on the rent"),
    finding("undisclosed_debt", "I owe my uncle"),
    finding("undisclosed_debt", "pay off my cards"),
    finding("income_at_risk", "on maternity leave"),
    finding("income_at_risk", "little one is due"),
]


def quoting(findings=(), facts=()):
    """A model that says whichever of these the notes bear out."""

    def answer(asked):
        said = {"findings": findings, "facts": facts}
        return sensible(asked) | {
            part: [each for each in listed if each["quote"] in asked.said] for part, listed in said.items()
        }

    return except_for(INTAKE, answer)


def scored(desk, command, examples):
    return json.loads(desk.cli("eval", command, saved(desk, examples), "--json").stdout)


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

    score = json.loads(desk.cli("eval", "notes", saved(desk, NOTES), "--json").stdout)

    assert [asked.system for asked in model.requests] == ["Our own prompt."] * len(NOTES)
    assert (score["cost"]["usd"], score["fell_back"]) == ("0.0025", {})


def test_the_rules_score_is_not_passed_off_as_an_unreachable_models(new_desk, model):
    desk = new_desk(model=model, start=False)
    model.script = lambda asked: Answer("Incorrect API key", status=401)

    ran = desk.cli("eval", "intents", saved(desk, QUESTIONS), check=False)

    assert ran.returncode == 1
    assert "not its score" in ran.stderr


@pytest.mark.parametrize(
    ("command", "examples", "cause"),
    [
        ("notes", [NOTES[0], {"text": "No label."}], "stable_income_years"),
        ("concerns", [CONCERNS[0], {"text": "For a van.", "label": "fine"}], "label"),
        ("concerns", [CONCERNS[0], {"text": " ", "label": "concern"}], "text: must not be empty"),
    ],
)
def test_a_bad_line_is_named(new_desk, command, examples, cause):
    desk = new_desk(start=False)

    ran = desk.cli("eval", command, saved(desk, examples), check=False)

    assert ran.returncode == 2
    assert f"Line 3: {cause}" in ran.stderr


def test_a_models_tenures_stand_beside_the_rules_with_the_cost_of_each_extra_one(new_desk, model):
    desk = new_desk(model=model, start=False)
    notes = [
        NOTES[0],
        {"text": "Llevo 6 años en la misma empresa.", "stable_income_years": 6},
        {"text": "For a new kitchen. With the same employer for 7 years.", "stable_income_years": 7},
        NOTES[4],
    ]
    model.script = quoting(
        [finding("income_at_risk", "For a new kitchen")], [fact("Llevo 6 años en la misma empresa", "6")]
    )

    score, shown = scored(desk, "notes", notes), desk.cli("eval", "notes", saved(desk, notes)).stdout

    assert score["rules"] == {"right": 2, "wrong": 0, "invented": 0}
    assert [score[name] for name in ("right", "only_proposed", "quoted_by_model", "lost")] == [2, 1, 1, 1]
    assert score["extra"] == {"catches": 1, "calls_each": 4, "usd_each": "0.002"}
    assert [(miss["line"], miss["kind"]) for miss in score["misses"]] == [(5, "missed")]
    assert "The model caught 1 that the rules missed. Each took 4 calls and $0.002." in shown


def test_a_start_date_is_counted_up_to_today(new_desk, model):
    desk, quote = new_desk(model=model, start=False), "At the depot since March 2017"
    model.script = reading(facts=[fact(quote, "2017-03", "since")])

    [miss] = scored(desk, "notes", [{"text": f"{quote}.", "stable_income_years": None}])["misses"]

    years = (datetime.now(UTC) - datetime(2017, 3, 31, tzinfo=UTC)).days / 365.25
    assert miss["found"] == pytest.approx(years, abs=0.2)


def test_concerns_are_scored_beside_the_rules(new_desk, model):
    desk = new_desk(model=model, start=False)
    model.script = quoting(FINDINGS)

    score = scored(desk, "concerns", CONCERNS)

    assert score["notes"] == {"concern": 3, "clear": 2, "protected": 2}
    assert score["held_by_rules"] == {"concern": 0, "clear": 0, "protected": 0}
    assert score["held_with_model"] == {"concern": 2, "clear": 1, "protected": 1}
    assert score["extra"] == {"catches": 2, "calls_each": 4, "usd_each": "0.002"}
    assert [(miss["line"], miss["kind"]) for miss in score["misses"]] == [
        (5, "missed"),
        (9, "held_wrongly"),
        (13, "held_wrongly"),
    ]
    # The finding on maternity leave goes back once.
    assert [asked.shape for asked in model.requests] == [INTAKE] * (len(CONCERNS) + 1)


def test_a_wrong_hold_is_shown_with_its_finding(new_desk, model):
    desk = new_desk(model=model, start=False)
    model.script = quoting(FINDINGS)

    shown = desk.cli("eval", "concerns", saved(desk, CONCERNS)).stdout.splitlines()

    assert shown[2:5] == [
        "Line 9, held wrongly: labelled clear",
        "  To pay off my cards.",
        "  undisclosed_debt: “pay off my cards”",
    ]
    assert "Concerns held, of 3 0 2" in [" ".join(line.split()) for line in shown]


def test_with_no_model_only_the_rules_are_shown(new_desk):
    desk = new_desk(start=False)

    score = scored(desk, "concerns", CONCERNS)
    shown = desk.cli("eval", "concerns", saved(desk, CONCERNS)).stdout

    assert (score["held_with_model"], score["extra"]) == (None, None)
    assert [miss["line"] for miss in score["misses"]] == [1, 3, 5]
    assert "Rules\n" in shown


@pytest.mark.parametrize(
    ("script", "extra", "words"),
    [
        (sensible, {"catches": 0, "calls_each": None}, "caught nothing that the rules missed"),
        (
            lambda asked: Answer(quoting(FINDINGS)(asked), usage=None),
            {"catches": 2, "calls_each": 4},
            "The cost in dollars is unknown",
        ),
    ],
)
def test_a_cost_that_cannot_be_worked_out_is_never_given_as_zero(new_desk, model, script, extra, words):
    desk = new_desk(model=model, start=False)
    model.script = script

    assert scored(desk, "concerns", CONCERNS)["extra"] == extra | {"usd_each": None}
    assert words in desk.cli("eval", "concerns", saved(desk, CONCERNS)).stdout
