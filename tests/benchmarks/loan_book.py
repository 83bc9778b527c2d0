"""Fills PostgreSQL with copies of one real case: reviewed, flagged, reviewed again, and awaiting a decision.

What the lists filter and sort by is drawn afresh for each copy. The results and the seals are not, so the
copies would fail an audit. The oldest ten have rare values, and are closed.
"""

from tests.benchmarks.growing import add_copies, settle
from tests.benchmarks.scripts import after
from tests.support.cases import FIRST_NAMES
from tests.support.desk import sample

DAYS = 34  # over which they arrived, so a few are overdue
RARE = 10


def _one_of(*values):
    listed = ", ".join(f"'{value}'" for value in values)
    return f"(ARRAY[{listed}])[1 + floor(random() * {len(values)})]"


def _rarely(rare, usual):
    return f"CASE WHEN n <= {RARE} THEN '{rare}' ELSE {usual} END"


def _id_after(seconds):
    """As `new_id` would have made it, so long after the case arrived."""
    return f"lpad(to_hex(((extract(epoch FROM at) + {seconds}) * 1e6)::bigint), 14, '0') || left(md5(id), 18)"


def _patched(column, **values):
    pairs = ", ".join(f"'{name}', {value}" for name, value in values.items())
    return f"({column}::jsonb || jsonb_build_object({pairs}))::text"


_OWN_SURNAME = "initcap(translate(left(md5(n::text), 7), '0123456789ae', 'gklmnprstvwz'))"
_SURNAME = f"CASE WHEN n % 10 = 0 THEN 'Silva' ELSE {_OWN_SURNAME} END"
_DRAWN = {
    "id": "'Q' || n",
    "name": _rarely("Renée Fernández", f"{_one_of(*FIRST_NAMES)} || ' ' || {_SURNAME}"),
    "stage": _rarely("closed", "'to_decide'"),
    "status": _rarely("withdrawn", "'reviewing'"),
    "loan_type": _rarely("student", _one_of("home", "auto", "personal")),
    "amount": _rarely(900_000, "1000 * (1 + floor(random() * 499))"),
    "branch": _rarely("Outpost", "'Branch ' || floor(random() * 20)"),
    "assigned_to": _rarely("Cy", _one_of(*[""] * 8, "Al", "Bo")),
    "risk": _rarely("unknown", _one_of("high", *["medium"] * 3, *["low"] * 6)),
    "advice": _one_of("approve", "needs_review"),
    "concerns": f"{_one_of(*[0] * 8, 1, 2)}::int",
    "policy_status": _rarely("no_policy", _one_of("met", "not_met", "insufficient_data")),
    "mode": _rarely("degraded", "'model'"),
    "outcome": _rarely("incomplete", _one_of("approved", "denied", "flagged")),
    "against_advice": f"n <= {RARE}",
}
_WORDS = "' ' || translate(lower(c.name), 'éáë', 'eae') || ' q ' || c.n"
_PLACE_IN = "array_position(ARRAY{}, {}) - 1".format
_CASE = {name: f"c.{name}" for name in ("id", "stage", "status", "loan_type", "branch", "assigned_to")} | {
    "number": "c.n",
    "risk": _PLACE_IN(["high", "unknown", "medium", "low"], "c.risk"),
    "advice": _PLACE_IN(["needs_review", "approve"], "c.advice"),
    "concerns": "-c.concerns",
    "amount": "-c.amount",
    "due_on": "c.at::date + 30 - date '0001-01-01' + 1",
    "changed": "-extract(epoch FROM c.at)",
    "words": _WORDS,
}
_APPLICANT = {
    "id": "c.id",
    "status": "c.status",
    "latest_review_id": "c.second_review",
    "record": _patched(
        "record",
        **{name: f"c.{name}" for name in ("name", "loan_type", "branch")},
        applicant_id="c.id",
        requested_amount="c.amount",
        application_date="c.at::date",
    ),
    "standing": _patched(
        "standing",
        stage="c.stage",
        status="c.status",
        review_id="c.second_review",
        assigned_to="nullif(c.assigned_to, '')",
        advice="jsonb_build_object('review_id', c.second_review, 'recommendation', c.advice, "
        "'risk_category', c.risk, 'concerns', c.concerns)",
    ),
}
_REVIEW = {name: f"c.{name}" for name in ("loan_type", "branch", "policy_status", "mode")} | {
    "id": "CASE WHEN to_decide THEN c.second_review ELSE c.first_review END",
    "created_at": "c.at + to_decide::int * interval '2 seconds'",
    "applicant_id": "c.id",
    "reference": "'R' || c.n",
    "recommendation": "c.advice",
    "risk_category": "c.risk",
}
_DECIDED = {
    "id": "c.decision",
    "decided_at": "c.at + interval '1 second'",
    "against_advice": "c.against_advice",
}
_DECISION = _DECIDED | {
    "review_id": "c.first_review",
    "outcome": "c.outcome",
    "decision": _patched("original.decision", **_DECIDED, outcome="c.outcome"),
}
_EVENT = {"arrival": "c.n * 100 + arrival", "place": "c.n * 100 + arrival", "id": "md5(c.id || arrival)"}


