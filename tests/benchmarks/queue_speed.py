"""Whether the queue, the feed and the lists of decisions and reviews slow as cases pile up.

Each answer is first compared with what a plain query finds.
"""

import html
import re
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from loandesk.console.dashboard import TABLE_ROWS
from loandesk.domain.pages import DEFAULT_LIMIT
from loandesk.domain.values import now, rfc3339
from tests.benchmarks.growing import SIZES, in_turn
from tests.benchmarks.loan_book import DAYS, RARE, fill
from tests.support.browser import signed_in

_REQUESTS = 21
FULL = None  # a whole page


class Asked(NamedTuple):
    query: str
    rows: int | None  # in the answer, at either size
    where: str = "true"
    order: str = ""


def _day(days_from_now):
    return (now() + timedelta(days=days_from_now)).date()


def _has(*words):
    return " AND ".join(f"words LIKE '% {word}%'" for word in words)


def _by_value(name, **rows):
    return {
        f"{name}={value}": Asked(f"{name}={value}", n, f"{name} = '{value}'") for value, n in rows.items()
    }


def _by_time(column):
    middle, last, first = (rfc3339(now() - timedelta(days=days)) for days in (DAYS / 2, 0, DAYS + 1))
    return {
        "since_the_middle": Asked(f"since={middle}", FULL, f"{column} >= '{middle}'"),
        "since_the_last": Asked(f"since={last}", 0, f"{column} >= '{last}'"),
        "until_the_middle": Asked(f"until={middle}", FULL, f"{column} < '{middle}'"),
        "until_the_first": Asked(f"until={first}", 0, f"{column} < '{first}'"),
    }


def _waiting(query, rows, where="true", order=""):
    return Asked(query, rows, f"stage = 'to_decide' AND {where}", order)


_BY_DUE_DATE = "due_on, number"
_QUEUE = {
    "default": _waiting("", FULL),
    "status": Asked("status=reviewing", FULL, "status = 'reviewing'"),
    "status_rare": Asked("status=withdrawn", RARE, "status = 'withdrawn'"),
    "status_absent": Asked("status=intake", 0, "status = 'intake'"),
    "risk": _waiting("risk=high", FULL, "risk = 0"),
    "risk_rare": Asked("stage=all&risk=unknown", RARE, "risk = 1"),
    "advice": _waiting("advice=approve", FULL, "advice = 1"),
    "findings": _waiting("findings=yes", FULL, "concerns < 0"),
    "no_findings": _waiting("findings=no", FULL, "concerns = 0"),
    "loan_type": _waiting("loan_type=auto", FULL, "loan_type = 'auto'"),
    "loan_type_absent": _waiting("loan_type=student", 0, "loan_type = 'student'"),
    "amount": _waiting("min_amount=100000&max_amount=200000", FULL, "-amount BETWEEN 100000 AND 200000"),
    "amount_rare": Asked("stage=all&min_amount=800000", RARE, "-amount >= 800000"),
    "branch": _waiting("branch=Branch+7", FULL, "branch = 'Branch 7'"),
    "branch_rare": Asked("stage=all&branch=Outpost", RARE, "branch = 'Outpost'"),
    "assignee": _waiting("assignee=Al", FULL, "assigned_to = 'Al'"),
    "assignee_absent": _waiting("assignee=me", 0, "assigned_to = 'underwriter-key'"),
    "overdue": _waiting("stage=open&overdue=yes", FULL, f"due_on < {_day(0).toordinal()}"),
    "due_by": _waiting(f"due_by={_day(9)}", FULL, f"due_on <= {_day(9).toordinal()}"),
    "two_filters_and_a_sort": _waiting(
        "branch=Branch+7&findings=yes&sort=amount",
        FULL,
        "branch = 'Branch 7' AND concerns < 0",
        f"amount, {_BY_DUE_DATE}",
    ),
    "sort": _waiting("sort=amount", FULL, order=f"amount, {_BY_DUE_DATE}"),
    "every_stage_by_risk": Asked("stage=all&sort=risk", FULL, order=f"risk, {_BY_DUE_DATE}"),
    "every_stage_in_reverse": Asked(
        "stage=all&sort=branch&reverse=yes", FULL, order="branch DESC, due_on DESC, number DESC"
    ),
    "rare_search": Asked("q=Renee+Fernandez", RARE, _has("renee", "fernandez")),
    "search_for_an_id": Asked("q=Q0", 1, "id = 'Q0'"),
    "common_search": Asked("q=maria", FULL, _has("maria")),
    "common_words_together": Asked("q=maria+silva", FULL, _has("maria", "silva")),
    "common_words_never_together": Asked("q=maria+omar", 0, _has("maria", "omar")),
    "common_search_and_a_filter": Asked("q=maria&risk=high", FULL, f"{_has('maria')} AND risk = 0"),
}
_DECISIONS = {
    "plain": Asked("", FULL),
    **_by_value("outcome", denied=FULL, incomplete=RARE),
    **_by_value("against_advice", false=FULL, true=RARE + 1),  # the original too
    "branch": Asked("branch=Branch+7", FULL, "review_id IN (SELECT id FROM jobs WHERE branch = 'Branch 7')"),
    "branch_rare": Asked(
        "branch=Outpost", RARE, "review_id IN (SELECT id FROM jobs WHERE branch = 'Outpost')"
    ),
}
_ASSIGNED = "applicant_id IN (SELECT id FROM cases WHERE assigned_to = '{}')".format
_REVIEWS = {
    "plain": Asked("", FULL),
    **_by_value("applicant_id", Q77=2),
    **_by_value("reference", R77=2),
    **_by_value("status", completed=FULL, failed=0),
    **_by_value("recommendation", approve=FULL),
    **_by_value("risk_category", high=FULL, unknown=2 * RARE),
    **_by_value("policy_status", met=FULL, no_policy=2 * RARE),
    **_by_value("mode", model=FULL, degraded=2 * RARE),
    **_by_value("loan_type", auto=FULL, student=2 * RARE),
    **_by_value("branch", **{"Branch 7": FULL, "Outpost": 2 * RARE}),
    "awaiting_decision": Asked("awaiting_decision=true", FULL, "to_decide"),
    "not_awaiting_decision": Asked("awaiting_decision=false", FULL, "NOT to_decide"),
    "assigned_to": Asked("assigned_to=Al", FULL, _ASSIGNED("Al")),
    "assigned_to_rare": Asked("assigned_to=Cy", 2 * RARE, _ASSIGNED("Cy")),
}


