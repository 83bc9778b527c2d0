"""Code's half of compliance, and the library that it checks against."""

import pytest

from loandesk.agents.coach import fixed_wording
from loandesk.agents.coach.article_files import MAX_ARTICLE_BYTES
from loandesk.agents.coach.library import library_for
from loandesk.reading.coach.figures import invented_figures
from loandesk.reading.coach.material import Passage
from loandesk.reading.coach.question import Question
from loandesk.reading.coach.vetoes import MAX_ANSWER_CHARACTERS, vetoes
from tests.support.coach_answers import labelled_answers

ARTICLE = (
    "---\nkeywords: surety\n---\n# Guarantors\n\nA guarantor’s duty is\nto repay.\n\nIt can last years.\n"
)


def test_labelled_answers_get_their_verdicts():
    def is_right(label, codes):
        return {"pass": not codes, "any_veto": bool(codes)}.get(label, label in codes)

    judged = [(label, text, vetoes(text, cited)) for label, text, cited in labelled_answers()]

    assert len(judged) > 400
    assert [case for case in judged if not is_right(case[0], [veto.code for veto in case[2]])] == []


def test_the_packaged_articles_and_fixed_wording_pass_the_check_themselves():
    fixed = [text for name, text in vars(fixed_wording).items() if name.isupper()]

    assert [veto for text in fixed for veto in vetoes(text, [])] == []
    assert [veto for passage in library_for(None).passages for veto in vetoes(passage.text, [passage])] == []


@pytest.mark.parametrize(
    ("draft", "given", "invented"),
    [
        ("Keep 3-6 months.", "It is three to six months.", []),
        ("Keep between 3 and 6 months, or a 6-month cushion.", "It is three to six months.", []),
        ("Keep three to six months.", "It is 3–6 months.", []),
        ("It is 5%, for 2.5 years.", "It is five per cent, for two and a half years.", []),
        ("Take 1,200 or 500,000 over 25.", "One thousand two hundred, five lakh, twenty-five.", []),
        ("It is eight point five percent.", "It is 8.5%.", []),
        ("It is one of two ways.", "There are several.", []),
        ("Keep 3-9 months.", "It is three to six months.", ["3", "9"]),
        ("Keep it for nine months.", "It is 3-6 months.", ["nine"]),
        ("It pays 2%, after 1 year.", "There are two ways, and one is slow.", ["2", "1"]),
        ("It costs two thousand.", "It costs 1,000.", ["2000"]),
    ],
)
def test_figures_are_compared_by_value_however_each_side_writes_them(draft, given, invented):
    assert invented_figures(draft, given) == invented


def test_a_name_needs_a_source_and_even_then_may_not_be_praised():
    source = Passage(id="own", title="Statements", text="Each month Riverbend Mutual sends a statement.")
    neutral = "A statement comes from Riverbend Mutual."

    assert vetoes(neutral, [source]) == []
    assert [veto.code for veto in vetoes(neutral, [])] == ["uncited_name"]
    assert [veto.code for veto in vetoes("Riverbend Mutual is great.", [source])] == ["directive"]


@pytest.mark.parametrize(
    "question",
    ["How Do I Build An Emergency Fund?", "WHAT IS AN EMERGENCY FUND", "wat is an emergancy fund for, Asha?"],
)
def test_capitals_and_slips_in_a_question_veto_no_ordinary_word(question):
    assert vetoes("An emergency fund is slow to build.", [], question) == []


def test_an_endless_draft_is_refused_unread():
    assert [veto.code for veto in vetoes("a " * MAX_ANSWER_CHARACTERS, [])] == ["too_long"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can’t afford my mortgage any more", True),
        ("we missed two payments", True),
        ("A collector keeps calling", True),
        ("Can I afford a mortgage?", False),
        ("What is the idea behind the snowball?", False),
    ],
)
def test_difficulty_is_read_from_the_question(text, expected):
    assert Question(text, "spending").in_difficulty == expected


@pytest.mark.parametrize("text", ["Will I be approved?", "Am I going to get the loan?"])
def test_asking_for_a_forecast_is_read_from_the_question(text):
    assert Question(text, "debt").asks_about_decision


@pytest.mark.parametrize(
    "saved",
    [
        ARTICLE.encode(),
        ARTICLE.replace("\n", "\r\n").encode("utf-8-sig"),
        ARTICLE.encode("utf-16"),
        ARTICLE.encode("cp1252"),
    ],
    ids=["clean", "windows", "utf-16", "cp1252"],
)
def test_an_article_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "Own.MD").write_bytes(saved)

    [found] = library_for(tmp_path).search("surety")

    assert (found.id, found.title) == ("own", "Guarantors")
    assert found.text == "A guarantor’s duty is to repay.\n\nIt can last years."


def test_a_lenders_file_replaces_its_namesake_and_unusable_files_are_passed_over(tmp_path):
    (tmp_path / "budgeting.txt").write_text("Our own words on a budget.")
    (tmp_path / "scams.md").write_text("")
    (tmp_path / "huge.md").write_text("zebra " * MAX_ARTICLE_BYTES)
    (tmp_path / "binary.md").write_bytes(b"%PDF zebra")

    library = library_for(tmp_path)

    assert library.opening_of("budgeting").text == "Our own words on a budget."
    assert library.opening_of("scams").title == "Spotting money scams"
    assert library.search("zebra") == []


def test_search_syntax_in_a_question_is_only_words():
    assert library_for(None).search('title: "avalanche* NEAR( AND -')[0].id == "snowball-and-avalanche"