def fill(rig, desk, size):
    """`size` cases and decisions, twice as many reviews, and three times as many events."""
    first = _add_original(rig, desk)
    drawn = ", ".join(f"{value} AS {name}" for name, value in _DRAWN.items())
    desk.sql(
        f"""SELECT setseed(0); CREATE TABLE copies AS
        SELECT *, {_id_after(0)} AS first_review, {_id_after(1)} AS decision, {_id_after(2)} AS second_review
        FROM (
            SELECT n, now() - interval '{DAYS} days' * (1 - n / {size + 1.0}) AS at, {drawn}
            FROM generate_series(1, {size - 1}) AS n
        ) AS drawn"""
    )
    # Of the steps, the ledger and the history, only what a list reads.
    of_first = {"job_id": "c.first_review"}
    for table, changed, where in (
        ("applicants", _APPLICANT, "true"),
        ("cases", _CASE, "true"),
        ("jobs", _REVIEW, "true"),
        ("steps", of_first, f"job_id = '{first}' AND seq = 1"),
        ("model_calls", of_first, f"job_id = '{first}' AND number = 1"),
        ("decisions", _DECISION, "true"),
        ("events", _EVENT, "type LIKE 'review.%' OR type LIKE 'decision.%'"),
    ):
        add_copies(desk, table, "copies AS c", changed, where)
    desk.sql(
        """INSERT INTO case_words SELECT unnest(string_to_array(ltrim(words), ' ')), id
        FROM cases WHERE id IN (SELECT id FROM copies) ORDER BY number"""
    )
    for name, label in (
        ("cases", "stage || ' ' || risk"),
        ("branches", "branch"),
        ("loan_types", "loan_type"),
    ):
        desk.sql(f"INSERT INTO counters SELECT '{name}', {label}, -1, count(*) FROM copies GROUP BY 2")
    desk.sql("DROP TABLE copies")
    settle(desk)
    for table, least in {"cases": size, "decisions": size, "jobs": 2 * size, "events": 3 * size}.items():
        assert desk.sql(f"SELECT count(*) FROM {table}")[0][0] >= least, table


def _add_original(rig, desk):
    """Gives the id of its first review."""
    rig.model.script, record = after(0), sample(requested_amount=50_000)
    with rig.worker(desk, 4):
        first = desk.review(record, "Q0")
        flag = {"outcome": "flagged", "note": "Check the income."}
        desk.api.post(f"/reviews/{first['id']}/decisions", json=flag).raise_for_status()
        desk.api.post("/applicants/Q0/reopen").raise_for_status()
        desk.review(record, "Q0")
    desk.get("/events")  # which gives them their places
    return first["id"]
