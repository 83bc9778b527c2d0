"""A check of the database notices a change to any column, in new rows and in those that the release wrote."""

from contextlib import contextmanager, nullcontext
from datetime import datetime, timedelta
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from sqlalchemy import Boolean, Double, Integer, select, text, update

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.review.review import NewReview
from loandesk.jobs.transaction import Transaction
from loandesk.runtime import open_services
from loandesk.settings import Settings
from loandesk.store import audit, tables
from loandesk.usecases import verification
from loandesk.usecases.applicants import save_many
from loandesk.usecases.erasure import erase_applicant
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.reviews import accept_review
from tests.support.coach_script import ask as ask_coach
from tests.support.desk import sample
from tests.support.intake_chat import Chat
from tests.support.processes import REPOSITORY
from tests.upgrade import probes
from tests.upgrade.installation import working
from tests.upgrade.releases import DATABASES, RELEASED, read

ADMIN = Caller("cli", "root (command line)", "admin")
DENIAL = {"outcome": "denied", "reason_codes": ["credit_score_below_minimum"], "note": "Too low."}
UNCHECKED = {
    "jobs": {
        "turn",
        "attempts",
        "fence",
        "writes",
        "lease_until",
        "due_at",
        "cancel_requested",
        "trace_context",
    },
    "model_calls": {"reserved_nano_usd"},
}
UNCHECKED_IF_OLD = {
    "jobs": {"lane"},
    "applicants": {"updated_at", "updated_by", "self_reported", "self_report", "assumed_currency"},
}
# Values that a forger would choose, since nonsense in these columns is easier to notice.
PLAUSIBLE = {
    "kind": ("coach", "question"),
    "status": ("failed", "cancelled"),
    "mode": ("degraded", "rules"),
    "audience": ("applicant", "staff"),
    "state": ("refused", "final"),
}


class Book(NamedTuple):
    services: object
    ids: SimpleNamespace


@pytest.fixture(scope="module", params=DATABASES)
def book(request, tmp_path_factory):
    """The release's database, upgraded and worked on. Nothing runs beside the tests."""
    kept = RELEASED / "f664d48" / request.param
    postgres = request.getfixturevalue("postgres") if request.param == "postgresql" else None
    with working(tmp_path_factory.mktemp("book"), postgres, kept / "database.sql") as desk:
        probes.finish_open_jobs(desk, read(kept / "held.json"))

        def decide(review, **decision):
            return (
                desk.api.post(f"/reviews/{review['id']}/decisions", json=decision).raise_for_status().json()
            )

        approved = desk.review(sample(branch="North", customer_id="C1"), "twice", reference="LOS-1")
        made = decide(approved, outcome="approved", note="Seen.", conditions=["Proof of insurance"])
        desk.api.post(
            f"/reviews/{approved['id']}/decisions/{made['id']}/conditions/1/clear"
        ).raise_for_status()
        desk.api.post("/applicants/twice/reopen").raise_for_status()
        denied = desk.review(sample(branch="North", customer_id="C1", credit_score=500), "twice")
        decide(denied, **DENIAL)
        decide(erased := desk.review(applicant_id="gone"), **DENIAL)
        desk.api.delete("/applicants/gone").raise_for_status()
        coach = ask_coach(Chat(desk).client)
        settings = Settings(data_dir=desk.settings["data_dir"], database_url=desk.settings["database_url"])
    with open_services(settings) as services:
        new = NewReview(applicant_id="waits", applicant=sample(), priority="batch")
        queued = accept_review(services, Requester(ADMIN), new)
        reviews = {"approved": approved, "denied": denied, "erased": erased, "coach": coach}
        yield Book(
            services,
            SimpleNamespace(queued=queued.id, **{name: each["id"] for name, each in reviews.items()}),
        )


@contextmanager
def unguarded(services):
    """What the database's owner can do. It is all rolled back."""
    with services.db.write() as conn, undone(conn):
        if services.db.is_sqlite:
            conn.execute(text("PRAGMA defer_foreign_keys = ON"))
            for name in conn.scalars(text("SELECT name FROM sqlite_master WHERE type = 'trigger'")).all():
                conn.execute(text(f"DROP TRIGGER {name}"))
        else:
            conn.execute(text("SET LOCAL session_replication_role = replica"))
        yield conn


@contextmanager
def undone(conn):
    conn.execute(text("SAVEPOINT before"))
    try:
        yield
    finally:
        conn.execute(text("ROLLBACK TO SAVEPOINT before"))
        conn.execute(text("RELEASE SAVEPOINT before"))


