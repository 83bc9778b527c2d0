"""Keeps the queue's narrow copy of each applicant, and the words by which it is found."""

import json
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, update

from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.application.stored_record import Status
from loandesk.domain.cases.search import words_of
from loandesk.domain.cases.standing import Stage, Standing
from loandesk.domain.events import CaseGroups
from loandesk.domain.policy.judgement import RiskCategory
from loandesk.store.applicants import ApplicantRow, applied_on
from loandesk.store.prepared import Prepared
from loandesk.store.tables import case_words, cases

# What needs a person most comes first.
RISKS: tuple[RiskCategory | None, ...] = ("high", "unknown", "medium", "low", None)
ADVICE = ("needs_review", "approve", None)
NO_DUE_DATE = date.max.toordinal() + 1


class CaseRow(NamedTuple):
    """No column is null, and each rises in the order in which people want to read it."""

    id: str
    number: int
    stage: Stage
    status: Status
    risk: int  # its place in RISKS
    advice: int  # its place in ADVICE
    concerns: int  # their number, negated
    loan_type: str  # as a policy names it
    amount: float  # negated
    branch: str
    assigned_to: str
    due_on: int  # the day's ordinal
    changed: int  # seconds since 1970, negated
    words: str  # each after a space

    @property
    def groups(self) -> CaseGroups:
        return CaseGroups(self.status, self.stage, RISKS[self.risk], self.loan_type, self.branch)


_INSERT, _ADD_WORD = Prepared(insert(cases)), Prepared(insert(case_words))
_UPDATE = Prepared(update(cases).where(cases.c.id == bindparam("case_id")))
_REMOVE = Prepared(delete(cases).where(cases.c.id == bindparam("case_id")))
_REMOVE_WORD = Prepared(
    delete(case_words).where(
        case_words.c.word == bindparam("word"), case_words.c.applicant_id == bindparam("applicant_id")
    )
)


def case_of(row: ApplicantRow, standing: Standing) -> CaseRow:
    record, advice = json.loads(row.record), standing.present_advice
    due_on = standing.due_on(applied_on(row, record))
    return CaseRow(
        id=row.id,
        number=standing.number,
        stage=standing.stage,
        status=standing.status,
        risk=RISKS.index(advice.risk_category if advice else None),
        advice=ADVICE.index(advice.recommendation if advice else None),
        concerns=-advice.concerns if advice else 0,
        loan_type=loan_type_key(record.get("loan_type", "")),
        amount=-float(record.get("requested_amount", 0)),
        branch=record.get("branch", ""),
        assigned_to=standing.assigned_to or "",
        due_on=due_on.toordinal() if due_on else NO_DUE_DATE,
        changed=-int(standing.changed_at.timestamp()),
        words="" if standing.stage == "erased" else "".join(f" {word}" for word in words_of(record)),
    )


def keep(conn: Connection, changes: Sequence[tuple[CaseRow | None, CaseRow]]) -> None:
    """Each pair is a case as it was, or None if it is new, and as it is now."""
    present = [(before, now) for before, now in changes if now.stage != "erased"]
    words_before = {(word, was.id) for was, _ in changes if was for word in was.words.split()}
    words_now = {(word, now.id) for _, now in present for word in now.words.split()}
    work = (
        (_INSERT, [now._asdict() for before, now in present if not before]),
        (
            _UPDATE,
            [now._asdict() | {"case_id": now.id} for before, now in present if before not in (None, now)],
        ),
        (_REMOVE, [{"case_id": now.id} for _, now in changes if now.stage == "erased"]),
        (_REMOVE_WORD, _word_rows(words_before - words_now)),
        (_ADD_WORD, _word_rows(words_now - words_before)),
    )
    for statement, rows in work:
        statement.send(conn, *rows)


def _word_rows(pairs: set[tuple[str, str]]) -> list[dict[str, object]]:
    return [{"word": word, "applicant_id": applicant_id} for word, applicant_id in sorted(pairs)]
