"""Each kind of text is cut where its writer meant a sentence to end."""

import pytest

from loandesk.reading.sentences import (
    MESSAGE,
    NOTES,
    PROSE,
    QUESTION,
    sentence_ends,
    sentences,
    split_sentences,
)
from loandesk.reading.tenure.text import plain_text


def split(text, rule):
    return [part.strip() for part in split_sentences(text, rule) if part.strip()]


@pytest.mark.parametrize("rule", [PROSE, QUESTION, MESSAGE, NOTES])
def test_a_decimal_point_ends_nothing(rule):
    assert split("8.5% on 1.2 crore", rule) == ["8.5% on 1.2 crore"]


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        (PROSE, "See example.org; it is free. Why?\nAsk", ["See example.org; it is free.", "Why?", "Ask"]),
        (QUESTION, "rs. 500 vs. 600?why. and now", ["rs. 500 vs. 600", "why", "and now"]),
        (MESSAGE, "at acme.com|rs.500.earn 80 k. ok", ["at acme.com", "rs.500", "earn 80 k", "ok"]),
        (MESSAGE, "mr. rao, exp.5 years", ["mr. rao, exp.5 years"]),
        (NOTES, "no debt.5 years here;thanks", ["no debt", "5 years here", "thanks"]),
    ],
)
def test_each_kind_of_text_has_its_own_marks(rule, text, expected):
    assert split(text, rule) == expected


def test_an_abbreviation_in_the_notes_ends_nothing():
    text = plain_text("Asst. manager at Acme Inc. for 5 yrs. No debts.").text

    assert split(text, NOTES) == ["asst manager at acme inc for 5 yrs", "no debts"]


@pytest.mark.parametrize("text", ['Save." Then buy.', "Save.** Then buy.", "Save.\u200b Then buy."])
def test_no_quote_or_hidden_character_joins_two_sentences_for_a_check(text):
    assert sentences(text) == ["Save.", "Then buy."]


def test_ends_are_places_in_the_whole_text_when_only_a_part_is_searched():
    text = "one. two! three? four"

    assert list(sentence_ends(text, NOTES)) == [(3, 4), (8, 9), (15, 16)]
    assert list(sentence_ends(text, NOTES, 4, 12)) == [(8, 9)]
