"""Gaps in a table, and rows that can never be the first to match."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from math import ceil, floor

from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.describing import describe_as
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.domain.application.ranges import ZERO, between, ends
from loandesk.domain.checking.tiers import Span, spans_of
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.file.written import WrittenLoanType
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.policy.tables import Column, Rows, Table, first_of
from loandesk.domain.yaml_file import Problem

_MAX_COMBINATIONS = 200_000
_GAPS_SHOWN = 3

_Cases = dict[Rows, str]  # the rows that match some values of an input, and those values in words


class _TooIntricate(Exception):
    pass


def lint_tables(written: WrittenLoanType) -> Iterator[Problem]:
    for name, table in written.loan.definitions.items():
        if not isinstance(table, Table):
            continue
        at = written.places[name]
        line = written.file.line_of(*at)
        try:
            for number, detail in _unreachable(table):
                yield Problem(written.file.line_of(*at, "rows", number - 1), f"in {name}, {detail}")
            # Another loan type may be the one that uses a shared table.
            for gap in _gaps(table, written.loan) if name in written.loan.used else ():
                detail = f"{name} has a gap, and is unknown there: no row matches when {gap}"
                yield Problem(
                    line,
                    f"{detail}; add a row or a column, with the value `unknown` if there is none",
                    "warning",
                )
        except _TooIntricate:
            yield Problem(line, f"{name} has too many combinations to check for gaps; split it", "warning")


def _unreachable(table: Table) -> Iterator[tuple[int, str]]:
    every_case = [dict.fromkeys(column.possible(None, None), "") for column in table.columns]
    reached = {first_of(rows) for rows in _combined(every_case)[0]}
    for index, row in enumerate(table.rows):
        is_last_resort = row is table.rows[-1] and all(cell == "anything" for cell in row.cells)
        if index not in reached and not is_last_resort:
            detail = f"the row for {', '.join(row.written)[:200]} is unreachable"
            yield row.number, f"{detail}: the rows above it match all that it does; move it up, or remove it"


def _gaps(table: Table, loan: LoanPolicy) -> list[str]:
    _, gaps = _combined([_cases(column, loan) for column in table.columns])
    more = len(gaps) - _GAPS_SHOWN
    return (
        gaps if more <= 0 else [*gaps[: _GAPS_SHOWN - 1], f"{gaps[_GAPS_SHOWN - 1]} (and {more:,} more gaps)"]
    )


def _combined(columns: list[_Cases]) -> tuple[set[Rows], list[str]]:
    """Each set of rows that can match together, and an example of each way for none to."""
    states: dict[Rows, tuple[str, ...]] = {-1: ()}
    gaps = []
    for cases in columns:
        if len(states) * len(cases) > _MAX_COMBINATIONS:
            raise _TooIntricate
        following: dict[Rows, tuple[str, ...]] = {}
        for state, example in states.items():
            for rows, words in cases.items():
                if not state & rows:
                    gaps.append(" and ".join((*example, words)))
                elif state & rows not in following:
                    following[state & rows] = (*example, words)
        states = following
    return set(states), gaps


def _cases(column: Column, loan: LoanPolicy) -> _Cases:
    """Only for values that an application could have, and still meet a tier."""
    subject, cases = column.input, dict[Rows, list[str]]()
    if subject.is_word:
        for word, rows in column.by_word.items():
            cases.setdefault(rows, []).append(str(word).lower() if isinstance(word, bool) else word)
        if subject.kind == "text":
            cases.setdefault(column.anything, []).append("anything else")
    else:
        allowed, counts = _allowed(column.subject, loan), column.whole_numbers or _is_a_count(subject, loan)
        for rows, run in groupby(range(len(column.by_stretch)), column.by_stretch.__getitem__):
            stretches = list(run)
            span = allowed.overlap(Span(*ends(column.values_in(stretches[0], stretches[-1]))))
            if counts and all(edge == int(edge) for edge in column.edges):
                span = _whole_numbers_in(span)
            if span.low <= span.high:
                words = describe_as(Declaration(subject.unit), between(*span), column.edges)
                cases.setdefault(rows, []).append(words)
    return {rows: f"{subject.text} is {' or '.join(words[:_GAPS_SHOWN])}" for rows, words in cases.items()}


def _allowed(subject: Expression, loan: LoanPolicy) -> Span:
    name = subject.name
    natural = Span((MIN_SCORE, 0), (MAX_SCORE, 0)) if subject.kind == "points" else Span(low=(ZERO, 0))
    if name in ("term_months", "borrowers") or subject.kind == "date":
        natural = Span(low=(Decimal(1), 0))
    by_tier = [
        spans_of(loan.require + each.applies_when + each.conditions).get(name, Span()) for each in loan.tiers
    ]
    return natural.overlap(Span(min(span.low for span in by_tier), max(span.high for span in by_tier)))


def _is_a_count(expression: Expression, loan: LoanPolicy) -> bool:
    """A lender's plain number, such as a count of units, is taken to be whole where its cells are."""
    waiting, seen = [expression], set[str]()
    while waiting:
        part = waiting.pop()
        if part.operation in ("+", "-", "min", "max"):
            waiting += part.operands
        elif part.operation == "round_down":
            waiting.append(part.operands[1])
        elif isinstance(body := loan.definitions.get(part.name), Expression):
            waiting += [] if part.name in seen else [body]
            seen.add(part.name)
        elif part.name:
            if body or loan.declaration_of(part.name).unit != "number":
                return False
        elif part.operation != "year_of" and (part.number is None or part.number != int(part.number)):
            return False
    return True


def _whole_numbers_in(span: Span) -> Span:
    (low, up), (high, down) = span
    if low.is_finite():
        low = Decimal(floor(low) + 1 if up else ceil(low))
    if high.is_finite():
        high = Decimal(ceil(high) - 1 if down else floor(high))
    return Span((low, 0), (high, 0))
