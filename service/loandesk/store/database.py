"""Connections and explicit transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Double, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.sql.functions import FunctionElement

from loandesk.domain.errors import Invalid, Unavailable
from loandesk.outages import Cause, OutageLog
from loandesk.settings import Settings
from loandesk.store.causes import cause_of, cause_of_file_fault, is_read_only
from loandesk.store.keep_alive import IDLE_LIMIT, KeepAlive
from loandesk.store.prepared import PIPELINE, flush, keep_in_order, pipeline_of
from loandesk.store.write_check import file_fault, try_postgres

POOL_SIZE = 10
SQLITE_FILE = "loandesk.db"
_WAIT_S = 10
_TRUST_WRITE_CHECK_S = 2
_warnings = OutageLog("database_limited")

Found = TypeVar("Found")


class DatabaseDown(Unavailable):
    """Its cause is for the operator. Applicants may be shown its detail."""

    def __init__(self, cause: Cause) -> None:
        super().__init__("database_unavailable", "The database is not available.", 2)
        self.cause = cause


class database_time(FunctionElement[float]):
    """Seconds since 1970 by the database's clock, which every worker shares."""

    type = Double()
    inherit_cache = True


@compiles(database_time, "postgresql")
def _postgres_time(*_: Any, **__: Any) -> str:
    return "date_part('epoch', clock_timestamp())"


@compiles(database_time, "sqlite")
def _sqlite_time(*_: Any, **__: Any) -> str:
    return "((julianday('now') - 2440587.5) * 86400.0)"


