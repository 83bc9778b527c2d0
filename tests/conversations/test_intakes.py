"""The intake chat over HTTP, in rules mode."""

from concurrent.futures import ThreadPoolExecutor

from loandesk.domain.conversations.intakes import MAX_TURNS
from tests.support.browser import signed_in
from tests.support.desk import events, fresh_id, sample
from tests.support.intake_chat import HOME_FIELDS, HOME_LOAN, Chat

ONE_AT_A_TIME = (
    *("Asha Rao", "a home loan", "45 lakh", "20 years", "2 lakh a month", "5,000", "salaried", "Infosys"),
    *("6", "around 770-790", "60 lakh", "a flat"),
)


def refusal(response):
    return response.status_code, response.json()["code"]


def review_of(desk, chat):
    return desk.ended({"id": desk.get(chat.path)["review_id"]})


def test_twelve_answers_become_a_self_reported_applicant_and_a_review(desk):
    chat = Chat(desk)
    assert (len(chat.opened["missing"]), chat.opened["progress"]) == (12, 0)
    messages = [chat.say(text) for text in ONE_AT_A_TIME]

    assert [len(message["missing"]) for message in messages] == list(range(11, -1, -1))
    assert (messages[-1]["fields"], messages[-1]["progress"], messages[-1]["mode"]) == (
        HOME_FIELDS,
        1,
        "rules",
    )
    state = chat.state()
    assert [(turn["text"], turn["answer"]) for turn in state["transcript"]] == [
        (text, message["answer"]) for text, message in zip(ONE_AT_A_TIME, messages, strict=True)
    ]
    assert state["details"][-1]["text"] == "22%"  # (5,000 + 39,052 at 8.5%) of 200,000

    assert chat.submit().status_code == 202
    stored = desk.get(f"/applicants/{chat.applicant_id}")
    assert stored.items() >= (HOME_FIELDS | {"self_reported": True, "status": "reviewing"}).items()
    result = review_of(desk, chat)["result"]
    assert (result["tier"], result["facts"]["debt_to_income_ratio"]["source"]) == ("prime", "derived")


def test_submitting_with_fields_missing_names_them_and_stores_nothing(desk):
    chat = Chat(desk)
    chat.say("I need a personal loan of 5 lakh")
    refused = chat.submit()
    assert refusal(refused) == (409, "fields_missing")
    assert "annual_income" in refused.json()["detail"]
    assert "property" not in refused.json()["detail"]
    assert desk.api.get(f"/applicants/{chat.applicant_id}").status_code == 404


def test_submitting_many_times_at_once_makes_one_review(desk):
    chat = Chat(desk)
    chat.say(HOME_LOAN)
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: chat.submit().status_code, range(6))) == {202}
    [review] = desk.get("/reviews", applicant_id=chat.applicant_id)["items"]
    assert desk.api.post(f"{chat.path}/submit").headers["location"] == f"/reviews/{review['id']}"
    assert refusal(chat.send("make it 50 lakh")) == (409, "intake_submitted")


def test_answers_sent_without_waiting_count_in_their_order(desk):
    chat = Chat(desk)
    sent = [chat.send(text) for text in ONE_AT_A_TIME]
    assert [chat.ended(one) for one in sent][-1]["fields"] == HOME_FIELDS
    assert chat.state()["fields"] == HOME_FIELDS


def test_messages_sent_at_the_same_moment_lose_no_answer(desk):
    chat = Chat(desk)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(chat.say, HOME_LOAN.split(". ")))
    assert chat.state()["fields"] == HOME_FIELDS


def test_a_link_opens_its_own_chat_and_shows_nothing_else(desk):
    chat, other = Chat(desk), Chat(desk)
    message = chat.say(HOME_LOAN)
    submitted = chat.submit()
    review_id, address = review_of(desk, chat)["id"], f"{chat.path}/messages/{message['id']}"

    assert (message["cost"], message["audit_head"]) == (None, None)
    assert review_id not in f"{submitted.text}{submitted.headers}{chat.state()}"
    assert chat.client.get("/intakes/current").json() == chat.state()
    closed = [f"{address}/{part}" for part in ("steps", "cost", "events")]
    closed += ["/intakes", other.path, f"/reviews/{review_id}", f"/applicants/{chat.applicant_id}"]
    assert {chat.client.get(path).status_code for path in closed} == {403}
    closed = ["/intakes", f"{chat.path}/revoke", f"{other.path}/submit", f"{other.path}/messages"]
    assert {chat.client.post(path, json={"text": "hi"}).status_code for path in closed} == {403}
    assert other.client.get(f"{other.path}/messages/{message['id']}").status_code == 404


def test_staff_read_a_message_with_its_steps_cost_and_events(desk):
    chat = Chat(desk)
    address = chat.send("I earn 80k a year").headers["location"]
    assert list(events(desk.api, f"{address}/events"))[-1][2] == {"status": "completed"}
    [reader] = [step for step in desk.get(f"{address}/steps")["items"] if step["agent"] == "intake_reader"]
    assert reader["output"]["reading"]["values"] == {"annual_income": 80_000}
    assert desk.get(f"{address}/cost")["model_calls"] == desk.get(address)["cost"]["model_calls"] == 0


