"""Erasing a person leaves nothing of theirs in any table. The chains, the cost and the counts stay right."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from loandesk.domain.audit.bundle import verify_bundle
from loandesk.store import tables
from tests.support.browser import signed_in
from tests.support.coach_script import DRAFT, coaching
from tests.support.coach_script import ask as ask_coach
from tests.support.desk import WAIT, fresh_id, sample
from tests.support.document_script import add, slip
from tests.support.intake_chat import Chat
from tests.support.processes import wait_until
from tests.support.questions_script import ask
from tests.support.review_script import POLICY, except_for, sensible
from tests.upgrade.installation import every_agent

MARK = "zqxmark"


def echoing(asked):
    """Every reply holds the mark, whether or not its agent accepts it."""
    answer = coaching(draft=f"Saving helps, {MARK}.")(asked) if asked.shape == DRAFT else every_agent(asked)
    prose = {"analysis", "justification", "rationale", "financial_summary", "subject"} & answer.keys()
    return answer | ({name: f"{answer[name]} About {MARK}." for name in prose} or {"aside": MARK})


def marked_columns(desk, mark=MARK):
    return {
        f"{table.name}.{name}"
        for table in tables.SQLModel.metadata.sorted_tables
        for row in desk.sql(f"SELECT * FROM {table.name}")
        for name, value in row._asdict().items()
        if mark in str(bytes(value) if isinstance(value, memoryview) else value).lower()
    }


def marked_files(desk):
    return [path.name for path in desk.folder.glob("data/*") if MARK.encode() in path.read_bytes().lower()]


def gauges(desk):
    families = text_string_to_metric_families(desk.api.get("/metrics").text)
    wanted = (
        "loandesk_applicants",
        "loandesk_awaiting",
        "loandesk_model",
        "loandesk_reviews",
        "loandesk_queue",
    )
    samples = [each for family in families for each in family.samples if each.name.startswith(wanted)]
    return {(each.name, *each.labels.values()): each.value for each in samples}


@pytest.fixture(scope="module")
def erased(model_desk, shared_model):
    """One person with the mark in every place that takes text, and a chat that was never submitted."""
    desk, api, id_ = model_desk, model_desk.api, fresh_id()
    shared_model.script = echoing

    def post(path, **body):
        once = {"Idempotency-Key": fresh_id(MARK)}
        replays.append(lambda: api.post(path, json=body, headers=once))
        return api.post(path, json=body, headers=once | WAIT).raise_for_status().json()

    replays = []
    texts = {name: f"{name} {MARK}" for name in ("name", "employer", "notes", "branch", "customer_id")}
    record = sample(**texts, co_borrowers=[{"name": f"Co {MARK}"}], attributes={"pet": MARK})
    api.put(f"/applicants/{id_}", json=record | {"branch": MARK, "loan_type": MARK}).raise_for_status()
    first = post("/reviews", applicant_id=id_, applicant=record, reference=MARK)
    decisions = f"/reviews/{first['id']}/decisions"
    made = post(decisions, outcome="approved", note=MARK, conditions=[MARK], terms={"amount": 1234})
    post(f"{decisions}/{made['id']}/conditions/1/clear", note=MARK)
    replays.pop()
    question = post(f"/reviews/{first['id']}/questions", text=f"Why, {MARK}?")
    followed_up = desk.get(f"/reviews/{first['id']}/audit")
    api.put(f"/applicants/{id_}/legal-hold", json={"reason": MARK}).raise_for_status()
    held = api.delete(f"/applicants/{id_}")
    api.delete(f"/applicants/{id_}/legal-hold").raise_for_status()
    chat = Chat(desk, post(f"/applicants/{id_}/reopen", question=f"What is {MARK}?", reason=MARK))
    only_chat = Chat(desk)
    chat.edit(explanation=f"It is {MARK}.", stable_income_years=3).raise_for_status()
    for each in (chat, only_chat):
        each.say(f"Well now, {MARK} is what they call me")
        each.edit(employer=f"Other {MARK}").raise_for_status()
        add(each.client, each.applicant_id, slip(below=MARK) + MARK.encode(), f"{MARK}.pdf")
        coach = ask_coach(each.client, f"How do I save, {MARK}?")
    assert (submitted := chat.submit()).is_success, submitted.text
    second = desk.ended({"id": desk.get(f"/applicants/{id_}")["latest_review_id"]})
    shared_model.script = sensible
    bystander = desk.review()
    before = SimpleNamespace(
        columns=marked_columns(desk), files=marked_files(desk), costs=desk.get("/costs"), gauges=gauges(desk)
    )

    statuses = [api.delete(f"/applicants/{each}").status_code for each in (id_, only_chat.applicant_id, id_)]

    assert statuses == [204] * 3
    after = SimpleNamespace(costs=desk.get("/costs"), gauges=gauges(desk))
    return SimpleNamespace(**locals())


def test_nothing_of_the_person_is_left_in_any_column_or_in_the_files(erased, layout):
    assert erased.before.columns >= {
        *("applicants.record", "applicants.self_report", "applicants.customer_id", "history.content"),
        *("cases.words", "case_words.word", "counters.label", "steps.content", "model_calls.reply"),
        *("jobs.outcome", "jobs.reference", "jobs.branch", "decisions.decision", "decisions.follow_ups"),
        *("intakes.answers", "intakes.edits", "idempotency_keys.key", "documents.name", "documents.content"),
    }
    assert bool(erased.before.files) == (layout == "embedded")
    assert (marked_columns(erased.desk), marked_files(erased.desk)) == (set(), [])
    assert MARK not in erased.desk.logs()


def test_the_chains_and_old_heads_still_verify_and_say_who_erased(erased):
    desk, first = erased.desk, erased.first
    bundle = desk.get(f"/reviews/{first['id']}/audit")
    (desk.folder / "bundle.json").write_text(json.dumps(bundle))

    ran = desk.cli("audit", "verify", "bundle.json", "--head", erased.followed_up["head"])

    assert "admin-key erased its content at" in ran.stdout
    assert (bundle["format"], bundle["applicant"], bundle["audit_head"]) == (2, None, first["audit_head"])
    assert desk.cli("audit", "verify", "--head", erased.question["audit_head"]).stdout.startswith("OK")
    last = desk.get(f"/applicants/{erased.id_}/history")["items"][-1]
    assert (last["kind"], last["by"], len(last["details"]["jobs"])) == ("erased", "admin-key", 6)
    logged = [each["details"]["applicant_id"] for each in desk.get("/audit/log", action="erased")["items"]]
    assert logged[-2:] == [erased.only_chat.applicant_id, erased.id_]


def test_a_bundle_with_a_follow_up_is_format_2_and_lists_it_apart_from_the_decisions(erased):
    bundle = verify_bundle(erased.followed_up)

    assert (bundle["format"], [each["id"] for each in bundle["decisions"]]) == (2, [erased.made["id"]])
    assert [each["event"] for each in bundle["follow_ups"]] == ["condition_cleared"]
    assert erased.desk.get(f"/reviews/{erased.bystander['id']}/audit")["format"] == 1


def test_the_cost_the_outcome_and_the_counts_stay_right(erased):
    desk, path = erased.desk, f"/reviews/{erased.first['id']}"
    review, [decision] = desk.get(path), desk.get(f"{path}/decisions")["items"]

    assert (review["result"], review["reference"], review["cost"]) == (None, None, erased.first["cost"])
    assert desk.get(f"{path}/cost")["usd"] == review["cost"]["usd"] != "0"
    assert erased.after.costs == erased.before.costs
    assert [step["erased"] for step in desk.steps(review)][-2:] == [True, False]
    for name in ("id", "outcome", "state", "decided_by", "decided_at"):
        assert decision[name] == erased.made[name]
    assert (decision["terms"], decision["conditions"], decision["note"]) == (None, [], "")
    changes = {name: value - erased.before.gauges[name] for name, value in erased.after.gauges.items()}
    assert {name: change for name, change in changes.items() if change} == {
        ("loandesk_awaiting_decision",): -1,
        ("loandesk_applicants", "reviewing"): -1,
        ("loandesk_applicants", "erased"): 2,
    }
    assert desk.get(f"/reviews/{erased.bystander['id']}") == erased.bystander


def test_every_list_and_page_still_answers(erased):
    desk, review = erased.desk, f"/reviews/{erased.first['id']}"
    lists = [
        "/reviews",
        "/applicants",
        "/applicants?status=erased",
        "/intakes",
        "/coach/questions",
        "/exports/results",
    ]
    gone = [f"/applicants/{erased.id_}", f"{review}/questions", f"{review}/events", erased.chat.path]
    gone += [f"/coach/questions/{erased.coach['id']}"]

    assert [desk.api.get(path).status_code for path in lists] == [200] * len(lists)
    assert [desk.api.get(path).status_code for path in gone] == [404] * len(gone)
    with closing(signed_in(desk, "admin")) as visitor:
        for path in ("", "/intakes", "/coach", "/access-log", review, *gone, f"{gone[0]}/edit"):
            page = visitor.get(f"/console{path}")
            assert (page.status_code in (200, 404), MARK in page.text) == (True, False), path


def test_nothing_can_be_stored_for_the_person_afterwards(erased):
    api = erased.desk.api
    answers = [replay() for replay in erased.replays]
    for id_ in (erased.id_, erased.only_chat.applicant_id):
        answers += [api.put(f"/applicants/{id_}", json=erased.record)]
        answers += [api.post("/intakes", json={"applicant_id": id_})]
    row = f"applicant_id,name,loan_type,requested_amount\n{erased.id_},{MARK},home,5\n"

    assert {answer.json()["code"] for answer in answers} == {"applicant_erased"}
    assert api.post("/applicants/imports", files={"file": ("a.csv", row)}).json()["rejected_count"] == 1
    assert erased.only_chat.send(MARK).status_code == 401
    assert api.post(f"{erased.only_chat.path}/messages", json={"text": MARK}).status_code == 404
    assert marked_columns(erased.desk) == set()


def test_only_an_admin_erases_and_never_under_a_legal_hold(erased):
    desk = erased.desk

    assert (erased.held.status_code, erased.held.json()["code"]) == (409, "legal_hold")
    assert (
        desk.as_role("underwriter").delete(f"/applicants/{erased.bystander['applicant_id']}").status_code
        == 403
    )
    assert desk.api.delete("/applicants/nobody").json()["code"] == "applicant_not_found"


def test_nothing_is_erased_while_a_worker_holds_a_job(model_desk, model):
    answered = threading.Event()
    model.script = except_for(POLICY, lambda asked: answered.wait(60) and sensible(asked))
    review = model_desk.submit()
    path = f"/applicants/{review['applicant_id']}"
    wait_until(lambda: any(asked.shape == POLICY for asked in model.requests), "the held call")

    refused = model_desk.api.delete(path)
    assert (refused.status_code, refused.json()["code"]) == (409, "job_running")
    assert model_desk.get(path)["notes"] == sample()["notes"]
    answered.set()

    assert model_desk.ended(review)["status"] == "cancelled"
    assert model_desk.api.delete(path).status_code == 204


def test_nothing_slips_in_while_it_is_erased_and_a_check_beside_it_raises_no_alarm(model_desk, model):
    desk, api, mark = model_desk, model_desk.api, "zqxrace"
    model.script = every_agent
    review, chat = desk.review(), Chat(desk)
    chat.edit(name=mark).raise_for_status()
    said = {"text": f"Why, {mark}?"}
    attempts = [
        lambda: api.post(f"/reviews/{review['id']}/questions", json=said),
        lambda: api.put(f"/applicants/{review['applicant_id']}", json=sample(name=fresh_id(mark))),
        lambda: chat.client.post("/coach/questions", json=said),
        lambda: api.post(f"{chat.path}/messages", json=said),
        lambda: api.post("/intakes", json={"applicant_id": chat.applicant_id}),
    ]

    def erase(id_):
        wait_until(lambda: api.delete(f"/applicants/{id_}").status_code != 409, "the erasure")

    with ThreadPoolExecutor(8) as pool:
        checked = pool.submit(desk.cli, "audit", "verify")
        tried = [pool.submit(attempt) for attempt in attempts * 2]
        erasures = [pool.submit(erase, id_) for id_ in (review["applicant_id"], chat.applicant_id)]
        tried += [pool.submit(attempt) for attempt in attempts * 3]

    assert max(each.result().status_code for each in tried) < 500
    assert [each.result() for each in erasures] == [None, None]
    assert (marked_columns(desk, mark), checked.result().stdout[:2]) == (set(), "OK")


def test_the_console_erases_only_once_the_id_has_been_typed(model_desk, model):
    review = model_desk.review()
    ask(model_desk, review, "Why?")
    id_ = review["applicant_id"]
    path = f"/console/applicants/{id_}/erase"
    with closing(signed_in(model_desk, "admin")) as visitor:
        refused = visitor.submit(path, typed_id="another")
        assert (refused.status_code, "1 review and 1 case question" in refused.text) == (422, True)
        assert model_desk.api.get(f"/applicants/{id_}").status_code == 200

        assert f"{id_} has been erased" in visitor.submit(path, typed_id=f" {id_} ").text
    assert model_desk.api.get(f"/applicants/{id_}").json()["code"] == "applicant_erased"
