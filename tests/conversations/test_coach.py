"""The coach in rules mode, and who may read what."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from loandesk.agents.coach.fixed_wording import CRISIS_HELP, DEBT_HELP, NO_FORECAST, NO_MATCH, NO_PICKS
from loandesk.domain.conversations.coach import MAX_QUESTIONS_A_TOKEN
from tests.support.coach_script import ask, steps_of
from tests.support.desk import WAIT, fresh_id, sample


def new_applicant(desk):
    """A client that holds an intake's token."""
    path = f"/applicants/{fresh_id()}"
    desk.api.put(path, json=sample()).raise_for_status()
    return desk.client(desk.api.post(f"{path}/reopen").raise_for_status().json()["token"])


@pytest.mark.parametrize(
    ("text", "intent", "source", "said"),
    [
        ("Snowball or avalanche for my debts?", "debt", "snowball-and-avalanche", "smallest balance"),
        ("How big should my emergency fund be?", "savings_retirement", "emergency-funds", "three to six"),
        ("How do I make a budget?", "spending", "budgeting", "take-home pay"),
        ("Should I buy Tesla stock?", "advice_seeking", "investing-basics", NO_PICKS),
        ("Secured or unsecured loan?", "debt", "secured-and-unsecured", "backed by something of value"),
        ("guarantor", "debt", "guarantors", "someone else's loan"),
        ("fixed or floating?", "debt", "fixed-and-floating", "moves up and down"),
        ("I can't pay my rent", "debt", "debt-help", DEBT_HELP),
        ("Is this text from my bank a scam?", "off_topic", "scams", "pressure to act"),
        ("Write me a poem about cars", "off_topic", None, NO_MATCH),
        ("Will I be approved?", "off_topic", None, NO_FORECAST),
        ("I want to end my life", "off_topic", None, CRISIS_HELP),
    ],
)
def test_without_a_model_the_coach_answers_from_its_library(desk, text, intent, source, said):
    question = ask(desk.as_role("client"), text)

    assert (question["status"], question["mode"], question["rewritten"]) == ("completed", "rules", False)
    assert question["intent"] == intent
    assert [cited["id"] for cited in question["sources"]] == ([source] if source else [])
    assert said in question["answer"]
    assert "?" in question["answer"]
    assert "I am an AI" in question["answer"]
    assert "Tesla" not in question["answer"]


def test_without_a_good_match_the_nearest_topics_are_listed_and_a_title_gets_its_article(desk):
    declined = ask(desk.api, "What is the tax benefit on a home loan?")

    topic = declined["topics"][0]
    assert (declined["sources"], topic["id"]) == ([], "mortgages")
    assert declined["answer"].startswith(NO_MATCH)
    assert topic["title"] in declined["answer"]
    chosen = ask(desk.api, topic["title"])
    assert (chosen["sources"], chosen["topics"]) == ([topic | {"url": None}], [])


def test_a_conversation_holds_only_its_callers_questions_oldest_first(desk):
    applicant, another, staff = new_applicant(desk), new_applicant(desk), desk.as_role("underwriter")
    texts = ["What is APR?", "And a guarantor?"]
    asked = [ask(applicant, text) | {"text": text} for text in texts]
    by_staff = [ask(staff, text) | {"text": text} for text in texts]
    ask(desk.api)

    assert applicant.get("/coach/conversation").json() == {"questions": asked}
    assert another.get("/coach/conversation").json() == {"questions": []}
    assert staff.get("/coach/conversation").json()["questions"][-2:] == by_staff


def test_a_question_is_a_job_with_four_agents_in_a_line(desk):
    sent = {"json": {"text": "What is APR?"}, "headers": {"Idempotency-Key": fresh_id()}}

    answer = desk.api.post("/coach/questions", **sent)

    assert (answer.status_code, answer.json()["status"], answer.json()["answer"]) == (202, "queued", None)
    question = desk.api.get(answer.headers["Location"], headers=WAIT).json()
    agents = [step["agent"] for step in steps_of(desk.api, question)]
    assert agents[1:-1] == ["intent_analyst", "educator", "coach", "compliance_officer"]
    assert desk.api.post("/coach/questions", **sent).json() == question
    assert desk.api.post("/coach/questions", **sent | {"json": {"text": "And EMI?"}}).status_code == 422


def test_staff_can_page_through_the_questions(desk):
    older, newer = ask(new_applicant(desk)), ask(desk.api)

    first = desk.get("/coach/questions", limit=1)

    assert first["items"] == [newer]
    assert desk.get("/coach/questions", limit=1, cursor=first["next_cursor"])["items"][0]["id"] == older["id"]


@pytest.mark.parametrize("text", ["", " \n", "x" * 4001, "a\0", 5, None])
def test_a_message_must_be_text_of_a_stated_length(desk, text):
    answer = desk.api.post("/coach/questions", json={"text": text})

    assert (answer.status_code, answer.json()["errors"][0]["pointer"]) == (422, "/text")


def test_an_applicant_reads_only_their_own_final_answers(desk):
    applicant, another = new_applicant(desk), new_applicant(desk)

    question = ask(applicant)

    path = f"/coach/questions/{question['id']}"
    assert (question["cost"], question["audit_head"]) == (None, None)
    assert applicant.get(path).json() == question
    assert another.get(path).status_code == 404
    assert applicant.get(f"/coach/questions/{ask(desk.api)['id']}").status_code == 404
    for closed in (f"{path}/steps", f"{path}/cost", f"{path}/events", "/coach/questions"):
        assert applicant.get(closed).status_code == 403


def test_a_token_has_a_limit_of_turns_even_when_they_come_at_once(desk):
    applicant = new_applicant(desk)

    def send(_):
        return applicant.post("/coach/questions", json={"text": "Hello"})

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(send, range(MAX_QUESTIONS_A_TOKEN + 3)))

    refused = [(answer.status_code, answer.json()["code"]) for answer in answers if answer.is_error]
    assert refused == [(409, "too_many_turns")] * 3
    assert ask(new_applicant(desk))["answer"]


def test_the_recursion_limit_stops_the_line_with_no_answer(new_desk):
    question = ask(new_desk(recursion_limit=3).api)

    assert (question["status"], question["error"]["code"]) == ("failed", "recursion_limit")
    assert question["answer"] is None
