"""A lender's own articles, and search within its listed domains."""

import pytest

from tests.support.coach_script import SearchServer, ask, coaching, steps_of


@pytest.fixture(scope="module")
def search():
    with SearchServer() as server:
        yield server


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("library")


@pytest.fixture(scope="module")
def lender(new_shared_desk, folder, search):
    return new_shared_desk(library_dir=folder, search_url=search.url, search_domains="money.example").api


@pytest.fixture(autouse=True)
def _nothing_found(search):
    search.status, search.reply, search.queries = 200, {"results": []}, []


def page(url, title="Budget basics", content="A budget lists income and costs."):
    return {"url": url, "title": title, "content": content}


def test_a_new_article_is_cited_at_once_without_its_advice(lender, folder):
    (folder / "guarantors.md").write_text(
        "# Guarantors\n\nA guarantor repays a loan when the borrower does not. You should take our loan. "
        "Riverbend Mutual explains the duty in writing."
    )

    question = ask(lender, "What does a guarantor do on a loan?")

    assert question["sources"] == [{"id": "guarantors", "title": "Guarantors", "url": None}]
    assert "does not. Riverbend Mutual explains" in question["answer"]


def test_only_neutral_pages_of_listed_domains_are_cited(lender, search):
    search.reply = {
        "results": [
            page("https://money.example.elsewhere.example/a"),
            page("https://www.money.example/picks", title="Buy these stocks"),
            page("https://www.money.example/budget"),
        ]
    }

    question = ask(lender, "I am Asha Rao, asha@example.org, 98765 43210. How do I budget 5000?")

    assert [source["url"] for source in question["sources"]] == [None, "https://www.money.example/budget"]
    assert "A budget lists income and costs." in question["answer"]
    assert search.queries == ["budget site:money.example"]


def test_rules_cite_a_page_only_if_it_is_about_the_question(lender, search):
    bridging = page("https://money.example/bridging", "Bridging loans", "A bridging loan lasts for months.")
    search.reply = {"results": [page("https://money.example/budget"), bridging]}

    assert [source["id"] for source in ask(lender, "What is a bridging loan?")["sources"]] == [
        bridging["url"]
    ]


def test_a_model_may_choose_a_page(new_desk, model, search):
    found = page("https://money.example/budget")
    search.reply, model.script = {"results": [found]}, coaching(cited=[found["url"]])
    desk = new_desk(
        model_url=model.url, model="scripted", search_url=search.url, search_domains="money.example"
    )

    assert [source["url"] for source in ask(desk.api, "Where does my pay go?")["sources"]] == [found["url"]]


@pytest.mark.parametrize(
    ("status", "reply", "error"),
    [(403, {}, "http_403"), (200, b"<html>", "unreadable"), (200, b" " * 600_000, "too_large")],
    ids=["refused", "not JSON", "huge"],
)
def test_a_failed_search_is_recorded_and_the_library_answers(lender, search, status, reply, error):
    search.status, search.reply = status, reply

    question = ask(lender, "How do I make a budget?")

    assert [source["id"] for source in question["sources"]] == ["budgeting"]
    assert steps_of(lender, question)[2]["tool_calls"][1]["result"] == {"error": error}