def within(conn):
    """Services whose every transaction is this one."""
    same = lambda: nullcontext(conn)  # noqa: E731
    return SimpleNamespace(db=SimpleNamespace(read=same, write=same, empty_the_log=lambda: True))


def faults(conn, head=None):
    return "\n".join(verification.verify_database(within(conn), head).faults)


def other_than(value, column):
    if isinstance(column.type, Boolean):
        return not value
    if isinstance(column.type, Integer | Double):
        return (value or 0) + 100
    if column.name.endswith("_at"):
        return (value or datetime.fromisoformat("2026-01-01T00:00Z")) + timedelta(minutes=1)
    return next(each for each in PLAUSIBLE.get(column.name, [f"{value or ''}1"]) if each != value)


def rows_of_a_job(job_id):
    return [
        (tables.jobs, tables.jobs.c.id == job_id),
        (tables.steps, tables.steps.c.job_id == job_id),
        (tables.model_calls, tables.model_calls.c.job_id == job_id),
        (tables.decisions, tables.decisions.c.review_id == job_id),
    ]


def rows_of_an_applicant(applicant_id):
    return [
        (tables.applicants, tables.applicants.c.id == applicant_id),
        (tables.history, tables.history.c.subject == applicant_id),
        (tables.cases, tables.cases.c.id == applicant_id),
        (tables.case_words, tables.case_words.c.applicant_id == applicant_id),
    ]


def unnoticed(conn, monkeypatch, rows, job_id=None, applicant_id=None):
    """Changes each column of each table's first row in turn. For speed, it reads one job and applicant."""
    monkeypatch.setattr(audit, "job_ids", lambda _, after, limit: [job_id] if job_id and not after else [])
    monkeypatch.setattr(
        audit, "applicant_ids", lambda _, after, limit: [applicant_id] if applicant_id and not after else []
    )
    assert faults(conn) == ""
    found = {}
    for table, which in rows:
        row = conn.execute(select(table).where(which).order_by(*table.primary_key)).first()
        for column in table.c if row else ():
            this_row = [key == row._mapping[key] for key in table.primary_key]
            with undone(conn):
                value = other_than(row._mapping[column], column)
                conn.execute(update(table).where(*this_row).values({column: value}))
                if not faults(conn):
                    found.setdefault(table.name, set()).add(column.name)
    return found


def old_job(conn, kind, applicant_id=None):
    jobs = tables.jobs.c
    query = select(jobs.id).where(jobs.kind == kind, jobs.applicant_id == applicant_id).order_by(jobs.id)
    return conn.scalars(query).first()


def test_a_change_to_any_column_of_a_new_or_erased_job_is_noticed(book, monkeypatch):
    ids = book.ids
    with unguarded(book.services) as conn:
        for job_id, applicant_id in (ids.approved, "twice"), (ids.erased, "gone"), (ids.coach, None):
            assert unnoticed(conn, monkeypatch, rows_of_a_job(job_id), job_id, applicant_id) == UNCHECKED
        found = unnoticed(conn, monkeypatch, rows_of_a_job(ids.queued)[:1], ids.queued, "waits")
        assert found == {"jobs": UNCHECKED["jobs"]}


def test_a_change_to_any_column_of_a_job_that_the_release_stored_is_noticed(book, monkeypatch):
    expected = UNCHECKED["jobs"] | UNCHECKED_IF_OLD["jobs"]
    with unguarded(book.services) as conn:
        review = old_job(conn, "review", "model-panel")
        found = unnoticed(conn, monkeypatch, rows_of_a_job(review), review, "model-panel")
        assert found == UNCHECKED | {"jobs": expected}
        for kind in ("question", "intake_message", "coach"):
            job_id = old_job(conn, kind)
            assert unnoticed(conn, monkeypatch, rows_of_a_job(job_id)[:1], job_id) == {"jobs": expected}, kind


def test_a_change_to_any_column_of_an_applicant_or_the_access_log_is_noticed(book, monkeypatch):
    with unguarded(book.services) as conn:
        for applicant_id, expected in (
            ("twice", {}),
            ("gone", {}),
            ("rules-panel", {"applicants": UNCHECKED_IF_OLD["applicants"]}),
        ):
            rows = rows_of_an_applicant(applicant_id)
            assert unnoticed(conn, monkeypatch, rows, applicant_id=applicant_id) == expected, applicant_id
        assert unnoticed(conn, monkeypatch, rows_of_an_applicant("/access")) == {}


def test_the_manual_lists_every_column_that_is_not_checked():
    manual = (REPOSITORY / "docs/operator/audit.md").read_text()

    for columns in (*UNCHECKED.values(), *UNCHECKED_IF_OLD.values()):
        assert [name for name in columns if f"`{name}`" not in manual] == []


