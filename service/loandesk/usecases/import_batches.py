"""Stores one batch of an import with its reviews, or foresees what that would do."""

import json
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.field_types import MAX_ATTRIBUTES
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.application.updating import with_absent_kept
from loandesk.domain.ids import new_id
from loandesk.domain.values import Json
from loandesk.importing.applicants import Row
from loandesk.jobs.adding import add_jobs, room_in_queue
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import applicants, imports, named_imports, policies
from loandesk.store.applicants import ApplicantRow
from loandesk.store.imports import ApplicantState
from loandesk.store.named_imports import ImportedRow, ImportRow
from loandesk.usecases.applicants import Saved, effect_on, save_many, without_default_date
from loandesk.usecases.reviews import ReviewToAdd, prepare_reviews


class Update(NamedTuple):
    row: int
    before: Json
    after: Json


class Batch(NamedTuple):
    saved: Mapping[str, Saved]
    updates: list[Update]
    reviews_due: int = 0
    reviews_queued: int = 0  # fewer than are due when the queue is full


class Rows:
    """A batch's good rows, and what each becomes beside the record that is already stored."""

    def __init__(self, rows: list[Row], keeps_all_but: Collection[str] | None) -> None:
        """Given the fields that the file supplies, it keeps the stored values of all others."""
        self.by_id = {str(row.applicant.applicant_id): row for row in rows}
        self._supplied = keeps_all_but
        self._met: dict[str, tuple[ApplicantRow, Applicant]] = {}

    def reconcile(self, applicant: Applicant, stored: ApplicantRow) -> Applicant:
        if stored.status not in ("removed", "erased"):
            applicant = self._as_stored(applicant, stored)
            self._met[stored.id] = (stored, applicant)
        return applicant

    def updates(self, saved: Mapping[str, Saved]) -> list[Update]:
        return sorted(
            Update(self.by_id[id_].row, json.loads(stored.record), applicant.record())
            for id_, (stored, applicant) in self._met.items()
            if saved[id_] == "updated"
        )

    def _as_stored(self, applicant: Applicant, stored: ApplicantRow) -> Applicant:
        """A row that says nothing against the stored record is given as that record, and so is unchanged."""
        if _hash(applicant) == stored.record_hash:
            return applicant
        # It can't gain the columns that weren't read when it was imported, and that is no fault of the file.
        as_first_read = self.by_id[stored.id].as_first_read
        if stored.status in DECIDED and as_first_read and _hash(as_first_read()) == stored.record_hash:
            return as_first_read()
        applicant, record = without_default_date(applicant, stored), json.loads(stored.record)
        # An export names the currency that was assumed for a record that has none.
        if applicant.currency and applicant.currency == stored.assumed_currency and "currency" not in record:
            bare = self._with_kept(applicant.model_copy(update={"currency": None}), record)
            if _hash(bare) == stored.record_hash:
                return bare
        return self._with_kept(applicant, record)

    def _with_kept(self, applicant: Applicant, stored: Json) -> Applicant:
        if self._supplied is None:
            return applicant
        merged = with_absent_kept(applicant.record(), stored, self._supplied)
        if len(merged["attributes"]) > MAX_ATTRIBUTES:  # the report then lists them as cleared
            merged["attributes"] = applicant.attributes
        return Applicant.model_validate(merged)


def store_batch(services: Services, caller: Caller, run: ImportRow, rows: Rows, review: bool) -> Batch:
    due: list[str] = []
    to_add: list[ReviewToAdd] = []
    records = {id_: row.applicant for id_, row in rows.by_id.items()}
    with transaction(services) as tx:
        note = f"By the import “{run.name}”."
        saved = save_many(tx, caller, records, reconcile=rows.reconcile, note=note)  # which locks them all
        states = _states(tx.conn, records)
        named_imports.add_rows(
            tx.conn,
            [
                ImportedRow(run.id, row.row, id_, effect, states[id_].history_count)
                for id_, row in rows.by_id.items()
                if (effect := saved[id_]) != "decided"
            ],
        )
        if review:
            due = [id_ for id_ in records if _needs_review(states[id_], states[id_].record_hash)]
            chosen = due[: room_in_queue(tx.conn, services.settings, REVIEW, "batch")]
            locked = applicants.lock(tx.conn, chosen)
            to_add = [ReviewToAdd(new_id(), locked[id_]) for id_ in chosen]
        if to_add:
            add_jobs(tx, caller, REVIEW, prepare_reviews(tx, caller, to_add), "batch")
    return Batch(saved, rows.updates(saved), len(due), len(to_add))


def foresee_batch(services: Services, rows: Rows, review: bool, reviews_foreseen: int) -> Batch:
    with services.db.read() as conn:
        known = applicants.by_ids(conn, list(rows.by_id))
        states = _states(conn, known) if review else {}
        room = max(room_in_queue(conn, services.settings, REVIEW, "batch") - reviews_foreseen, 0)
    saved: dict[str, Saved] = dict.fromkeys(rows.by_id, "created")
    due = len(saved) - len(known) if review else 0
    for id_, stored in known.items():
        record_hash = _hash(rows.reconcile(rows.by_id[id_].applicant, stored))
        saved[id_] = effect_on(stored, record_hash)
        due += review and (saved[id_] == "created" or _needs_review(states[id_], record_hash))
    return Batch(saved, rows.updates(saved), due, min(due, room))


def _hash(applicant: Applicant) -> str:
    return str(applicants.record_columns(str(applicant.applicant_id), applicant)["record_hash"])


def _states(conn: Connection, applicant_ids: Collection[str]) -> dict[str, ApplicantState]:
    return imports.states(conn, applicant_ids, policies.active(conn).version)


def _needs_review(state: ApplicantState, record_hash: str) -> bool:
    return state.status not in DECIDED and state.reviewed_hash != record_hash
