"""The table of cases: a page of a view, or all of it."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller, person_named
from loandesk.domain.cases.standing import Advice, Stage
from loandesk.domain.cases.view import ME, NAMED, NOBODY, View
from loandesk.domain.errors import Invalid
from loandesk.domain.policy.judgement import RiskCategory
from loandesk.domain.values import now, rfc3339, storable
from loandesk.importing.export import ExportCell, csv_chunks
from loandesk.services import Services
from loandesk.store import applicants, queue, reviews, totals
from loandesk.store.cases import RISKS, CaseRow
from loandesk.store.queue import FEW, Count, Place, Search, Wanted
from loandesk.usecases.access_log import log_access
from loandesk.usecases.applicants import StoredApplicant, stored_applicant
from loandesk.usecases.assignments import deciders
from loandesk.usecases.export_cells import yes_or_no

Item = TypeVar("Item")

MAX_SUGGESTIONS = 200
_EXPORT_PAGE_ROWS = 500
_EXPORTED = (
    *("applicant_id", "customer_id", "name", "stage", "status", "loan_type", "requested_amount"),
    *("branch", "assigned_to", "application_date"),
)
_ALSO_EXPORTED = (
    *("due_on", "overdue", "currency", "risk_category", "recommendation", "findings", "review_id"),
    "changed_at",
)


class Entry(NamedTuple):
    applicant: StoredApplicant
    advice: Advice | None
    changed_at: datetime
    record_changed: bool  # since the review that awaits a decision


class Counts(NamedTuple):
    by_stage: dict[Stage, int]
    by_risk: dict[RiskCategory, int]  # in the view's stages
    overdue: Count  # in every stage


@dataclass(frozen=True)
class Table:
    entries: list[Entry]
    count: Count
    found_anywhere: Count  # by the view's search alone
    previous_cursor: str | None
    next_cursor: str | None
    counts: Counts
    deciders: list[str]
    loan_types: list[str]
    branches: list[str]


def table_of(
    services: Services, caller: Caller, view: View, limit: int, cursor: str = "", backwards: bool = False
) -> Table:
    """The page after the cursor, or with `backwards` the one before it."""
    with services.db.read() as conn:
        wanted = wanted_by(conn, caller, view)
        search, place = Search(conn, wanted), _place(wanted, cursor)
        found = search.after(place, limit + 1, backwards and bool(place))
        if place and (len(found) <= limit if backwards else not found):  # the start, or nothing is left
            place, found = None, search.after(None, limit + 1)
        rows = found[:limit][:: -1 if backwards and place else 1]
        anywhere = View(stage="all", q=view.q, sort=view.sort, reverse=view.reverse)
        is_narrowed = view.q and view.but(stage=view.scope) != anywhere
        known = totals.read(conn, "loan_types", "branches")
        return Table(
            entries=_entries(conn, rows),
            count=search.count,
            found_anywhere=Search(conn, Wanted(anywhere, wanted.today)).count
            if is_narrowed
            else search.count,
            previous_cursor=_cursor(wanted.place_of(rows[0])) if place else None,
            next_cursor=_cursor(wanted.place_of(rows[-1])) if len(found) > limit else None,
            counts=_counts(conn, wanted),
            deciders=sorted(deciders(conn).values(), key=person_named),
            loan_types=_commonest(known["loan_types"]),
            branches=_commonest(known["branches"]),
        )


def export_view(
    services: Services, caller: Caller, view: View, currency_of: Callable[[StoredApplicant], str | None]
) -> Iterator[bytes]:
    """The first page is read at once, so that a fault can be reported before anything is sent."""
    caller.require("read")
    filters = view.model_dump(exclude_defaults=True, exclude={"q"}) | {"searched": bool(view.q) or None}
    log_access(services, caller, "exported", {"export": "cases", "stage": view.scope} | filters)
    with services.db.read() as conn:
        wanted = wanted_by(conn, caller, view)
    pages = pages_of(services, wanted, _EXPORT_PAGE_ROWS, _entries)
    entries = chain(next(pages), chain.from_iterable(pages))
    rows = (_cells(entry, currency_of(entry.applicant)) for entry in entries)
    return csv_chunks([*_EXPORTED, *_ALSO_EXPORTED], rows)


def wanted_by(conn: Connection, caller: Caller, view: View) -> Wanted:
    """Names are taken as people type them."""
    assigned_to = None
    if view.assignee == NOBODY:
        assigned_to = ""
    elif view.assignee:
        name = caller.name if view.assignee == ME else view.assignee.removeprefix(NAMED)
        assigned_to = deciders(conn).get(person_named(name), name)
    if view.branch:
        stored = [name for name, cases in totals.read(conn, "branches")["branches"].items() if cases]
        alike = [name for name in stored if name.casefold().strip() == view.branch.casefold()]
        view = view.but(branch=alike[0]) if alike and view.branch not in alike else view
    return Wanted(view, now().date(), assigned_to)


def pages_of(
    services: Services, wanted: Wanted, size: int, read: Callable[[Connection, list[CaseRow]], list[Item]]
) -> Iterator[list[Item]]:
    """A transaction for each page, so that a slow reader holds no connection. No case comes twice."""
    place, seen = None, set[str]()
    while True:
        with services.db.read() as conn:
            rows = Search(conn, wanted).after(place, size)
            page = read(conn, [row for row in rows if row.id not in seen])
        yield page
        if len(rows) < size:
            return
        place = wanted.place_of(rows[-1])
        seen.update(row.id for row in rows)


def _entries(conn: Connection, cases: Sequence[CaseRow]) -> list[Entry]:
    rows = applicants.by_ids(conn, [case.id for case in cases])
    undecided = [rows[case.id].latest_review_id or "" for case in cases if case.stage == "to_decide"]
    changed = {
        review.job.applicant_id
        for review in reviews.by_ids(conn, undecided)
        if review.job.record_hash != review.present_record_hash
    }
    entries = []
    for case in cases:
        applicant, standing = stored_applicant(rows[case.id]), rows[case.id].standing
        entries.append(Entry(applicant, standing.present_advice, standing.changed_at, case.id in changed))
    return entries


def _counts(conn: Connection, wanted: Wanted) -> Counts:
    counted = totals.read(conn, "cases")["cases"]
    of_risk = {risk: queue.by_stage(counted, risk) for risk in RISKS if risk}
    late = sum(queue.overdue(conn, wanted.today, FEW + 1).values())
    return Counts(
        queue.by_stage(counted),
        {risk: sum(each.get(stage, 0) for stage in wanted.view.stages) for risk, each in of_risk.items()},
        Count(min(late, FEW), late <= FEW),
    )


def _commonest(counted: dict[str, int]) -> list[str]:
    in_use = Counter({name: cases for name, cases in counted.items() if name and cases})
    return sorted(name for name, _ in in_use.most_common(MAX_SUGGESTIONS))


def _cells(entry: Entry, currency: str | None) -> list[ExportCell]:
    applicant, advice = entry.applicant, entry.advice
    return [
        *(getattr(applicant, name) for name in _EXPORTED),
        applicant.due_on.isoformat() if applicant.due_on else None,
        yes_or_no(applicant.timing == "overdue"),
        currency,
        *((advice.risk_category, advice.recommendation, advice.concerns) if advice else (None, None, None)),
        applicant.latest_review_id,
        rfc3339(entry.changed_at),
    ]


def _cursor(place: Place) -> str:
    return urlsafe_b64encode(json.dumps(place, ensure_ascii=False).encode()).decode().rstrip("=")


def _place(wanted: Wanted, cursor: str) -> Place | None:
    if not cursor:
        return None
    try:
        values = json.loads(urlsafe_b64decode(cursor + "=="))
        if isinstance(values, list) and queue.can_be_place(wanted, values):
            return [storable(value) if isinstance(value, str) else value for value in values]
    except (ValueError, RecursionError):
        pass
    raise Invalid("invalid_request", "The address names no page of this list.")
