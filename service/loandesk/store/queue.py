"""Reads the queue, in a time that doesn't grow with it.

A few matches are fetched by the index of the rarest condition, and sorted. Where there are many, a page
of them is soon found by walking the index of the order, once for each stage.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Select,
    UnaryExpression,
    and_,
    bindparam,
    false,
    func,
    literal,
    or_,
    select,
    tuple_,
    union_all,
)
from sqlalchemy.sql.operators import custom_op

from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.cases.search import words_sought
from loandesk.domain.cases.standing import ON_THE_CLOCK, Stage
from loandesk.domain.cases.view import LISTED_STAGES, Sort, View
from loandesk.domain.policy.judgement import RiskCategory
from loandesk.store import totals
from loandesk.store.cases import ADVICE, RISKS, CaseRow
from loandesk.store.database import is_postgres
from loandesk.store.tables import case_words, cases

FEW = 1000  # no more matches than this are counted, or sorted without an index
_CAN_BE_OVERDUE: tuple[Stage, ...] = (*ON_THE_CLOCK, "with_applicant")
_COMMON = 5000  # conditions with more matches than this are not told apart
_WORDS_TRIED = 4
_COLUMNS: dict[Sort, str] = {"due": "due_on", "findings": "concerns", "assignee": "assigned_to"}
_LAST_CHARACTER = "\U0010ffff"

Place = Sequence[str | int | float]  # a case's values in the columns of an order
_Column = ColumnElement[Any]


class Count(NamedTuple):
    amount: int
    is_exact: bool = True  # or there are at least so many


class _Condition(NamedTuple):
    column: str
    holds: Callable[[_Column], ColumnElement[bool]]
    is_one_value: bool = False  # so its index gives the matches by due date
    word: str = ""  # if so, `case_words` is its index


@dataclass(frozen=True)
class Wanted:
    """A view, with what it leaves to the caller and the calendar filled in."""

    view: View
    today: date
    assigned_to: str | None = None  # "" for nobody
    not_assigned_to: Collection[str] = ()

    @property
    def order(self) -> list[str]:
        """Numbers can repeat, so the id comes last."""
        first = _COLUMNS.get(self.view.sort, self.view.sort)
        is_fixed = any(each.column == first and each.is_one_value for each in _conditions(self))
        return [*([] if is_fixed or first == "due_on" else [first]), "due_on", "number", "id"]

    def place_of(self, case: CaseRow) -> Place:
        return [getattr(case, name) for name in self.order]


def overdue(conn: Connection, today: date, cap: int) -> dict[Stage, int]:
    """Each stage is counted up to `cap`. The answer to an incomplete file is not the lender's to give."""
    counts = conn.execute(_counting_overdue(cap), {"today": today.toordinal()}).one()
    return dict(zip(_CAN_BE_OVERDUE, counts, strict=True))


@cache
def _counting_overdue(cap: int) -> Select[Any]:
    def late(stage: Stage) -> Select[Any]:
        query = select(cases.c.due_on).where(cases.c.stage == stage, cases.c.due_on < bindparam("today"))
        if stage == "with_applicant":
            query = query.where(cases.c.status == "counteroffered")
        return query.order_by(cases.c.due_on)  # or PostgreSQL may read the whole table

    return select(*(_counting(late(stage), cap).scalar_subquery() for stage in _CAN_BE_OVERDUE))


def by_stage(counted: Mapping[str, int], risk: RiskCategory | None = None) -> dict[Stage, int]:
    """From the running total `cases`."""
    risks = [risk] if risk else RISKS
    return {stage: sum(counted.get(f"{stage} {each or ''}", 0) for each in risks) for stage in LISTED_STAGES}


def can_be_place(wanted: Wanted, values: Sequence[object]) -> bool:
    """For values from outside, which the database may refuse."""

    def fits(name: str, value: object) -> bool:
        kind = CaseRow.__annotations__[name]
        if isinstance(value, int):
            return type(value) is kind and abs(value) < 2 ** (63 if name in ("number", "changed") else 31)
        return type(value) is kind

    return len(values) == len(wanted.order) and all(map(fits, wanted.order, values))


