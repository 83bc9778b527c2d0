"""Undoes an import: removes the applicants that it added, and gives the others their earlier records.

An applicant's rows in all imports form a stack, and only the top one can be undone. So undoing the first
of two imports removes just the applicants that the second lacks, and undoing both removes them all.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.audit.chain import SealedStep
from loandesk.domain.cases.history import Happening
from loandesk.domain.cases.standing import Standing
from loandesk.domain.values import Frozen, Json, now
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.services import Services
from loandesk.store import applicants, case_changes, history, intakes, jobs, named_imports, reviews
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import CaseChange
from loandesk.store.named_imports import ImportedRow
from loandesk.usecases.applicants import edit_of
from loandesk.usecases.named_imports import require_import

_BATCH_ROWS = 500

_Fate = Literal["removed", "restored", "unchanged", "decided", "edited", "in_later_import"]


class Undone(Frozen):
    removed: int = Field(0, description="Applicants that it had added.")
    restored: int = Field(0, description="Applicants that it had updated.")
    unchanged: int = Field(0, description="Applicants that it had not changed.")
    decided: int = Field(0, description="Left, because they were decided or withdrawn since.")
    edited: int = Field(0, description="Left, because they were edited since.")
    in_later_import: int = Field(0, description="Left, because a later import holds them too.")

    def in_words(self) -> str:
        left = {
            "that it had not changed": self.unchanged,
            "decided or withdrawn since": self.decided,
            "edited since": self.edited,
            "that a later import also holds": self.in_later_import,
        }
        causes = ", ".join(f"{count:,} {cause}" for cause, count in left.items() if count)
        done = f"Applicants removed: {self.removed:,}. Records put back: {self.restored:,}."
        return f"{done} Left as they are: {causes}." if causes else done


class _Plan(NamedTuple):
    fate: _Fate
    rows: list[ImportedRow]  # those that are undone
    record: Json  # what the applicant is left with


def undo_import(services: Services, caller: Caller, import_id: str) -> Undone:
    """Each batch commits alone. Undoing again finishes a broken run, and tries what was left once more."""
    with services.db.write() as conn:
        note = f"The import “{require_import(conn, import_id).name}” was undone."
        named_imports.mark_undone(conn, import_id, caller.name, now())
    fates: Counter[str] = Counter()
    after = 0
    while True:
        with transaction(services) as tx:
            page = named_imports.rows_after(tx.conn, import_id, after, _BATCH_ROWS)
            found = _undo_batch(tx, caller, [row for row in page if not row.undone], note)
        fates.update(found)
        if len(page) < _BATCH_ROWS:
            return Undone(**fates)
        after = page[-1].source_row


def _undo_batch(tx: Transaction, caller: Caller, rows: Sequence[ImportedRow], note: str) -> list[_Fate]:
    conn, at = tx.conn, now()
    locked = applicants.lock(conn, [row.applicant_id for row in rows])
    stacks: dict[str, list[ImportedRow]] = defaultdict(list)
    for row in named_imports.standing_rows_of(conn, list(locked)):
        stacks[row.applicant_id].append(row)
    entries: dict[str, list[SealedStep]] = defaultdict(list)
    for entry in history.of_subjects(conn, list(locked)):
        entries[entry.job_id].append(entry)
    undone = named_imports.undone_among(conn, {row.import_id for stack in stacks.values() for row in stack})
    plans = {
        id_: _plan(row, locked[id_], stacks[id_], entries[id_], undone)
        for row in rows
        if row in stacks[id_ := row.applicant_id]  # unless it was undone or erased while we waited
    }
    removed = [locked[id_] for id_, plan in plans.items() if plan.fate == "removed"]
    restored = [
        edit_of(locked[id_], applicants.record_columns(id_, Applicant(**plan.record)), caller, at, note)
        for id_, plan in plans.items()
        if plan.fate == "restored"
    ]
    _stop_reviews(tx, removed, restored)
    intakes.revoke_for_applicant(conn, *(row.id for row in removed))
    happening = Happening("removed", caller.name, at, {"note": note})
    removals = [CaseChange(row, happening, row.standing.removed(at)) for row in removed]
    tx.happened(*case_changes.apply(conn, removals), *case_changes.apply(conn, restored))
    named_imports.mark_rows_undone(conn, [row for plan in plans.values() for row in plan.rows])
    return [plan.fate for plan in plans.values()]


def _plan(
    asked: ImportedRow,
    stored: ApplicantRow,
    stack: list[ImportedRow],
    entries: list[SealedStep],
    undone_imports: set[str],
) -> _Plan:
    plan = _Plan("unchanged", [], json.loads(stored.record))
    record_hash = stored.record_hash
    for row in reversed(stack):
        obstacle: _Fate | None = "in_later_import" if row.import_id not in undone_imports else None
        if not obstacle and row.saved != "unchanged":
            obstacle = _obstacle(stored, record_hash, entries[row.seq - 1 :])
        if obstacle:
            return plan if asked in plan.rows or plan.fate != "unchanged" else plan._replace(fate=obstacle)
        plan.rows.append(row)
        if row.saved == "created":
            return plan._replace(fate="removed")
        if row.saved == "updated":
            edit = json.loads(entries[row.seq - 1].content)["details"]
            rest = {name: value for name, value in plan.record.items() if name not in edit["after"]}
            plan = plan._replace(fate="restored", record=rest | edit["before"])
            record_hash = _hash_after(entries[row.seq - 2])
    return plan


def _obstacle(stored: ApplicantRow, record_hash: str, since: list[SealedStep]) -> _Fate | None:
    """`since` begins with the import's own entry. A decision counts even if it was reopened."""
    if stored.status in DECIDED or any(json.loads(entry.header)["agent"] == "decided" for entry in since):
        return "decided"
    return None if record_hash == _hash_after(since[0]) else "edited"


def _hash_after(entry: SealedStep) -> str:
    return Standing.model_validate_json(json.loads(entry.content)["standing"]).record_hash


def _stop_reviews(tx: Transaction, removed: list[ApplicantRow], restored: list[CaseChange]) -> None:
    """No model call is bought for a record that is gone."""
    gone = [row.latest_review_id for row in removed if row.latest_review_id]
    tx.happened(*reviews.supersede(tx.conn, gone))
    kept = {change.row.latest_review_id: change.standing.record_hash for change in restored}
    others = jobs.get_many(tx.conn, [review_id for review_id in kept if review_id])
    jobs.request_cancelling(tx.conn, [*gone, *(job.id for job in others if job.record_hash != kept[job.id])])
