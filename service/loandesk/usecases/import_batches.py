"""Stores one batch of an import with its reviews, or foresees what that would do."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import DECIDED, Applicant
from loandesk.domain.ids import new_id
from loandesk.jobs.adding import add_jobs, room_in_queue
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import applicants, imports, policies
from loandesk.store.imports import ApplicantState
from loandesk.usecases.applicants import Saved, save_many
from loandesk.usecases.reviews import ReviewToAdd, prepare_reviews


class Batch(NamedTuple):
    saved: Mapping[str, Saved]
    reviews_due: int = 0
    reviews_queued: int = 0  # fewer than are due when the queue is full


def store_batch(services: Services, caller: Caller, records: Mapping[str, Applicant], review: bool) -> Batch:
    due: list[str] = []
    to_add: list[ReviewToAdd] = []
    with transaction(services) as tx:
        saved = save_many(tx, caller, records)  # which locks them all
        if review:
            states = _states(tx.conn, records)
            due = [id_ for id_ in records if _needs_review(states[id_], states[id_].record_hash)]
            chosen = due[: room_in_queue(tx.conn, services.settings, REVIEW, "batch")]
            locked = applicants.lock(tx.conn, chosen)
            to_add = [ReviewToAdd(new_id(), locked[id_]) for id_ in chosen]
        if to_add:
            add_jobs(tx, caller, REVIEW, prepare_reviews(tx, to_add), "batch")
    return Batch(saved, len(due), len(to_add))


def foresee_batch(
    services: Services, records: Mapping[str, Applicant], review: bool, reviews_foreseen: int
) -> Batch:
    with services.db.read() as conn:
        states = _states(conn, records)
        room = max(room_in_queue(conn, services.settings, REVIEW, "batch") - reviews_foreseen, 0)
    saved: dict[str, Saved] = dict.fromkeys(records, "created")
    due = len(records) - len(states)
    for id_, state in states.items():
        record_hash = applicants.record_columns(id_, records[id_])["record_hash"]
        changed: Saved = "decided" if state.status in DECIDED else "updated"
        saved[id_] = "unchanged" if record_hash == state.record_hash else changed
        due += _needs_review(state, record_hash)
    return Batch(saved, due, min(due, room)) if review else Batch(saved)


def _states(conn: Connection, records: Mapping[str, Applicant]) -> dict[str, ApplicantState]:
    return imports.states(conn, records.keys(), policies.active(conn).version)


def _needs_review(state: ApplicantState, record_hash: str) -> bool:
    return state.status not in DECIDED and state.reviewed_hash != record_hash
