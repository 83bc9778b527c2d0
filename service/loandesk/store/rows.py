"""Typed rows. Each is a NamedTuple whose fields name the columns that it reads."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Table

Row = TypeVar("Row", bound=NamedTuple)


def columns_of(row: type[Row], table: Table, **computed: ColumnElement[Any]) -> list[ColumnElement[Any]]:
    """What to select for a row. A field that is neither a column nor `computed` fails on import."""
    return [computed[name].label(name) if name in computed else table.c[name] for name in row._fields]


def all_rows(row: type[Row], found: Iterable[Sequence[Any]]) -> list[Row]:
    return [row._make(values) for values in found]


def first_row(row: type[Row], found: Iterable[Sequence[Any]]) -> Row | None:
    return next(iter(all_rows(row, found)), None)
