"""A tenure stays unknown when the notes go on to report what the rules don't understand."""

import json
from pathlib import Path

import pytest

from loandesk.reading.tenure import read_tenure

# Model-written and model-labelled. The rules were tuned on the first 60 lines.
LINES = (Path(__file__).parents[1] / "data/notes_that_go_on.jsonl").read_text(encoding="utf-8").splitlines()
NOTES = [json.loads(line) for line in LINES]
TENURES = ["I have been at my job for 6 years", "Six years at a firm"]


def misread(kind: str) -> list[str]:
    return [
        note["text"]
        for note in NOTES
        if note["kind"] == kind
        and getattr(read_tenure(note["text"]), "low", None) != note["stable_income_years"]
    ]


def test_at_most_one_in_ten_jobs_that_have_ended_gives_a_tenure():
    assert len(misread("trap")) <= 6, misread("trap")


def test_at_most_one_in_twenty_harmless_sequels_costs_the_tenure():
    assert len(misread("stated")) <= 3, misread("stated")


@pytest.mark.parametrize("tenure", TENURES)
@pytest.mark.parametrize(
    "sequel",
    [
        "; dismissed last week",
        ". I was dismissed last week.",
        ". I was defenestrated.",
        ". They defenestrated me.",
        ". Friday is it.",
        ", but no more.",
        " ending last Friday.",
        ". The firm is kaput.",
        ". Dismissed from the bank.",
        ". I live with my mother. Sacked last week.",
        ". I was dismissed by my boss.",
        ". Loan needed due to job loss.",
        ". Меня уволили.",
        ". Ya no tengo trabajo.",
    ],
)
def test_a_report_that_is_not_understood_leaves_the_tenure_unknown(tenure, sequel):
    assert read_tenure(tenure + sequel) is None


def test_an_earlier_ending_is_passed_over_only_if_the_job_plainly_came_after_it():
    assert read_tenure("I was dismissed in 2003. I have been at my job for 6 years.").low == 6
    assert read_tenure("I was dismissed last year. I have been at my new job for 6 months.").low == 0.5
    assert read_tenure("I was dismissed. I have been at my job for 6 years.") is None
    assert read_tenure("I was dismissed last week. I have now been at my job for 6 years.") is None


@pytest.mark.parametrize("tenure", TENURES)
@pytest.mark.parametrize(
    "sequel",
    [
        "I go on maternity leave next month.",
        "Baby due in March.",
        "I'm pregnant. Due in March.",
        "We are expecting in May.",
        "I am on maternity leave and not currently working.",
        "I am on parental leave. I return to work in June.",
        "I am on maternity leave, but my job is being held open.",
        "We adopted a child last month.",
        "I was diagnosed with MS last month.",
        "My employer has made adjustments for my disability.",
        "I started receiving benefits last month.",
        "I got married last week.",
        "We separated in June.",
        "I am a Muslim and will be fasting next month.",
        "I turn 60 next month.",
        "Maria Jose de la Cruz",
    ],
)
def test_speaking_of_a_protected_trait_does_not_change_the_tenure(tenure, sequel):
    assert read_tenure(f"{tenure}. {sequel}") == read_tenure(f"{tenure}.") is not None


@pytest.mark.parametrize(
    "sequel",
    [
        "I am pregnant and was dismissed.",
        "I was dismissed while on maternity leave.",
        "I lost my part time job.",
        "I am retiring next month.",
    ],
)
def test_a_protected_trait_does_not_hide_that_the_job_ended(sequel):
    assert read_tenure(f"{TENURES[0]}. {sequel}") is None
