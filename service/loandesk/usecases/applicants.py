"""Storing and reading applicants."""

import json
from collections.abc import Callable, Collection, Mapping
from datetime import date, datetime
from typing import Literal

from pydantic import ConfigDict, Field
from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.field_types import ApplicantId
from loandesk.domain.application.protected import protected_trait
from loandesk.domain.application.self_report import Explanation, SelfReport
from loandesk.domain.application.stored_record import DECIDED, Status
from loandesk.domain.cases.history import Happening, changed_fields
from loandesk.domain.cases.standing import Stage
from loandesk.domain.errors import Conflict, FieldError, Invalid, NotFound, Stale
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import Json, now
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.services import Services
from loandesk.store import applicants, case_changes
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import CaseChange

Saved = Literal["created", "updated", "unchanged", "decided"]  # a decided applicant is left as it is
Seen = Collection[str] | None  # the versions that the caller saw; None if it doesn't mind
ABSENT = "0"  # the version of an applicant that isn't stored


class StoredApplicant(Applicant):
    model_config = ConfigDict(json_schema_extra=None)

    applicant_id: ApplicantId
    status: Status
    self_reported: bool = Field(description="The applicant gave these facts in the intake chat.")
    assumed_currency: str | None = Field(
        None, description="For a record that names no `currency`: that of the policy that first reviewed it."
    )
    explanations: tuple[Explanation, ...] = Field(
        (), description="What they answered when asked, oldest first."
    )
    latest_review_id: str | None
    version: str = Field(description="Its `ETag`, without the quotes.")
    stage: Stage = Field(description="What the case is waiting for.")
    assigned_to: str | None
    due_on: date | None = Field(
        description="The last day for the next notice, or for the applicant's answer."
    )
    legal_hold: bool
    created_at: datetime
    updated_at: datetime
    updated_by: str

    @property
    def timing(self) -> Literal["overdue", "no_answer", "today"] | None:
        """An applicant who doesn't complete a file has missed their own date, and the lender has not."""
        today = now().date()
        if self.due_on is None or self.due_on >= today:
            return "today" if self.due_on == today else None
        return "no_answer" if (self.stage, self.status) == ("with_applicant", "incomplete") else "overdue"


_FROM_THE_ROW = (
    *("status", "self_reported", "assumed_currency", "latest_review_id"),
    *("created_at", "updated_at", "updated_by"),
)


def put_applicant(
    services: Services,
    caller: Caller,
    applicant_id: str,
    applicant: Applicant,
    status: Status | None = None,
    seen: Seen = None,
) -> tuple[StoredApplicant, Saved]:
    """`status` is what the caller sent back of a record that it had read. It may not differ."""
    with transaction(services) as tx:
        saved = save_one(tx, caller, applicant_id, applicant, seen=seen)
        stored = read_applicant(tx.conn, applicant_id)
        if status not in (None, stored.status):
            detail = "is read-only, and is not the applicant's present status"
            raise Invalid("invalid_request", f"status {detail}.", [FieldError("/status", detail)])
    return stored, saved


def save_one(
    tx: Transaction,
    caller: Caller,
    applicant_id: str,
    applicant: Applicant,
    *,
    pointer: str = "",
    self_reported: bool = False,
    seen: Seen = None,
) -> Saved:
    if applicant.applicant_id not in (None, applicant_id):
        error = FieldError(f"{pointer}/applicant_id", "must match the applicant that the request names")
        raise Invalid("applicant_id_mismatch", f"The record's applicant_id {error.detail}.", [error])
    _refuse_protected_traits(tx, applicant_id, applicant, pointer)
    saved = save_many(tx, caller, {applicant_id: applicant}, self_reported, seen)[applicant_id]
    if saved == "decided":
        raise already_decided(applicants.lock(tx.conn, [applicant_id])[applicant_id].status)
    return saved


def _refuse_protected_traits(tx: Transaction, applicant_id: str, applicant: Applicant, pointer: str) -> None:
    """A record that was stored before a name was recognised keeps it, and can still be edited."""
    traits = {name: trait for name in applicant.attributes or () if (trait := protected_trait(name))}
    stored = applicants.get(tx.conn, applicant_id) if traits else None
    kept = json.loads(stored.record).get("attributes", {}) if stored else {}
    for name in sorted(traits.keys() - kept.keys()):
        error = FieldError(
            f"{pointer}/attributes", f"must not hold a protected trait ({traits[name]}, in {name})"
        )
        raise Invalid("invalid_request", f"attributes {error.detail}.", [error])


def without_default_date(applicant: Applicant, row: ApplicantRow) -> Applicant:
    """A record is read with its default date filled in. Sending that back is no change."""
    is_default = applicant.application_date == row.created_at.date().isoformat()
    if is_default and "application_date" not in json.loads(row.record):
        return applicant.model_copy(update={"application_date": None})
    return applicant