class Search:
    """One view, within one transaction."""

    def __init__(self, conn: Connection, wanted: Wanted) -> None:
        self._conn, self._wanted, self._conditions = conn, wanted, _conditions(wanted)
        self._rarest = self._find_rarest()
        self.count = self._count_from_totals() or self._count()

    def after(self, place: Place | None, limit: int, backwards: bool = False) -> list[CaseRow]:
        """Nearest to the place first."""
        order, falling = self._wanted.order, self._wanted.view.reverse != backwards

        def page(query: Select[Any], source: FromClause, start: Place | None = None) -> Select[Any]:
            keys = [source.c[name] for name in order]
            query = query.where(_beyond(keys, start, falling)) if start else query
            return query.order_by(*(key.desc() if falling else key for key in keys)).limit(limit)

        if self.count.is_exact and self.count.amount <= FEW:
            few = self._matches(*cases.c).limit(FEW).subquery()
            query = page(select(few).distinct(), few, place)
        else:
            walks = [page(self._walk(stage), cases, place).subquery() for stage in self._wanted.view.stages]
            merged = union_all(*map(select, walks)).subquery()
            query = page(select(merged), merged)
        return [CaseRow(**row) for row in self._conn.execute(query).mappings()]

    def _find_rarest(self) -> _Condition | None:
        words = sorted((each for each in self._conditions if each.word), key=lambda each: -len(each.word))
        tried = [*words[:_WORDS_TRIED], *(each for each in self._conditions if not each.word)]
        rarest, fewest = next(iter(tried), None), _COMMON
        for each in tried if len(tried) > 1 else ():
            if each.word:
                matches = select(case_words.c.word).where(_begins(each.word))
            else:
                stage, column = cases.c.stage, cases.c[each.column]
                matches = select(stage).where(stage.in_(self._wanted.view.stages), each.holds(column))
            if (found := self._conn.execute(_counting(matches, fewest)).scalar_one()) < fewest:
                rarest, fewest = each, found
        return rarest

    def _count_from_totals(self) -> Count | None:
        view = self._wanted.view
        if self._wanted.not_assigned_to or any(each.column != "risk" for each in self._conditions):
            return None
        counted = by_stage(totals.read(self._conn, "cases")["cases"], view.risk)
        return Count(sum(counted.get(stage, 0) for stage in view.stages))

    def _count(self) -> Count:
        found = self._matches(cases.c.id).limit(FEW + 1).subquery()
        rows, different = self._conn.execute(select(func.count(), func.count(found.c.id.distinct()))).one()
        return Count(min(different, FEW), rows <= FEW)

    def _matches(self, *columns: _Column) -> Select[Any]:
        """In no order. A case comes once for each of its words that begins with the rarest."""
        rarest, query = self._rarest, select(*columns)
        if rarest and rarest.word:
            query = query.join_from(case_words, cases, cases.c.id == case_words.c.applicant_id)
            query, indexed = query.where(_begins(rarest.word)), []
        else:
            indexed = ["stage", *([rarest.column] if rarest else [])]
        in_view = self._column("stage", indexed).in_(self._wanted.view.stages)
        return query.where(in_view, *self._filters(indexed))

    def _walk(self, stage: Stage) -> Select[Any]:
        indexed = [self._wanted.order[0]]
        if indexed == ["due_on"] and self._rarest and self._rarest.is_one_value:
            indexed.append(self._rarest.column)
        return select(cases).where(cases.c.stage == stage, *self._filters(indexed))

    def _filters(self, indexed: Collection[str]) -> list[ColumnElement[bool]]:
        # The rarest word's own test would only mislead PostgreSQL about the number of matches.
        is_joined = not indexed
        tested = [each for each in self._conditions if not (is_joined and each is self._rarest)]
        filters = [each.holds(self._column(each.column, indexed)) for each in tested]
        if self._wanted.view.overdue:
            stage, status = self._column("stage"), self._column("status")
            filters.append(or_(stage != "with_applicant", status == "counteroffered"))
        if self._wanted.not_assigned_to:
            filters.append(self._column("assigned_to").not_in(self._wanted.not_assigned_to))
        return filters

    def _column(self, name: str, indexed: Collection[str] = ()) -> _Column:
        """SQLite has no statistics to choose an index by. A plus sign keeps it from a column's."""
        column = cases.c[name]
        if name in indexed or is_postgres(self._conn):
            return column
        return UnaryExpression(column, operator=custom_op("+"), type_=column.type)


def _conditions(wanted: Wanted) -> list[_Condition]:
    view = wanted.view
    values = {
        "assigned_to": wanted.assigned_to,
        "branch": view.branch,
        "status": view.status,
        "risk": view.risk and RISKS.index(view.risk),
        "loan_type": view.loan_type and loan_type_key(view.loan_type),
        "advice": view.advice and ADVICE.index(view.advice),
        "concerns": 0 if view.findings is False else None,
    }
    found = [_equal(name, value) for name, value in values.items() if value is not None]
    if view.findings:
        found.append(_between("concerns", None, -1))
    if (view.min_amount, view.max_amount) != (None, None):
        ends = (view.max_amount, view.min_amount)
        found.append(_between("amount", *(None if end is None else -end for end in ends)))
    last_days = [view.due_by, wanted.today - timedelta(days=1) if view.overdue else None]
    if any(last_days):
        found.append(_between("due_on", None, min(filter(None, last_days)).toordinal()))
    if view.q:
        found += [*map(_with_word, words_sought(view.q))] or [_Condition("id", lambda _: false())]
    return found


def _equal(name: str, value: object) -> _Condition:
    return _Condition(name, lambda column: column == value, is_one_value=True)


def _between(name: str, least: float | None, most: float | None) -> _Condition:
    def holds(column: _Column) -> ColumnElement[bool]:
        if least is None:
            return column <= most
        return column >= least if most is None else column.between(least, most)

    return _Condition(name, holds)


def _with_word(word: str) -> _Condition:
    """A word holds only letters or digits, so nothing in it needs escaping."""
    return _Condition("words", lambda column: column.like(f"% {word}%"), word=word)


def _begins(word: str) -> ColumnElement[bool]:
    return and_(case_words.c.word >= word, case_words.c.word < word + _LAST_CHARACTER)


def _beyond(keys: Sequence[_Column], place: Place, falling: bool) -> ColumnElement[bool]:
    """The indexes lack the id, so the test without it is the one that finds the place."""
    values = [literal(value, key.type) for key, value in zip(keys, place, strict=True)]
    ours, theirs = (values, keys) if falling else (keys, values)
    return and_(tuple_(*ours[:-1]) >= tuple_(*theirs[:-1]), tuple_(*ours) > tuple_(*theirs))


def _counting(matches: Select[Any], cap: int) -> Select[Any]:
    return select(func.count()).select_from(matches.limit(cap).subquery())
