"""Who has a case. It tells colleagues to leave the case alone, and locks nobody out."""

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller, person_named, roles_that_may
from loandesk.domain.cases.history import Happening
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.values import now
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.services import Services
from loandesk.store import people
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import CaseChange
from loandesk.usecases.applicants import StoredApplicant, change_case, lock_applicant, read_applicant
from loandesk.usecases.keys import all_keys_in


def deciders(conn: Connection) -> dict[str, str]:
    """Everyone who may decide, by `person_named`, with their name as it was first spelt."""
    roles = roles_that_may("decide")
    every = [
        (key.created_at, key.name, key.role in roles and key.state == "active") for key in all_keys_in(conn)
    ]
    every += [(person.created_at, person.name, person.role in roles) for person in people.everyone(conn)]
    active = {person_named(name) for _, name, may_decide in every if may_decide}
    newest_first = (name for _, name, _ in sorted(every, reverse=True))
    return {person: name for name in newest_first if (person := person_named(name)) in active}


def assignable_names(services: Services) -> list[str]:
    with services.db.read() as conn:
        return sorted(deciders(conn).values(), key=person_named)


def assign(services: Services, caller: Caller, applicant_id: str, name: str | None) -> StoredApplicant:
    """With no name, it releases the case."""
    caller.require("decide")
    with transaction(services) as tx:
        row = lock_applicant(tx, applicant_id)
        known = None if name is None else deciders(tx.conn).get(person_named(name))
        if name is not None and known is None:
            detail = "No underwriter or admin has that name, on an active key or by single sign-on."
            raise Invalid("unknown_assignee", detail, [FieldError("/assigned_to", detail)])
        hand_over(tx, caller, row, known)
        return read_applicant(tx.conn, applicant_id)


def hand_over(tx: Transaction, caller: Caller, locked: ApplicantRow, name: str | None) -> None:
    standing = locked.standing
    if name != standing.assigned_to:
        details = {"from": standing.assigned_to, "to": name}
        happening = Happening("assigned" if name else "released", caller.name, now(), details)
        change_case(tx, CaseChange(locked, happening, standing.but(assigned_to=name)))