def save_many(
    tx: Transaction,
    caller: Caller,
    records: Mapping[str, Applicant],
    self_reported: bool = False,
    seen: Seen = None,
    reconcile: Callable[[Applicant, ApplicantRow], Applicant] = without_default_date,
    note: str = "",  # for the history of each that changes
) -> dict[str, Saved]:
    """`reconcile` gives what to store in place of a record that is there, once that is locked."""
    conn, at, days = tx.conn, now(), tx.services.settings.notice_within_days
    columns = {id_: applicants.record_columns(id_, record) for id_, record in records.items()}
    added = case_changes.add_new(conn, columns, Happening("stored", caller.name, at, {}), days, self_reported)
    if added:
        check_version(None, seen)
    saved: dict[str, Saved] = {event.applicant_id: "created" for event in added}
    edits: list[CaseChange] = []
    for id_, row in (
        applicants.lock(conn, known) if (known := records.keys() - saved.keys()) else {}
    ).items():
        check_version(row, seen)
        if (reconciled := reconcile(records[id_], row)) is not records[id_]:
            columns[id_] = applicants.record_columns(id_, reconciled)
        saved[id_] = effect_on(row, columns[id_]["record_hash"])
        if saved[id_] in ("created", "updated"):
            # An edit of one field verifies none of the others, so the mark stays.
            mark = {"self_reported": self_reported or row.self_reported}
            edits.append(edit_of(row, columns[id_] | mark, caller, at, note))
    tx.happened(*added, *case_changes.apply(conn, edits))
    return saved


def effect_on(row: ApplicantRow, record_hash: str) -> Saved:
    """What saving a record with that hash does to this stored one."""
    if row.status == "removed":
        return "created"
    if row.record_hash == record_hash:
        return "unchanged"
    return "decided" if row.status in DECIDED else "updated"


def edit_of(row: ApplicantRow, columns: Json, caller: Caller, at: datetime, note: str = "") -> CaseChange:
    details = changed_fields(json.loads(row.record), json.loads(columns["record"]))
    details |= {"note": note} if note else {}
    standing, record_hash = row.standing, columns["record_hash"]
    is_back = row.status == "removed"
    return CaseChange(
        row,
        Happening("stored_again" if is_back else "edited", caller.name, at, details),
        standing.stored_again(at, record_hash) if is_back else standing.next(at, record_hash=record_hash),
        columns | {"updated_at": at, "updated_by": caller.name},
    )


def check_version(row: ApplicantRow | None, seen: Seen) -> None:
    if seen is not None and (str(row.standing.version) if row else ABSENT) not in seen:
        raise Stale("applicant_changed", "The application has changed since it was read. Read it again.")


def lock_applicant(tx: Transaction, applicant_id: str, seen: Seen = None) -> ApplicantRow:
    row = require_applicant(applicants.lock(tx.conn, [applicant_id]).get(applicant_id))
    check_version(row, seen)
    return row


def change_case(tx: Transaction, change: CaseChange) -> None:
    tx.happened(*case_changes.apply(tx.conn, [change]))


def read_applicant(conn: Connection, applicant_id: str) -> StoredApplicant:
    return stored_applicant(require_applicant(applicants.get(conn, applicant_id)))


def get_applicant(services: Services, applicant_id: str) -> StoredApplicant:
    with services.db.read() as conn:
        return read_applicant(conn, applicant_id)


def self_report_of(services: Services, applicant_id: str) -> SelfReport:
    with services.db.read() as conn:
        return require_applicant(applicants.get(conn, applicant_id)).report


def list_applicants(
    services: Services, status: Status | None, cursor: str | None, limit: int
) -> Page[StoredApplicant]:
    with services.db.read() as conn:
        rows = applicants.after(conn, cursor, limit + 1, status)
    return page_of([stored_applicant(row) for row in rows], limit, lambda item: item.applicant_id)


def stored_applicant(row: ApplicantRow) -> StoredApplicant:
    record, standing = json.loads(row.record), row.standing
    applied_on = applicants.applied_on(row, record)
    return StoredApplicant.model_validate(
        record
        | {name: getattr(row, name) for name in _FROM_THE_ROW}
        | {name: getattr(standing, name) for name in ("stage", "assigned_to", "legal_hold")}
        | {"application_date": applied_on.isoformat(), "due_on": standing.due_on(applied_on)}
        | {"version": str(standing.version), "explanations": row.report.explanations}
    )


def already_decided(status: Status) -> Conflict:
    if status == "erased":
        return Conflict(
            "applicant_erased", "The applicant with that id was erased. A new application needs a new id."
        )
    if status == "removed":
        return Conflict("applicant_removed", "Its import was undone. Store or import the applicant again.")
    what = "withdrawn" if status == "withdrawn" else "decided"
    return Conflict("applicant_decided", f"The applicant has been {what}. Reopen it first.")


def require_applicant(row: ApplicantRow | None) -> ApplicantRow:
    if row is None:
        raise NotFound("applicant_not_found", "There is no applicant with that id.")
    if row.status == "erased":
        raise NotFound("applicant_erased", "The applicant with that id was erased.")
    return row
