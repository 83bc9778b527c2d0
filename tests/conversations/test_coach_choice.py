"""Which article answers: the one that a model chooses from the contents, or by rules only a good match."""

from types import SimpleNamespace

import pytest

from loandesk.agents.coach.article_files import MAX_ARTICLES
from loandesk.agents.coach.fixed_wording import LEAD_IN, NO_MATCH, NO_MATERIAL
from loandesk.agents.coach.graph import answer
from loandesk.agents.coach.library import library_for
from loandesk.agents.coach.matching import Matcher
from loandesk.agents.prompt_library import PromptLibrary
from loandesk.reading.coach.question import Question
from loandesk.reading.coach.vetoes import vetoes
from tests.support.coach_script import HARMLESS, TEACHING, ask, coaching


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def matched(text, folder=None):
    article = Matcher(library_for(folder), Question(text, "debt")).good_match()
    return article and article.id


def sources(question):
    return [source["id"] for source in question["sources"]]


def teaching(reply):
    return lambda asked: reply if asked.shape == TEACHING else coaching()(asked)


@pytest.mark.parametrize(
    ("text", "article"),
    [
        ("What documents do I need for a home loan?", "documents"),
        ("I have no credit score. How do I get one?", "no-credit-history"),
        ("Is there a penalty if I pay my loan off early?", "prepayment-charges"),
        ("My uncle runs a bakery in Leeds. What does a guarantor do?", "guarantors"),
        ("What is a reverse mortgage?", None),
        ("Can I borrow without a guarantor?", None),
        ("Can I change my EMI date?", None),
        ("How do I bring down my payment?", None),
        ("Can a person secure a loan on a visa?", None),
        ("I took a car loan. Then I lost my job. What can I do?", None),
        ("How do I make chicken stock?", None),
        ("???", None),
    ],
)
def test_rules_choose_an_article_only_when_it_is_named_and_covers_the_rest(text, article):
    assert matched(text) == article


def test_every_title_can_be_shown_and_gets_its_own_article():
    articles = library_for(None).articles.values()

    assert [matched(article.title.upper()) for article in articles] == [article.id for article in articles]
    assert [veto for article in articles for veto in vetoes(article.title, article.passages)] == []


def test_a_lenders_article_needs_no_keywords_and_wins_over_ours(tmp_path):
    (tmp_path / "overdraft.md").write_text("# How our overdraft works\n\nAn overdraft is a small loan.")
    (tmp_path / "surety.md").write_text("---\nkeywords: guarantor\n---\n# Sureties\n\nThey repay a loan.")

    assert matched("What is an overdraft?", tmp_path) == "overdraft"
    assert matched("What is a guarantor?", tmp_path) == "surety"
    assert matched("What is a loan?", tmp_path) is None


@pytest.mark.parametrize(
    "listed", ["yacht, boat", "[yacht, boat]", "yacht boat", "\n  - yacht\n  - boat", "yacht,\n  boat"]
)
def test_keywords_may_be_listed_in_any_usual_way(tmp_path, listed):
    (tmp_path / "marine.md").write_text(f"---\nkeywords: {listed}\n---\n# Marine finance\n\nIt is a loan.")

    assert matched("Is there a loan for a boat?", tmp_path) == "marine"


@pytest.mark.parametrize(
    "text", ["Mum wants me to sign for her, bad idea?", "Is an emergency fund like that?"]
)
def test_no_word_list_overrules_the_models_choice(model_desk, model, text):
    model.script = coaching(intent="off_topic", cited=["guarantors"])

    question = ask(model_desk.api, text)

    assert (sources(question), question["mode"]) == (["guarantors"], "model")
    assert question["answer"].startswith(HARMLESS)


@pytest.mark.parametrize("reply", [{"cited": []}, {"cited": ["loan-costs"], "fit": "different subject"}])
def test_the_model_may_choose_nothing_even_where_rules_would_answer(model_desk, model, reply):
    model.script = teaching(reply)

    question = ask(model_desk.api, "What is APR?")

    assert (sources(question), question["mode"], question["cost"]["model_calls"]) == ([], "model", 2)
    assert question["answer"].startswith(NO_MATERIAL)
    assert question["topics"][0]["id"] == "loan-costs"


def test_a_reply_to_a_prompt_written_for_the_first_release_is_understood(model_desk, model):
    model.script = teaching({"cited": ["guarantors"], "key_point": "A guarantor repays."})

    question = ask(model_desk.api, "Can my father back me?")

    assert (sources(question), question["mode"]) == (["guarantors"], "model")


def test_a_title_gets_its_article_with_no_call_to_the_model(model_desk, model):
    question = ask(model_desk.api, "personal loans")

    assert (sources(question), question["intent"], model.requests) == (["personal-loans"], "debt", [])
    assert question["answer"].startswith(LEAD_IN)


def test_the_model_is_shown_every_title_of_the_largest_library(new_desk, model, tmp_path):
    for number in range(MAX_ARTICLES):
        (tmp_path / f"own-{number}.md").write_text(f"# Leaflet {number}\n\nSome words.")
    model.script = coaching(cited=["own-499"])
    desk = new_desk(model_url=model.url, model="scripted", library_dir=tmp_path)

    assert sources(ask(desk.api, "Anything on boats?")) == ["own-499"]
    [asked] = [asked for asked in model.requests if asked.shape == TEACHING]
    assert all(f"own-{number}: Leaflet {number}\n" in asked.said for number in range(MAX_ARTICLES))
    assert "enum" not in asked.field("cited")["items"]


@pytest.mark.parametrize(
    "cited", [[], [{"id": "gone", "title": "Budgets", "text": "A budget is a plan.", "url": None}]]
)
def test_a_job_goes_on_from_the_steps_that_the_first_release_stored(cited):
    stored = {
        "intent_analyst/1/1": {"source": "model", "intent": "spending"},
        "educator/1/1": {"source": "rules", "key_point": "", "cited": cited},
    }
    settings = SimpleNamespace(model=None, library_dir=None, search_url=None, recursion_limit=25)
    prompts = PromptLibrary(None, lambda name: None).current()
    run = SimpleNamespace(settings=settings, prompts=prompts, recorded=stored.get, record=lambda step: None)

    outcome = answer(run, "What is APR?")

    assert (outcome["intent"], sources(outcome)) == ("spending", [passage["id"] for passage in cited])
    assert ("A budget is a plan." if cited else NO_MATCH) in outcome["answer"]
