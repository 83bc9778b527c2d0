"""Stores one batch of an import with its reviews, or foresees what that would do."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.ids import new_id
from loandesk.importing.applicants import Row
from loandesk.jobs.adding import add_jobs, room_in_queue
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import applicants, imports, policies
from loandesk.store.imports import ApplicantState
from loandesk.usecases.applicants import Saved, save_many, without_default_date
from loandesk.usecases.reviews import ReviewToAdd, prepare_reviews


class Batch(NamedTuple):
    saved: Mapping[str, Saved]
    reviews_due: int = 0
    reviews_queued: int = 0  # fewer than are due when the queue is full


def store_batch(services: Services, caller: Caller, rows: Mapping[str, Row], review: bool) -> Batch:
    due: list[str] = []
    to_add: list[ReviewToAdd] = []
    with transaction(services) as tx:
        records = _records(tx.conn, rows, _states(tx.conn, rows))
        saved = save_many(tx, caller, records)  # which locks them all
        if review:
            states = _states(tx.conn, rows)
            due = [id_ for id_ in records if _needs_review(states[id_], states[id_].record_hash)]
            chosen = due[: room_in_queue(tx.conn, services.settings, REVIEW, "batch")]
            locked = applicants.lock(tx.conn, chosen)
            to_add = [ReviewToAdd(new_id(), locked[id_]) for id_ in chosen]
        if to_add:
            add_jobs(tx, caller, REVIEW, prepare_reviews(tx, caller, to_add), "batch")
    return Batch(saved, len(due), len(to_add))


def foresee_batch(services: Services, rows: Mapping[str, Row], review: bool, reviews_foreseen: int) -> Batch:
    with services.db.read() as conn:
        states = _states(conn, rows)
        records = _records(conn, rows, states)
        room = max(room_in_queue(conn, services.settings, REVIEW, "batch") - reviews_foreseen, 0)
    saved: dict[str, Saved] = dict.fromkeys(records, "created")
    due = len(records) - len(states)
    for id_, state in states.items():
        record_hash = _hash(id_, records[id_])
        changed: Saved = "decided" if state.status in DECIDED else "updated"
        saved[id_] = "unchanged" if record_hash == state.record_hash else changed
        due += _needs_review(state, record_hash)
    return Batch(saved, due, min(due, room)) if review else Batch(saved)


def _records(
    conn: Connection, rows: Mapping[str, Row], states: Mapping[str, ApplicantState]
) -> dict[str, Applicant]:
    """A row that says nothing against the stored record is given as that record, so that it is unchanged."""
    records = {id_: row.applicant for id_, row in rows.items()}
    for id_, state in states.items():
        applicant, as_first_read = records[id_], rows[id_].as_first_read
        if applicant.application_date and _hash(id_, applicant) != state.record_hash:
            stored = applicants.get(conn, id_)
            applicant = records[id_] = without_default_date(applicant, stored) if stored else applicant
        # It can't gain the columns that weren't read when it was imported, and that is no fault of the file.
        if state.status in DECIDED and as_first_read and _hash(id_, as_first_read()) == state.record_hash:
            records[id_] = as_first_read()
        elif applicant.currency:
            # An export names the currency that was assumed for a record that has none.
            bare = applicant.model_copy(update={"currency": None})
            stored = applicants.get(conn, id_) if _hash(id_, bare) == state.record_hash else None
            if stored and stored.assumed_currency == applicant.currency:
                records[id_] = bare
    return records


def _hash(applicant_id: str, applicant: Applicant) -> str:
    return str(applicants.record_columns(applicant_id, applicant)["record_hash"])


def _states(conn: Connection, rows: Mapping[str, Row]) -> dict[str, ApplicantState]:
    return imports.states(conn, rows.keys(), policies.active(conn).version)


def _needs_review(state: ApplicantState, record_hash: str) -> bool:
    return state.status not in DECIDED and state.reviewed_hash != record_hash