FORGERIES = {
    "UPDATE applicants SET status = 'approved', latest_review_id = :approved WHERE id = 'twice'": (
        "twice: its status"
    ),
    "UPDATE applicants SET status = 'approved', latest_review_id = :approved WHERE id = 'rules-panel'": (
        "rules-panel: its status"
    ),
    "UPDATE applicants SET status = 'intake' WHERE id = 'rules-panel'": "rules-panel: its status",
    "UPDATE applicants SET record = replace(record, 'unt\":', 'unt\":' || '9') WHERE id = 'imported'": (
        "imported: its record is not"
    ),
    "UPDATE jobs SET to_decide = true WHERE id = :denied": "`to_decide` of its review",
    "UPDATE steps SET salt = '', content = '' WHERE job_id = :denied AND seq = 2": "emptied by no erasure",
    "UPDATE history SET salt = '', content = '' WHERE subject = 'twice' AND seq = 2": "emptied by no erasure",
    "DELETE FROM applicants WHERE id = 'imported'": "applicant imported is gone",
    "DELETE FROM cases WHERE id = 'imported'": "imported: it is missing from the queue",
    "DELETE FROM history WHERE subject = 'gone'": "no applicant's erasure lists it",
}
OF_ANY_SHAPE = {
    "sqlite": [
        "UPDATE jobs SET created_at = 'soon' WHERE id = :denied",
        "UPDATE jobs SET outcome = CAST(x'ff' AS TEXT) WHERE id = :denied",
        "UPDATE jobs SET id = CAST(x'ff' AS TEXT) WHERE id = :denied",
        "UPDATE jobs SET policy_version = 'one', caller_id = x'00' WHERE id = :denied",
        "UPDATE jobs SET to_decide = 2 WHERE id = :queued",
        "UPDATE applicants SET id = x'00', created_at = 7 WHERE id = 'twice'",
        "UPDATE history SET seq = 'last' WHERE subject = '/access'",
        "UPDATE policies SET text = x'00'",
    ],
    "postgresql": [
        "UPDATE model_calls SET started_at = 'infinity' WHERE job_id = :denied",
        "UPDATE applicants SET created_at = '0001-01-01 BC' WHERE id = 'twice'",
        "UPDATE applicants SET standing = '[]', history_count = NULL WHERE id = 'twice'",
        "UPDATE steps SET content = CAST(repeat('[', 100000) AS bytea) WHERE job_id = :erased",
        "UPDATE steps SET content = substring(content FOR 9) WHERE job_id = :denied",
        "UPDATE steps SET content = content || '!' WHERE job_id = :denied",
    ],
}


def test_each_forgery_is_named_and_no_value_crashes_the_check(book):
    with unguarded(book.services) as conn:
        assert faults(conn) == ""
        odd = dict.fromkeys(OF_ANY_SHAPE[conn.dialect.name], " ")
        for statement, cause in (FORGERIES | odd).items():
            with undone(conn):
                assert conn.execute(text(statement), vars(book.ids)).rowcount
                assert cause in faults(conn), statement


def test_neither_an_honest_edit_nor_an_erasure_hides_an_earlier_forgery(book):
    with unguarded(book.services) as conn:
        conn.execute(text("UPDATE applicants SET status = 'intake' WHERE id = 'twice'"))
        conn.execute(text("UPDATE model_calls SET nano_usd = 0 WHERE job_id = :denied"), vars(book.ids))

        save_many(Transaction(book.services, conn), ADMIN, {"twice": Applicant(**sample())})
        assert "twice: it was changed outside Loandesk before entry" in faults(conn)

        erase_applicant(within(conn), ADMIN, "twice")
        found = faults(conn)
        assert "twice: it was damaged before it was erased: it was changed outside" in found
        assert f"{book.ids.denied}: it was damaged before it was erased: call 1 in the ledger" in found


def test_a_hash_of_any_history_serves_as_a_head_and_shows_that_its_end_was_cut_off(book):
    with unguarded(book.services) as conn:
        history = tables.history.c
        own, saved = (
            conn.scalar(select(history.hash).where(history.subject == each)) for each in ("twice", "/access")
        )
        assert [faults(conn, own), faults(conn, saved)] == ["", ""]

        conn.execute(text("DELETE FROM history WHERE subject = '/access'"))
        assert "the given head is in no chain" in faults(conn, saved)


def test_what_the_release_stored_can_be_erased(book):
    with unguarded(book.services) as conn:
        for applicant_id in ("model-panel", "model", "failed", "imported"):
            erase_applicant(within(conn), ADMIN, applicant_id)

        assert faults(conn) == ""