def test_a_revoked_or_expired_link_stops_working_and_a_key_can_finish(desk):
    revoked, expired = Chat(desk), Chat(desk)
    revoked.say(HOME_LOAN)
    assert desk.api.post(f"{revoked.path}/revoke").json()["revoked_at"]
    desk.sql("UPDATE intakes SET expires_at = created_at WHERE id = :id", id=expired.opened["id"])
    assert (revoked.submit().status_code, expired.send("hello").status_code) == (401, 401)
    assert desk.api.post(f"{revoked.path}/submit").json()["status"] == "submitted"


def test_a_repeated_request_gives_the_same_link_and_counts_a_message_once(desk):
    once = {"Idempotency-Key": fresh_id()}
    first, again = (desk.api.post("/intakes", headers=once) for _ in range(2))
    assert (first.status_code, first.json()) == (201, again.json())
    chat = Chat(desk, first.json())
    assert chat.send("Asha Rao", once).json()["id"] == chat.send("Asha Rao", once).json()["id"]
    assert refusal(chat.send("Asha Rau", once)) == (422, "idempotency_key_reused")
    assert len(chat.state()["transcript"]) == 1


def test_reopening_resumes_the_chat_and_submitting_keeps_the_rest_of_the_record(desk):
    first = Chat(desk)
    first.say(HOME_LOAN.replace("CIBIL is around 770-790. ", ""))
    first.say("I don't know")
    first.submit()
    review_of(desk, first)
    address = f"/applicants/{first.applicant_id}"
    private = {
        "notes": "Watch list: call the branch.",
        "attributes": {"risk_grade": 7},
        "customer_id": "C-77",
    }
    desk.api.put(address, json=desk.get(address) | private).raise_for_status()

    chat = Chat(desk, desk.api.post(f"{address}/reopen").json())
    state = chat.state()
    assert (state["missing"], state["fields"]["employer"]) == (["credit_score"], "Infosys")
    assert not any(word in str(state) for word in ("Watch list", "risk_grade", "C-77"))
    assert first.client.get(first.path).status_code == 401

    desk.api.put(address, json=desk.get(address) | {"employer": "Infosys Ltd"}).raise_for_status()
    chat.say("Please change the amount to 40 lakh")
    chat.submit().raise_for_status()
    changed = {"requested_amount": 4_000_000, "down_payment": 2_000_000, "employer": "Infosys Ltd"}
    assert desk.get(address).items() >= (private | changed).items()
    assert len(desk.get("/reviews", applicant_id=chat.applicant_id)["items"]) == 2


def test_a_decided_application_is_closed_to_the_chat_and_the_link_is_not_told_why(desk):
    applicant_id = fresh_id()
    desk.api.put(f"/applicants/{applicant_id}", json=sample())
    chat = Chat(desk, applicant_id=applicant_id)
    chat.say(HOME_LOAN)
    review = desk.review(applicant_id=applicant_id)
    opening = {"applicant_id": applicant_id}
    assert refusal(desk.api.post("/intakes", json=opening)) == (409, "applicant_in_review")
    desk.api.post(f"/reviews/{review['id']}/decisions", json={"outcome": "approved"}).raise_for_status()

    assert refusal(desk.api.post("/intakes", json=opening)) == (409, "applicant_decided")
    assert refusal(desk.api.post(f"{chat.path}/submit")) == (409, "applicant_decided")
    assert refusal(chat.submit()) == (409, "intake_closed")


def test_a_chat_has_a_limit_of_turns_and_can_still_be_submitted_at_it(desk):
    chat = Chat(desk)
    assert [chat.send(text).status_code for text in (" ", "x" * 4001, "a\0b")] == [422] * 3
    sent = [desk.api.post(f"{chat.path}/messages", json={"text": "hi"}) for _ in range(MAX_TURNS - 1)]
    chat.say(HOME_LOAN)
    assert refusal(chat.send("hello")) == (409, "too_many_turns")
    assert {chat.ended(one)["status"] for one in sent} == {"completed"}
    assert chat.submit().status_code == 202


def test_an_auditor_reads_intakes_in_the_console_without_the_link_or_the_buttons(desk):
    chat, auditor = Chat(desk), signed_in(desk, "auditor")
    chat.say("I need a home loan of 45 lakh")
    chat.say("I need a home loan of 45 lakh <b>soon</b>")

    listed, page = (
        auditor.get(f"/console{path}").raise_for_status().text for path in ("/intakes", chat.path)
    )

    assert f"/console{chat.path}" in listed
    assert "45 lakh &lt;b&gt;soon" in page
    assert "<dd>INR 45,00,000</dd>" in page
    controls = ("#token=", "Open an intake", "Revoke", "Submit application", "<textarea")
    assert [control for control in controls if control in listed + page] == []
    assert auditor.submit(f"/console{chat.path}/revoke").status_code == 403
