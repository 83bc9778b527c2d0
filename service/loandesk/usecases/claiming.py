"""Taking the next case from the queue, and handing over several at once."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller, person_named
from loandesk.domain.cases.view import View
from loandesk.domain.errors import Conflict, Invalid
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import applicants, decisions
from loandesk.store.cases import CaseRow
from loandesk.store.queue import Search, Wanted
from loandesk.usecases.assignments import deciders, hand_over
from loandesk.usecases.queue import pages_of, wanted_by

MAX_AT_ONCE = 100
_CANDIDATES = 25


class HandedOver(NamedTuple):
    to: str | None
    done: int
    left: int  # their assignee was no longer the one that the caller saw


def claim_next(services: Services, caller: Caller, view: View, after: str = "") -> str:
    """Gives the id of the review to open. `after` is an applicant to pass over.

    The view's stage and status are put aside, except that a view of second approvals gives only those.
    """
    caller.require("decide")
    with services.db.read() as conn:
        waiting = wanted_by(conn, caller, view.but(stage="to_decide", status=None))
        people = deciders(conn)
    me = people.get(person_named(caller.name), caller.name)
    own, free = replace(waiting, assigned_to=me), replace(waiting, not_assigned_to=list(people.values()))
    sources = [own, free] if waiting.assigned_to in (None, me) else [free]
    pending = replace(waiting, view=waiting.view.but(stage="second_approval"))

    def to_approve(conn: Connection, cases: list[CaseRow]) -> list[str]:
        return _second_approvals(conn, caller, [case.id for case in cases if case.id != after])

    def first_to_approve(wanted: Wanted) -> str | None:
        return next(chain.from_iterable(pages_of(services, wanted, _CANDIDATES, to_approve)), None)

    # With a backlog there is always another case to decide, so a late approval would never come up.
    if review_id := first_to_approve(replace(pending, view=pending.view.but(overdue=True))):
        return review_id
    for wanted in () if view.stage == "second_approval" else sources:
        for case in chain.from_iterable(pages_of(services, wanted, _CANDIDATES, lambda _, rows: rows)):
            if case.id != after and (review_id := _claim(services, caller, me, case.id)):
                return review_id
    if review_id := first_to_approve(pending):
        return review_id
    with services.db.read() as conn:
        why = _why_nothing(conn, None if view.stage == "second_approval" else waiting, pending, after)
    raise Conflict("no_next_case", why)


def _claim(services: Services, caller: Caller, me: str, applicant_id: str) -> str | None:
    """Nothing if someone else was quicker."""
    with transaction(services) as tx:
        row = applicants.lock(tx.conn, [applicant_id])[applicant_id]
        standing = row.standing
        is_taken = standing.assigned_to != me and standing.assigned_to in deciders(tx.conn).values()
        if standing.stage != "to_decide" or is_taken:
            return None
        hand_over(tx, caller, row, me)
        return standing.review_id


def _second_approvals(conn: Connection, caller: Caller, applicant_ids: list[str]) -> list[str]:
    """The reviews whose waiting decision is another person's."""
    rows = applicants.by_ids(conn, applicant_ids)
    standings = [rows[id_].standing for id_ in applicant_ids]
    made = {row.id: row for row in decisions.of_reviews(conn, [each.review_id or "" for each in standings])}
    waiting = [made[each.pending_decision_id] for each in standings if each.pending_decision_id]
    me = person_named(caller.name)
    return [row.review_id for row in waiting if person_named(row.as_it_stands(row.id).decided_by) != me]


def _why_nothing(conn: Connection, waiting: Wanted | None, pending: Wanted, after: str) -> str:
    def first(wanted: Wanted) -> list[str]:
        return [case.id for case in Search(conn, wanted).after(None, 2)]

    if waiting and (found := first(waiting)):
        if found == [after]:
            return "No other case awaits a decision."
        return f"Every {'other ' if after else ''}case here that awaits a decision is someone else's."
    if set(first(pending)) - {after}:
        return "Only your own decisions await a second approval, and another person must give that."
    if waiting and first(Wanted(View(), waiting.today)):
        return "No case in this view awaits a decision. Clear the filters to take one of the others."
    return "Nothing awaits a decision." if waiting else "Nothing here awaits a second approval."


def hand_over_many(
    services: Services, caller: Caller, seen: Mapping[str, str], name: str | None
) -> HandedOver:
    """`seen` has each case's assignee as the caller saw it, or "". With no name, they are released."""
    caller.require("decide")
    if not 0 < len(seen) <= MAX_AT_ONCE:
        raise Invalid("invalid_request", f"Tick at least one case, and at most {MAX_AT_ONCE}.")
    with transaction(services) as tx:
        known = deciders(tx.conn).get(person_named(name)) if name else None
        if name is not None and known is None:
            raise Invalid("unknown_assignee", "Choose an underwriter or admin who still has access.")
        rows = [
            row
            for row in applicants.lock(tx.conn, seen).values()
            if row.status != "erased" and (row.standing.assigned_to or "") in (seen[row.id], known or "")
        ]
        for row in rows:
            hand_over(tx, caller, row, known)
    return HandedOver(known, len(rows), len(seen) - len(rows))