def upsert(conn: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes an ON CONFLICT clause."""
    return postgresql.insert(table) if is_postgres(conn) else sqlite.insert(table)


def is_postgres(conn: Connection) -> bool:
    return conn.dialect.name == "postgresql"


class Database:
    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        if self.is_sqlite and sqlite3.sqlite_version_info < (3, 34):
            detail = f"SQLite is at {sqlite3.sqlite_version}. Loandesk needs 3.34 or later, or PostgreSQL."
            raise Invalid("sqlite_too_old", detail)
        self._file = Path(url.database or "") if self.is_sqlite else None
        self._engine = _engine(url, self.is_sqlite)
        self._keep_alive = KeepAlive()
        if not self.is_sqlite:
            self._keep_alive.start()
        self._outages = OutageLog("database_unavailable")
        self._checking = threading.Lock()
        self._check_again_at = 0.0
        self._write_fault: Cause | None = None
        # SQLite makes waiting writers poll, which starves some of them. A lock queues them.
        self._one_writer: AbstractContextManager[object] = (
            threading.Lock() if self.is_sqlite else nullcontext()
        )

    def read(self) -> AbstractContextManager[Connection]:
        """One consistent snapshot."""
        return self._transaction(
            "BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        )

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Commits on leaving. Lock an applicant before a job, and write running totals last."""
        with self._one_writer, self._transaction("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN") as conn:
            yield conn

    @contextmanager
    def autocommit(self) -> Iterator[Connection]:
        """For one round trip, which is then its own transaction."""
        with self._naming_outages(), self._engine.connect() as conn:
            try:
                yield conn
                flush(conn)
            finally:
                _drop_unsent(conn)

    def glance(self, read: Callable[[Connection], Found]) -> Found:
        """For a read that needs no snapshot: each statement sees its own moment. It may run twice."""
        with self._naming_outages():
            conn, found = self._connect_and(read)
            conn.close()
        return found

    def write_fault(self) -> Cause | None:
        """Why a write would fail. It is tried only now and then, however often this is called."""
        with self._checking:
            if time.monotonic() >= self._check_again_at:
                self._write_fault = self._try_writing()
                self._check_again_at = time.monotonic() + _TRUST_WRITE_CHECK_S
            return self._write_fault

    def empty_the_log(self) -> bool:
        """SQLite's write-ahead log keeps earlier copies of pages. False if a reader kept them in use."""
        if not self.is_sqlite:
            return True
        with self._one_writer, self.autocommit() as conn:
            return not conn.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()

    def close(self) -> None:
        self._keep_alive.close()
        self._engine.dispose()

    def _try_writing(self) -> Cause | None:
        try:
            if self._file is None:
                with self.write() as conn:
                    try_postgres(conn)
            elif fault := file_fault(self._file):
                raise self._down(cause_of_file_fault(fault))
        except DatabaseDown as down:
            return down.cause
        return None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._naming_outages(), self._connect_and(partial(_begin, begin))[0] as conn:
            connection = conn.connection.dbapi_connection
            self._keep_alive.keep(connection)
            try:
                yield conn
                _commit(conn)
            except BaseException:
                _roll_back(conn)
                raise
            finally:
                self._keep_alive.release(connection)

    def _connect_and(self, first: Callable[[Connection], Found]) -> tuple[Connection, Found]:
        """The first statement is also the ping: a connection that died in the pool is replaced unnoticed."""
        is_first_try = True
        while True:
            conn = self._engine.connect()
            try:
                return conn, first(conn)
            except BaseException as error:
                conn.close()
                if not (is_first_try and isinstance(error, exc.DBAPIError) and error.connection_invalidated):
                    raise
            is_first_try = False

    @contextmanager
    def _naming_outages(self) -> Iterator[None]:
        try:
            yield
        except (exc.DBAPIError, exc.TimeoutError) as error:
            if cause := cause_of(error, self._file):
                raise self._down(cause) from error
            raise

    def _down(self, cause: Cause) -> DatabaseDown:
        self._outages.report(cause)
        return DatabaseDown(cause)


def _begin(begin: str, conn: Connection) -> None:
    if pipeline := pipeline_of(conn):
        commands = [begin, f"SET LOCAL {IDLE_LIMIT}"] if pipeline.is_behind_pooler else [begin]
        pipeline.waiting += [(command.encode(), ()) for command in commands]
        flush(conn)
    else:
        conn.exec_driver_sql(begin)


def _commit(conn: Connection) -> None:
    if pipeline := pipeline_of(conn):
        pipeline.waiting.append((b"COMMIT", ()))
        flush(conn)
    else:
        conn.commit()


def _roll_back(conn: Connection) -> None:
    _drop_unsent(conn)
    try:
        if not conn.invalidated and conn.get_transaction() is None:
            conn.begin()  # SQLAlchemy has seen no statement, and would have nothing to roll back
        conn.rollback()
    except exc.DBAPIError:
        conn.invalidate()


def _drop_unsent(conn: Connection) -> None:
    if not conn.invalidated and (pipeline := pipeline_of(conn)):
        pipeline.waiting.clear()


def _url(settings: Settings) -> URL:
    if settings.database_url:
        url = make_url(settings.database_url.get_secret_value())
        return url if url.drivername == "sqlite" else url.set(drivername="postgresql+psycopg")
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Invalid("bad_settings", f"LOANDESK_DATA_DIR can't be created: {error.strerror}.") from None
    return URL.create("sqlite", database=str(settings.data_dir.resolve() / SQLITE_FILE))


def _engine(url: URL, is_sqlite: bool) -> Engine:
    engine = create_engine(
        url,
        isolation_level="AUTOCOMMIT",  # we send BEGIN ourselves
        hide_parameters=True,
        pool_size=POOL_SIZE,
        max_overflow=0,
        pool_timeout=_WAIT_S,
        pool_use_lifo=True,
        connect_args={"timeout": _WAIT_S}
        if is_sqlite
        else {"connect_timeout": 3, "tcp_user_timeout": 15_000, "client_encoding": "UTF8"},
    )
    event.listen(engine, "connect", _prepare_sqlite if is_sqlite else _prepare_postgres)
    event.listen(engine, "handle_error", _reconnect_if_read_only)
    if not is_sqlite:
        keep_in_order(engine)
    return engine


def _reconnect_if_read_only(context: ExceptionContext) -> None:
    """A connection stays read-only after a failover, or after the database has been made writable."""
    if is_read_only(context.original_exception):
        context.is_disconnect = True


def _prepare_postgres(connection: Any, record: ConnectionPoolEntry) -> None:
    """A pooler gives itself away by greeting us with a process id of its own making."""
    from loandesk.store.pipeline import Pipeline  # SQLite's users are spared the import

    pid, encoding = connection.execute("SELECT pg_backend_pid(), getdatabaseencoding()").fetchone()
    if encoding not in ("UTF8", "SQL_ASCII"):  # the second stores any bytes
        advice = f"The database's encoding is {encoding}, so some names can't be stored. Create it with UTF8."
        _warnings.report(Cause("not_utf8", advice))
    is_behind_pooler = pid != connection.info.backend_pid
    if not is_behind_pooler:  # a pooler's sessions are shared, so nothing may be left in one
        connection.execute(f"SET {IDLE_LIMIT}")
    record.info[PIPELINE] = Pipeline(connection, is_behind_pooler)
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    give_up = time.monotonic() + _WAIT_S
    while True:
        try:
            connection.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; "
                "PRAGMA secure_delete=ON;"  # always, since an edit frees a copy that an erasure couldn't find
            )
            return
        except sqlite3.OperationalError as error:
            # Switching a new file to WAL ignores the busy timeout when two processes do it at once.
            if "locked" not in str(error) or time.monotonic() > give_up:
                raise
            time.sleep(0.05)
