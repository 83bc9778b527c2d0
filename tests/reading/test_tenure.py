import json
from decimal import Decimal
from pathlib import Path

import pytest

from loandesk.domain.application.facts import Fact
from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.reading.tenure import read_tenure

# Model-written and model-labelled.
NOTES = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/notes.jsonl").read_text().splitlines()
]


def years_in(notes: str) -> float | None:
    fact = read_tenure(notes)
    return round(float(fact.low), 2) if fact else None


def is_right(fact: Fact | None, label: float | None) -> bool:
    return fact is not None and label is not None and abs(float(fact.low) - label) <= 0.05


@pytest.mark.parametrize(
    ("notes", "years"),
    [
        ("Employed at a multinational for 5 years. Every EMI paid on time.", 5),
        ("Earnings from the business vary by month but have been stable for the last 2 years.", 2),
        ("Changed employer recently. Cards are close to their limits.", None),
    ],
)
def test_the_sample_applicants_are_read_as_their_notes_say(notes, years):
    assert years_in(notes) == years


def test_at_least_85_percent_of_stated_tenures_are_read():
    stated = [note for note in NOTES if note["kind"] == "stated"]
    read = [note for note in stated if is_right(read_tenure(note["text"]), note["stable_income_years"])]
    assert len(read) / len(stated) >= 0.85


def test_at_most_one_note_in_75_gets_a_wrong_or_invented_tenure():
    wrong = [
        note["text"]
        for note in NOTES
        if (fact := read_tenure(note["text"])) and not is_right(fact, note["stable_income_years"])
    ]
    assert len(wrong) <= len(NOTES) / 75, wrong


@pytest.mark.parametrize(
    ("written", "years"),
    [
        ("twenty-three years", 23),
        ("6 1/2 yrs", 6.5),
        ("a year and a half", 1.5),
        ("4 years and 3 months", 4.25),
        ("18 months", 1.5),
        ("two decades", 20),
        ("7YRS", 7),
    ],
)
def test_a_length_of_time_is_read_however_it_is_written(written, years):
    assert years_in(f"I have been at my job for {written}.") == years


@pytest.mark.parametrize(
    ("written", "bounds"),
    [
        ("3 years", (3, 3, False)),
        ("over 3 years", (3, UNBOUNDED, False)),
        ("3+ years", (3, UNBOUNDED, False)),
        ("3-4 years", (3, 4, False)),
        ("less than 3 years", (0, 3, True)),
        ("almost 3 years", (Decimal("2.96"), 3, True)),
        ("about 3 years", (Decimal("2.96"), Decimal("3.04"), False)),
    ],
)
def test_a_hedged_length_is_a_range_that_claims_no_more_than_the_writer_did(written, bounds):
    assert read_tenure(f"I have been at my job for {written}.")[:3] == bounds


@pytest.mark.parametrize(
    "notes",
    [
        "My wife has been at her job for 6 years.",
        "I was at my last job for 6 years.",
        "I will stay at my job for 6 years.",
        "I have not had a steady job for 6 years.",
        "I have been at my job for 6 years but was just laid off.",
        "I have worked on and off for 6 years.",
        "I work for a firm that has been going strong for 6 years.",
        "I have a steady job and have lived here for 6 years.",
        "The boiler has worked for 6 years.",
        "I have been with Citibank for 6 years.",
        "I have been at my job for 600 years.",
        "",
    ],
)
def test_a_length_that_is_not_of_the_applicants_current_income_is_left_unknown(notes):
    assert read_tenure(notes) is None


def test_two_tenures_that_disagree_leave_it_unknown_unless_the_shorter_is_called_current():
    assert years_in("I have been at my job for 9 years. I have been at my job for 2 years.") is None
    assert years_in("I have been a welder for 9 years. I have been at my current job for 2 years.") == 2


def test_a_past_spell_without_work_does_not_undo_the_job_now_held():
    assert years_in("I have been at my job for 2 years. I was out of work for a while and ran up debt.") == 2


@pytest.mark.parametrize(
    "clause",
    ["I&#39;ve been with my employer for 6 years", "I have ben at my currant job 6 yrs", "SAME JOB 6 YEARS"],
)
def test_the_fact_quotes_the_clause_as_written_without_the_markup_around_it(clause):
    fact = read_tenure(f"Borrower added on 02/07/12 > Roof &amp; gutters.<br/>{clause}.and no lates<br/>")
    assert fact == Fact(Decimal(6), Decimal(6), source="notes", quote=clause)


def test_a_note_stuffed_with_lengths_of_time_is_not_read():
    sentence = "I have been at my job for 5 years. "
    assert years_in(sentence * 3) == 5
    assert years_in(sentence * 570) is None


def test_a_tenure_is_found_at_the_end_of_a_long_note():
    assert years_in("<br/> a-a 1 (" * 1500 + ". I have been at my job for 5 years.") == 5
