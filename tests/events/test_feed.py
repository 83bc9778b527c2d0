"""The feed says what happened, skips nothing, and holds no personal data."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest
import yaml

from loandesk.domain.events import PolicyPublished
from loandesk.domain.feed import EVENT_TYPES
from loandesk.domain.values import now
from loandesk.jobs.transaction import transaction
from loandesk.runtime import open_services
from loandesk.settings import Settings
from loandesk.store import feed
from loandesk.store.events import record_events
from loandesk.usecases.events import list_events
from tests.support.browser import signed_in
from tests.support.closing import LOW_SCORE, POLICY, car, decide, key_named
from tests.support.desk import fresh_id
from tests.support.processes import REPOSITORY
from tests.support.receiver import feed_after

PERSONAL = {"name": "Quillon Example", "notes": "Keeps alpacas.", "branch": "Harbourside"}
YAML = {"Content-Type": "application/yaml"}


@pytest.fixture
def services(postgres):
    with open_services(Settings(database_url=postgres.new_database()), migrate=True) as opened:
        yield opened


def publish(conn, *versions):
    record_events(conn, [PolicyPublished(version, now()) for version in versions])


def versions_in(page):
    return [event.data.policy_version for event in page.items]


def test_an_event_that_commits_late_is_not_skipped(services):
    with services.db.write() as slow:
        publish(slow, 1)
        with services.db.write() as quick:
            publish(quick, 2)
        first = list_events(services, None, 50)
    second = list_events(services, first.next_cursor, 50)

    assert (versions_in(first), versions_in(second)) == ([2], [1])
    assert versions_in(list_events(services, None, 50)) == [2, 1]


def test_readers_at_once_all_see_one_order_while_writers_commit_in_any(services):
    writers, each, written = 4, 40, threading.Event()

    def write(writer):
        for number in range(each):
            with services.db.write() as conn:
                publish(conn, writer * 1000 + number)
                conn.exec_driver_sql(f"SELECT pg_sleep({number * writer % 5 / 1000})")

    def read():
        seen, cursor = [], None
        while True:
            was_written, page = written.is_set(), list_events(services, cursor, 7)
            seen, cursor = seen + versions_in(page), page.next_cursor
            if was_written and not page.items:
                return seen

    with ThreadPoolExecutor(writers + 3) as pool:
        readers = [pool.submit(read) for _ in range(3)]
        try:
            list(pool.map(write, range(writers)))
        finally:
            written.set()
    first, *others = [reader.result() for reader in readers]

    assert others == [first, first]
    for writer in range(writers):
        assert [n % 1000 for n in first if n // 1000 == writer] == list(range(each))


def test_a_backlog_larger_than_a_batch_has_no_empty_page_before_its_end(services):
    versions = list(range(2 * feed.PLACED_AT_ONCE + 1))
    with services.db.write() as conn:
        publish(conn, *versions)
    seen, cursor = [], None

    while (page := list_events(services, cursor, 500)).items:
        seen, cursor = seen + versions_in(page), page.next_cursor

    assert seen == versions
    assert page.next_cursor == cursor


def test_what_is_rolled_back_gives_no_event(services):
    def fail_at_the_commit():
        with transaction(services) as tx:
            tx.conn.exec_driver_sql("CREATE TABLE once AS SELECT 1 AS n")
            tx.conn.exec_driver_sql("ALTER TABLE once ADD UNIQUE (n) DEFERRABLE INITIALLY DEFERRED")
            tx.conn.exec_driver_sql("INSERT INTO once VALUES (1)")
            tx.happened(PolicyPublished(1, now()))

    with pytest.raises(Exception, match="duplicate key"):
        fail_at_the_commit()

    page = list_events(services, None, 50)
    assert (page.items, page.next_cursor) == ([], "start")
    assert list_events(services, "start", 50) == page


def test_a_cursor_that_the_database_never_gave_is_refused_and_not_passed_over(desk):
    answer = desk.api.get("/events", params={"cursor": "f" * 32})

    assert (answer.status_code, answer.json()["code"]) == (422, "unknown_cursor")


def test_a_misspelt_parameter_is_named(desk):
    assert desk.get("/events", after="x")["ignored_parameters"] == ["after"]


def test_each_thing_that_happens_to_a_file_is_told_once_in_order_and_with_no_personal_data(desk):
    api, second = desk.api, desk.client(key_named(desk, "second"))
    _, cursor = feed_after(desk)
    for _ in range(2):  # the second changes nothing
        version = api.post("/policies", content=POLICY, headers=YAML).raise_for_status().json()["version"]
    large = car(requested_amount=600_000, property_value=900_000, **PERSONAL)
    review = desk.review(large, reference="Quillon's car")
    address, applicant = f"/reviews/{review['id']}", f"/applicants/{review['applicant_id']}"

    def approve(agree, **fields):
        made = decide(api, review, "approved", note="Knows Quillon.", **fields).raise_for_status().json()
        second.post(
            f"{address}/decisions/{made['id']}/second-approval", json={"agree": agree}
        ).raise_for_status()
        return made

    approve(False)
    approval = approve(True, conditions=["Sell the alpacas"])
    condition = approval["conditions"][0]["id"]
    api.post(f"{address}/decisions/{approval['id']}/conditions/{condition}/clear", json={}).raise_for_status()
    api.post(f"{applicant}/reopen", json={"reason": "Quillon rang."}).raise_for_status()
    assert desk.get(f"/decisions/{approval['id']}")["in_force"] is False
    again = desk.review(car(**PERSONAL), review["applicant_id"])
    offer = {"terms": {"amount": 10_000}, "reason_codes": LOW_SCORE, "note": "Too much for Quillon."}
    for _ in range(2):
        offered = decide(api, again, "counteroffered", {"Idempotency-Key": again["id"]}, **offer).json()
    api.post(f"/reviews/{again['id']}/notice/sent", json={"method": "mail"}).raise_for_status()
    api.post(f"/reviews/{again['id']}/decisions/{offered['id']}/unanswered", json={}).raise_for_status()
    api.post(f"{applicant}/withdraw", json={"reason": "Quillon walks."}).raise_for_status()
    api.delete(applicant).raise_for_status()

    (published, *told), _ = feed_after(desk, cursor)

    assert (published["type"], published["data"]) == ("policy.published", {"policy_version": version})
    assert [
        (each["type"], each["data"]["applicant_status"], each["data"]["applicant_stage"]) for each in told
    ] == [
        ("review.completed", "reviewing", "to_decide"),
        ("decision.awaiting_approval", "reviewing", "second_approval"),
        ("decision.refused", "reviewing", "to_decide"),
        ("decision.awaiting_approval", "reviewing", "second_approval"),
        ("decision.recorded", "approved", "conditions"),
        ("decision.condition_cleared", "approved", "closed"),
        ("applicant.reopened", "intake", "intake"),
        ("applicant.edited", "intake", "intake"),
        ("review.completed", "reviewing", "to_decide"),
        ("decision.recorded", "counteroffered", "notice_due"),
        ("decision.notice_sent", "counteroffered", "with_applicant"),
        ("decision.unanswered", "counteroffered", "closed"),
        ("applicant.withdrawn", "withdrawn", "closed"),
        ("applicant.erased", "erased", "erased"),
    ]
    assert told[4]["data"] == {
        "applicant_id": review["applicant_id"],
        "applicant_status": "approved",
        "applicant_stage": "conditions",
        "sequence": 7,
        "review_id": review["id"],
        "decision_id": approval["id"],
        "outcome": "approved",
    }
    assert all(one["data"]["sequence"] < later["data"]["sequence"] for one, later in pairwise(told))
    assert told[0]["timestamp"] == review["finished_at"]
    stored = json.dumps([list(map(str, row)) for row in desk.sql("SELECT * FROM events")])
    assert [word for word in ("Quillon", "alpacas", "Harbourside", "needs_review") if word in stored] == []


def test_a_new_document_and_an_undone_import_are_told(desk):
    _, cursor = feed_after(desk)
    applicant_id, csv = fresh_id(), {"Content-Type": "text/csv"}
    rows = f"id,loan_type,amount\n{applicant_id},home,1000\n"
    imported = desk.api.post("/applicants/imports", content=rows, headers=csv).raise_for_status().json()
    with closing(signed_in(desk, "admin")) as visitor:
        visitor.submit(f"/console/import/{imported['import_id']}/undo").raise_for_status()
    desk.api.put(f"/applicants/{applicant_id}", json=car()).raise_for_status()
    added = desk.api.post(
        f"/applicants/{applicant_id}/documents", files={"file": ("Quillon.txt", b"A letter.")}
    )

    told, _ = feed_after(desk, cursor)

    assert [each["type"] for each in told] == [
        "applicant.removed",
        "applicant.stored_again",
        "document.added",
    ]
    assert told[2]["data"]["document_id"] == added.json()["id"]
    assert "Quillon" not in json.dumps(told)


def test_a_review_that_ends_without_a_result_is_told(new_desk, model):
    let_go, script = threading.Event(), model.script
    model.script = lambda asked: let_go.wait() and script(asked)
    desk = new_desk(model=model, recursion_limit=4)
    cancelled = desk.submit()
    desk.api.post(f"/reviews/{cancelled['id']}/cancel").raise_for_status()
    let_go.set()
    desk.ended(cancelled)
    failed = desk.review()

    told, _ = feed_after(desk)

    assert [(each["type"], each["data"]["review_id"], each["data"]["status"]) for each in told] == [
        ("review.cancelled", cancelled["id"], "cancelled"),
        ("review.failed", failed["id"], "failed"),
    ]


def test_the_manual_and_the_description_have_every_type():
    page = (REPOSITORY / "docs/integrator/events.md").read_text()
    described = yaml.load((REPOSITORY / "openapi.yaml").read_text(), yaml.CSafeLoader)["webhooks"]

    assert [name for name in EVENT_TYPES if f"`{name}`" not in page] == []
    assert described.keys() == {*EVENT_TYPES, "webhook.test"}