def measure(rig):
    with rig.desk() as small, rig.desk() as large:
        for desk, size in zip((small, large), SIZES, strict=True):
            fill(rig, desk, size)
        actions = [dict(_actions(desk)) for desk in (small, large)]
        return {name: in_turn([each[name] for each in actions], _REQUESTS) for name in actions[0]}


def _actions(desk):
    visitor = signed_in(desk)
    for path, client, table, order, page, views in (
        ("/console", visitor, "cases", _BY_DUE_DATE, TABLE_ROWS, _QUEUE | _deep_page(visitor)),
        ("/events", desk.api, "events", "place", DEFAULT_LIMIT, _feed(desk)),
        ("/decisions", desk.api, "decisions", "id DESC", DEFAULT_LIMIT, _DECISIONS | _by_time("decided_at")),
        ("/reviews", desk.api, "jobs", "id DESC", DEFAULT_LIMIT, _REVIEWS | _by_time("created_at")),
    ):
        for name, asked in views.items():
            get = partial(_get, client, f"{path}?{asked.query}")
            plainly = (
                f"SELECT id FROM {table} WHERE {asked.where} ORDER BY {asked.order or order} LIMIT {page}"
            )
            expected = [id_ for (id_,) in desk.sql(plainly)]
            assert len(expected) == (page if asked.rows is FULL else asked.rows), (path, name, expected)
            assert _ids_in(get()) == expected, (path, name)
            yield f"{path} {name}", get


def _get(client, path):
    return client.get(path).raise_for_status()


def _ids_in(answer):
    if answer.url.path != "/console":
        return [item["id"] for item in answer.json()["items"]]
    return list(dict.fromkeys(re.findall(r"\bQ\d+\b", answer.text.partition("<tbody")[2])))


def _deep_page(visitor):
    """A page near the end, found from the far end."""
    path = "/console?reverse=yes"
    for _ in range(2):
        page = _get(visitor, path)
        path = html.unescape(re.search(r'href="([^"]+)#queue">Next page', page.text)[1])
    later = f"({_BY_DUE_DATE}) > (SELECT {_BY_DUE_DATE} FROM cases WHERE id = '{_ids_in(page)[-1]}')"
    return {"deep_page": _waiting(path.partition("?")[2].replace("reverse=yes&", ""), FULL, later)}


def _feed(desk):
    last, *_, near = desk.sql(f"SELECT id, place FROM events ORDER BY place DESC LIMIT {2 * DEFAULT_LIMIT}")
    return {
        "first_page": Asked("", FULL),
        "near_the_end": Asked(f"cursor={near.id}", FULL, f"place > {near.place}"),
        "empty_poll": Asked(f"cursor={last.id}", 0, f"place > {last.place}"),
    }
