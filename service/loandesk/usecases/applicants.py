"""Storing and reading applicants."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from pydantic import ConfigDict, Field

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.field_types import ApplicantId
from loandesk.domain.application.protected import protected_trait
from loandesk.domain.application.self_report import Explanation, SelfReport
from loandesk.domain.application.stored_record import DECIDED, Status
from loandesk.domain.errors import Conflict, FieldError, Invalid, NotFound
from loandesk.domain.events import ApplicantAdded
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import Json, now
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.services import Services
from loandesk.store import applicants
from loandesk.store.applicants import ApplicantRow

Saved = Literal["created", "updated", "unchanged", "decided"]  # a decided applicant is left as it is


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
    created_at: datetime
    updated_at: datetime
    updated_by: str


def put_applicant(
    services: Services, caller: Caller, applicant_id: str, applicant: Applicant, status: Status | None = None
) -> tuple[StoredApplicant, Saved]:
    """`status` is what the caller sent back of a record that it had read. It may not differ."""
    with transaction(services) as tx:
        saved = save_one(tx, caller, applicant_id, applicant)
        stored = stored_applicant(require_applicant(applicants.get(tx.conn, applicant_id)))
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
) -> Saved:
    if applicant.applicant_id not in (None, applicant_id):
        error = FieldError(f"{pointer}/applicant_id", "must match the applicant that the request names")
        raise Invalid("applicant_id_mismatch", f"The record's applicant_id {error.detail}.", [error])
    _refuse_protected_traits(tx, applicant_id, applicant, pointer)
    saved = save_many(tx, caller, {applicant_id: applicant}, self_reported)[applicant_id]
    if saved == "decided":
        raise already_decided()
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


def save_many(
    tx: Transaction,
    caller: Caller,
    records: Mapping[str, Applicant],
    self_reported: bool = False,
) -> dict[str, Saved]:
    conn = tx.conn
    edit = {"updated_at": now(), "updated_by": caller.name}
    columns = {id_: applicants.record_columns(id_, record) | edit for id_, record in records.items()}
    fresh = {"status": "intake", "self_reported": self_reported, "created_at": edit["updated_at"]}
    created = applicants.add_new(conn, [given | fresh | {"id": id_} for id_, given in columns.items()])
    tx.happened(*map(ApplicantAdded, created))
    saved: dict[str, Saved] = dict.fromkeys(created, "created")
    updates: list[Json] = []
    for id_, row in (applicants.lock(conn, known) if (known := records.keys() - created) else {}).items():
        if (undated := without_default_date(records[id_], row)) is not records[id_]:
            columns[id_] = applicants.record_columns(id_, undated) | edit
        if row.record_hash == columns[id_]["record_hash"]:
            saved[id_] = "unchanged"
        elif row.status in DECIDED:
            saved[id_] = "decided"
        else:
            saved[id_] = "updated"
            # An edit of one field verifies none of the others, so the mark stays.
            updates.append(
                columns[id_] | {"applicant_id": id_, "self_reported": self_reported or row.self_reported}
            )
    applicants.change(conn, updates)
    return saved


def without_default_date(applicant: Applicant, row: ApplicantRow) -> Applicant:
    """A record is read with its default date filled in. Sending that back is no change."""
    is_default = applicant.application_date == row.created_at.date().isoformat()
    if is_default and "application_date" not in json.loads(row.record):
        return applicant.model_copy(update={"application_date": None})
    return applicant


def get_applicant(services: Services, applicant_id: str) -> StoredApplicant:
    with services.db.read() as conn:
        return stored_applicant(require_applicant(applicants.get(conn, applicant_id)))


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
    kept = StoredApplicant.model_fields.keys() - Applicant.model_fields.keys() - {"explanations"}
    return StoredApplicant.model_validate(
        {"application_date": row.created_at.date().isoformat()}
        | json.loads(row.record)
        | {name: getattr(row, name) for name in kept}
        | {"explanations": row.report.explanations}
    )


def already_decided() -> Conflict:
    return Conflict("applicant_decided", "The applicant has been decided. Reopen it first.")


def require_applicant(row: ApplicantRow | None) -> ApplicantRow:
    if row is None:
        raise NotFound("applicant_not_found", "There is no applicant with that id.")
    return row
