"""An underwriter asks about a review, in rules mode."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from loandesk.domain.conversations.questions import MAX_QUESTIONS_A_REVIEW
from tests.support.desk import WAIT, events, fresh_id, sample
from tests.support.policies import packaged_text
from tests.support.questions_cases import EXAMPLE, FULL_RECORD
from tests.support.questions_script import address_of, ask, steps_of


@pytest.fixture(scope="module")
def review(desk):
    return desk.review(FULL_RECORD)


def test_a_question_is_a_job_with_steps_cost_and_events(desk, review):
    posted = desk.as_role("underwriter").post(f"/reviews/{review['id']}/questions", json={"text": EXAMPLE})

    assert (posted.status_code, posted.json()["status"], posted.json()["answer"]) == (202, "queued", None)
    address = posted.headers["Location"]
    question = desk.api.get(address, headers=WAIT).json()
    assert (question["status"], question["mode"]) == ("completed", "rules")
    assert (question["text"], question["asked_by"]) == (EXAMPLE, "underwriter-key")
    assert question["workers"] == ["calculator", "policy_analyst"]
    assert "35,989.04" in question["answer"]
    assert "would meet the prime tier" in question["answer"]
    steps = steps_of(desk, question)
    workers = [step for step in steps if step["agent"] != "supervisor"]
    assert [step["agent"] for step in workers] == [
        "question_reader",
        "calculator",
        "policy_analyst",
        "responder",
    ]
    assert workers[1]["tool_calls"][0]["arguments"] == {"set": {"interest_rate": 9, "term_months": 240}}
    assert question["understood_as"].endswith("With the credit score at 760, run the policy.")
    assert steps[-1]["hash"] == question["audit_head"]
    assert desk.get(f"{address}/cost")["model_calls"] == 0
    assert [data for name, _, data in events(desk.api, f"{address}/events") if name == "step"] == steps


def test_a_what_if_changes_nothing(desk):
    review = desk.review(FULL_RECORD)
    paths = [f"/reviews/{review['id']}{part}" for part in ("", "/steps", "/cost")]
    paths.append(f"/applicants/{review['applicant_id']}")
    before = [desk.get(path) for path in paths]

    assert "would not meet the policy" in ask(desk, review, "What if the score were 600?")["answer"]

    assert [desk.get(path) for path in paths] == before
    desk.cli("audit", "verify")


def test_the_case_file_tells_the_decision_without_naming_anyone(desk):
    review = desk.review(sample("A103", name="Ravi Menon"))
    assert "No underwriter has decided" in ask(desk, review, "Has it been decided?")["answer"]
    decision = {"outcome": "denied", "reason_codes": ["credit_score_below_minimum"], "note": "Told Ravi."}
    desk.api.post(f"/reviews/{review['id']}/decisions", json=decision).raise_for_status()

    answer = ask(desk, review, "What was the decision, and what are the reasons?")["answer"]

    assert "in force is denied" in answer
    assert "The credit score is 640" in answer
    assert "Ravi" not in answer


@pytest.mark.parametrize(
    ("role", "asking", "reading"), [("auditor", 403, 200), ("client", 403, 403), ("monitor", 403, 403)]
)
def test_auditors_may_only_read_questions_and_clients_may_not(desk, review, role, asking, reading):
    address, client = address_of(ask(desk, review, "What is missing?")), desk.as_role(role)
    every = address.rpartition("/")[0]

    assert client.post(every, json={"text": EXAMPLE}).status_code == asking
    for path in (every, address, f"{address}/steps", f"{address}/cost", f"{address}/events"):
        assert client.get(path).status_code == reading


def test_a_question_is_found_only_under_its_own_review(desk, review):
    question, other = ask(desk, review, "What is missing?"), desk.review()

    for part in ("", "/steps", "/cost", "/events"):
        refused = desk.api.get(f"/reviews/{other['id']}/questions/{question['id']}{part}")
        assert (refused.status_code, refused.json()["code"]) == (404, "question_not_found")
    for no_review in (fresh_id(), question["id"]):
        path = f"/reviews/{no_review}/questions"
        assert desk.api.get(path).json()["code"] == "review_not_found"
        assert desk.api.post(path, json={"text": EXAMPLE}).json()["code"] == "review_not_found"


@pytest.mark.parametrize("text", ["", " \n", "x" * 4001, "a\0b", 7, None])
def test_an_unusable_question_is_refused(desk, review, text):
    refused = desk.api.post(f"/reviews/{review['id']}/questions", json={"text": text})

    assert (refused.status_code, refused.json()["errors"][0]["pointer"]) == (422, "/text")


def test_a_repeated_request_asks_once_and_the_list_comes_in_pages(desk):
    review = desk.review()
    path, key = f"/reviews/{review['id']}/questions", {"Idempotency-Key": fresh_id()}

    first, again = (desk.api.post(path, json={"text": EXAMPLE}, headers=key).json() for _ in range(2))
    second = ask(desk, review, "What is missing?")

    assert first["id"] == again["id"]
    assert desk.api.post(path, json={"text": "Why?"}, headers=key).status_code == 422
    page = desk.get(path, limit=1)
    assert [item["id"] for item in page["items"]] == [first["id"]]
    assert desk.get(path, cursor=page["next_cursor"]) == {"items": [second], "next_cursor": None}


def test_a_review_takes_no_more_than_its_limit_of_questions_even_at_once(desk):
    path, client = f"/reviews/{desk.review()['id']}/questions", desk.api

    with ThreadPoolExecutor(6) as pool:
        tries = range(MAX_QUESTIONS_A_REVIEW + 5)
        answers = list(pool.map(lambda _: client.post(path, json={"text": "Hello"}), tries))

    refused = [(answer.status_code, answer.json()["code"]) for answer in answers if not answer.is_success]
    assert refused == [(409, "too_many_questions")] * 5


def test_a_what_if_runs_the_policy_version_that_the_review_used(desk):
    earlier, stricter = desk.review(FULL_RECORD), desk.folder / "stricter.yaml"
    stricter.write_text(packaged_text().replace("credit_score >= 750", "credit_score >= 800"))
    desk.cli("policy", "publish", stricter.name)
    try:
        later = desk.review(FULL_RECORD)
        assert "would meet the prime tier" in ask(desk, earlier, EXAMPLE)["answer"]
        assert "would not reach the prime tier" in ask(desk, later, EXAMPLE)["answer"]
    finally:
        stricter.write_text(packaged_text())
        desk.cli("policy", "publish", stricter.name)
