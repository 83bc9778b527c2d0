"""Statements on a review's path, which are compiled once and sent straight to PostgreSQL.

SQLAlchemy and psycopg spend several times as long on a statement as the server does. On SQLite, and for
large batches, these run in the ordinary way.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy import Connection, Engine, Select, TextClause, UpdateBase, event
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.engine.interfaces import ExecutionContext
from sqlalchemy.sql.compiler import SQLCompiler

if TYPE_CHECKING:
    from loandesk.store.pipeline import Pipeline

PIPELINE = "pipeline"  # its key in a connection's `info`
MOST_AT_ONCE = 16
_FAILURE = "pipeline_failure"
_DIALECT = PGDialect_psycopg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]

Given = Mapping[str, Any]
Rows = Sequence[Sequence[Any]]
_Convert = Callable[[Any], Any]


class _Compiled(NamedTuple):
    sql: bytes
    constants: Given
    names: list[str]  # of the parameters, in order
    lists: list[str]  # those that fill an IN
    to_store: list[tuple[int, _Convert]]  # by the parameter's place
    to_read: list[tuple[int, _Convert]]  # by the column's place

    def fits(self, given: Given) -> bool:
        return all(len(given[name]) == 1 for name in self.lists)

    def with_values(self, given: Given) -> tuple[bytes, list[Any]]:
        known = {**self.constants, **given}
        for name in self.lists:
            [known[name]] = known[name]
        return self.sql, _converted([known[name] for name in self.names], self.to_store)


class Prepared:
    """Make it once, since each connection keeps what it has prepared."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | UpdateBase | TextClause) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}  # by the names that are given

    def rows(self, conn: Connection, *given: Given) -> Rows:
        """What it selects or returns. Only an INSERT may be given several rows."""
        pipeline, first = pipeline_of(conn), given[0] if given else {}
        if pipeline is None or len(given) > 1 or not (compiled := self._compiled_for(first)).fits(first):
            return conn.execute(self._statement, given or None).all()
        pipeline.waiting.append(compiled.with_values(first))
        return [_converted(list(row), compiled.to_read) for row in flush(conn)]

    def send(self, conn: Connection, *rows: Given) -> None:
        """Runs it for each row. It may travel with the next statement or the commit, and so fail there."""
        pipeline = pipeline_of(conn)
        if pipeline and 0 < len(rows) <= MOST_AT_ONCE:
            pipeline.waiting.extend(map(self._compiled_for(rows[0]).with_values, rows))
        elif rows:
            conn.execute(self._statement, rows)

    def _compiled_for(self, given: Given) -> _Compiled:
        names = tuple(given)
        if names not in self._compiled:
            self._compiled[names] = self._compile(names)
        return self._compiled[names]

    def _compile(self, given: Sequence[str]) -> _Compiled:
        compiled = self._statement.compile(dialect=_DIALECT, column_keys=given)
        assert isinstance(compiled, SQLCompiler)
        lists = [name for name in given if name in compiled.binds and compiled.binds[name].expanding]
        state = compiled.construct_expanded_state({name: [0] if name in lists else 0 for name in given})
        list_of = {items[0]: name for name, items in state.parameter_expansion.items()}
        names = [list_of.get(name, name) for name in state.positiontup or ()]
        to_store = [
            compiled.binds[name].type.dialect_impl(_DIALECT).bind_processor(_DIALECT) for name in names
        ]
        to_read = [
            column.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None)
            for column in getattr(self._statement, "exported_columns", ())
        ]
        return _Compiled(
            state.statement.encode(), state.parameters, names, lists, _by_place(to_store), _by_place(to_read)
        )


def pipeline_of(conn: Connection) -> "Pipeline | None":
    pipeline: Pipeline | None = conn.info.get(PIPELINE)
    return pipeline


def flush(conn: Connection) -> Rows:
    """Runs what is waiting, and gives the last statement's rows."""
    pipeline = pipeline_of(conn)
    if pipeline is None or not pipeline.waiting:
        return []
    try:
        return pipeline.flush()
    except conn.dialect.loaded_dbapi.Error as error:
        # Raised again inside a statement, so that SQLAlchemy wraps it and replaces any lost connection.
        conn.info[_FAILURE] = error
        conn.exec_driver_sql("")
        raise


def keep_in_order(engine: Engine) -> None:
    """Whatever is waiting runs before any ordinary statement."""
    for name in ("do_execute", "do_executemany", "do_execute_no_params"):
        event.listen(engine, name, _before_a_statement)


def _before_a_statement(*arguments: Any) -> None:
    context: ExecutionContext = arguments[-1]
    try:
        info = context.root_connection.info
    except NotImplementedError:  # SQLAlchemy is still getting to know the server
        return
    if failure := info.pop(_FAILURE, None):
        raise failure
    if (pipeline := info.get(PIPELINE)) and pipeline.waiting:
        pipeline.flush()


def _by_place(converters: Sequence[_Convert | None]) -> list[tuple[int, _Convert]]:
    return [(place, convert) for place, convert in enumerate(converters) if convert]


def _converted(values: list[Any], converters: Sequence[tuple[int, _Convert]]) -> list[Any]:
    for place, convert in converters:
        values[place] = convert(values[place])
    return values
