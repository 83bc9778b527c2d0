"""Reads the queue, in a time that doesn't grow with it.

A few matches are fetched by the index of the rarest condition, and counted and sorted in one pass. Where
there are many, a page of them is soon found by walking the index of the order, once for each stage.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, cached_property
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
    text,
    true,
    tuple_,
    union_all,
)
from sqlalchemy.sql.operators import custom_op

from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.application.stored_record import Status
from loandesk.domain.cases.search import words_sought
from loandesk.domain.cases.standing import ON_THE_CLOCK, Stage
from loandesk.domain.cases.view import LISTED_STAGES, Sort, View
from loandesk.domain.policy.judgement import RiskCategory
from loandesk.store import totals, word_index
from loandesk.store.cases import ADVICE, RISKS, CaseRow
from loandesk.store.database import is_postgres
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import case_words, cases
from loandesk.store.tables.applications import HAS_UNUSUAL_STATUS, USUAL_STATUSES

FEW = 1000  # no more matches than this are counted, or sorted without an index
_CAN_BE_OVERDUE: tuple[Stage, ...] = (*ON_THE_CLOCK, "with_applicant")
_COMMON = 2000  # conditions with more matches than this are not told apart
_WORDS_TRIED = 4
_TELLING_LETTERS = 3  # fewer may begin a word of nearly every case
# Where `Standing` can put the statuses that have no index.
_STAGES_WITH: dict[Status | None, tuple[Stage, ...]] = {
    "intake": ("intake",),
    "reviewing": ("in_review", "to_decide", "second_approval"),
    "approved": ("second_approval", "conditions", "closed"),
}
_COLUMNS: dict[Sort, str] = {"due": "due_on", "findings": "concerns", "assignee": "assigned_to"}
_CASE = columns_of(CaseRow, cases)
_EVERY_COLUMN: Select[Any] = select(text("*"))

Place = Sequence[str | int | float]  # a case's values in the columns of an order
_Column = ColumnElement[Any]


class Count(NamedTuple):
    amount: int
    is_exact: bool = True  # or there are at least so many

    @property
    def are_few(self) -> bool:
        return self.is_exact and self.amount <= FEW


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

    @property
    def stages(self) -> list[Stage]:
        possible = _STAGES_WITH.get(self.view.status, self.view.stages)
        return [stage for stage in self.view.stages if stage in possible]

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
            query = query.where(_has_status("counteroffered").holds(cases.c.status))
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
        self._count = self._count_from_totals()

    @property
    def count(self) -> Count:
        """It costs nothing once a page has been read."""
        return self._count or self._sort_few(None, 0, falling=False)[0]

    def after(self, place: Place | None, limit: int, backwards: bool = False) -> list[CaseRow]:
        """Nearest to the place first."""
        falling = self._wanted.view.reverse != backwards
        if self._count is None or self._count.are_few:
            self._count, found = self._sort_few(place, limit, falling)
            if self._count.are_few:
                return found
        return self._walk(place, limit, falling)

    def _walk(self, place: Place | None, limit: int, falling: bool) -> list[CaseRow]:
        order = self._wanted.order
        indexed = order[:1]
        if indexed == ["due_on"]:
            indexed += [each.column for each in self._rarest if each.is_one_value]
        walk = self._page(select(*_CASE).where(*self._filters(indexed)), cases, place, limit, falling)
        # With named columns, SQLAlchemy takes longer to build this than the database to run it.
        walks = [
            _EVERY_COLUMN.select_from(walk.where(cases.c.stage == stage).subquery())
            for stage in self._wanted.stages
        ]
        merged = union_all(*walks).order_by(*(text(f"{name} DESC" if falling else name) for name in order))
        return all_rows(CaseRow, self._conn.execute(merged.limit(limit)))

    def _sort_few(self, place: Place | None, limit: int, falling: bool) -> tuple[Count, list[CaseRow]]:
        """The page is right only if the matches turn out to be few."""
        found = self._matches(*(cases.c[name] for name in self._wanted.order)).limit(FEW + 1).cte()
        different = select(found).distinct().cte() if self._words else found
        counts = select(*(_size_of(each) for each in (found, different))).subquery()
        page = self._page(select(different.c.id), different, place, limit, falling).subquery()
        # Outer joins, so that the counts come back even with an empty page.
        joined = counts.outerjoin(page, true()).outerjoin(cases, cases.c.id == page.c.id)
        query = self._page(select(counts, *_CASE).select_from(joined), cases, None, limit + 1, falling)
        rows: Sequence[Any] = self._conn.execute(query).all()
        matches, amount = rows[0][:2]
        listed = [CaseRow(*row[2:]) for row in rows if row.id is not None]
        return Count(min(amount, FEW), matches <= FEW), listed

    def _page(
        self, query: Select[Any], source: FromClause, place: Place | None, limit: int, falling: bool
    ) -> Select[Any]:
        keys = [source.c[name] for name in self._wanted.order]
        query = query.where(_beyond(keys, place, falling)) if place else query
        return query.order_by(*(key.desc() if falling else key for key in keys)).limit(limit)

    @cached_property
    def _rarest(self) -> list[_Condition]:
        """The condition to start from, or two words if both are common."""
        words = sorted((each for each in self._conditions if each.word), key=lambda each: -len(each.word))
        # A column goes first, and so wins a tie: its matches are far cheaper to fetch than a word's.
        tried = [*(each for each in self._conditions if not each.word), *words[:_WORDS_TRIED]]
        if len(tried) < 2 or (is_postgres(self._conn) and not words):  # it has statistics for the columns
            return tried[:1]
        rarest, fewest = tried[0], _COMMON
        for each in tried:
            if each.word:
                matches = word_index.ids_with(each.word).order_by(case_words.c.word)  # so by the index
            else:
                stage, column = cases.c.stage, cases.c[each.column]
                matches = select(stage).where(stage.in_(self._wanted.stages), each.holds(column))
            if (found := self._conn.execute(_counting(matches, fewest)).scalar_one()) < fewest:
                rarest, fewest = each, found
        is_a_common_pair = fewest == _COMMON and len(words) > 1 and len(words[1].word) >= _TELLING_LETTERS
        return words[:2] if is_a_common_pair else [rarest]

    @property
    def _words(self) -> list[str]:
        return [each.word for each in self._rarest if each.word]

    def _count_from_totals(self) -> Count | None:
        view = self._wanted.view
        if self._wanted.not_assigned_to or any(each.column != "risk" for each in self._conditions):
            return None
        counted = by_stage(totals.read(self._conn, "cases")["cases"], view.risk)
        return Count(sum(counted.get(stage, 0) for stage in view.stages))

    def _matches(self, *columns: _Column) -> Select[Any]:
        """In no order. A case may come once for each of its words that begins with the rarest."""
        indexed = [] if self._words else ["stage", *(each.column for each in self._rarest)]
        in_view = self._column("stage", indexed).in_(self._wanted.stages)
        query = select(*columns).where(in_view, *self._filters(indexed))
        return word_index.among(self._conn, query, self._words) if self._words else query

    def _filters(self, indexed: Collection[str]) -> list[ColumnElement[bool]]:
        filters = [each.holds(self._column(each.column, indexed)) for each in self._conditions]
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
        "risk": view.risk and RISKS.index(view.risk),
        "loan_type": view.loan_type and loan_type_key(view.loan_type),
        "advice": view.advice and ADVICE.index(view.advice),
        "concerns": 0 if view.findings is False else None,
    }
    found = [_equal(name, value) for name, value in values.items() if value is not None]
    if view.status:
        found.append(_has_status(view.status))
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


def _has_status(status: Status) -> _Condition:
    if status in USUAL_STATUSES:
        return _Condition("status", lambda column: column == status)
    # SQLite uses a partial index only for a query that repeats its condition.
    return _Condition("status", lambda column: and_(column == status, HAS_UNUSUAL_STATUS), is_one_value=True)


def _between(name: str, least: float | None, most: float | None) -> _Condition:
    def holds(column: _Column) -> ColumnElement[bool]:
        if least is None:
            return column <= most
        return column >= least if most is None else column.between(least, most)

    return _Condition(name, holds)


def _with_word(word: str) -> _Condition:
    """A word holds only letters or digits, so nothing in it needs escaping."""
    return _Condition("words", lambda column: column.like(f"% {word}%"), word=word)


def _beyond(keys: Sequence[_Column], place: Place, falling: bool) -> ColumnElement[bool]:
    """The indexes lack the id, so the test without it is the one that finds the place."""
    values = [literal(value, key.type) for key, value in zip(keys, place, strict=True)]
    ours, theirs = (values, keys) if falling else (keys, values)
    return and_(tuple_(*ours[:-1]) >= tuple_(*theirs[:-1]), tuple_(*ours) > tuple_(*theirs))


def _size_of(source: FromClause) -> _Column:
    return select(func.count()).select_from(source).label(None)


def _counting(matches: Select[Any], cap: int) -> Select[Any]:
    return select(func.count()).select_from(matches.limit(cap).subquery())
