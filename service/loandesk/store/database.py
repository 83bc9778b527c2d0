"""Connections and explicit transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import URL, Connection, Double, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

from loandesk.domain.errors import Invalid, Unavailable
from loandesk.settings import Settings

POOL_SIZE = 10
SQLITE_FILE = "loandesk.db"
_WAIT_S = 10
# A frozen process must not keep its row locks: the server ends its transaction.
_POSTGRES_OPTIONS = "SET idle_in_transaction_session_timeout = '5s'"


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
        self._engine = _engine(url, self.is_sqlite)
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
        """For one statement, which is then its own transaction."""
        with _outage_as_unavailable(), self._engine.connect() as conn:
            yield conn

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with _outage_as_unavailable(), self._begin(begin) as conn:
            try:
                yield conn
                conn.commit()
            except BaseException:
                _roll_back(conn)
                raise

    def _begin(self, begin: str) -> Connection:
        """BEGIN doubles as the ping: a connection that died in the pool is replaced unnoticed."""
        for tries_left in (1, 0):
            conn = self._engine.connect()
            try:
                conn.exec_driver_sql(begin)
                break
            except exc.DBAPIError as error:
                conn.close()
                if not (error.connection_invalidated and tries_left):
                    raise
        return conn


@contextmanager
def _outage_as_unavailable() -> Iterator[None]:
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError) as error:
        lost = isinstance(error, exc.DBAPIError) and error.connection_invalidated
        if lost or isinstance(error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError):
            raise Unavailable("database_unavailable", "The database is not available.", 2) from error
        raise


def _roll_back(conn: Connection) -> None:
    try:
        conn.rollback()
    except exc.DBAPIError:
        conn.invalidate()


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
        else {"connect_timeout": 3, "tcp_user_timeout": 15_000},
    )
    event.listen(engine, "connect", _prepare_sqlite if is_sqlite else _prepare_postgres)
    return engine


def _prepare_postgres(connection: Any, _record: object) -> None:
    connection.execute(_POSTGRES_OPTIONS)
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    give_up = time.monotonic() + _WAIT_S
    while True:
        try:
            connection.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
            )
            return
        except sqlite3.OperationalError as error:
            # Switching a new file to WAL ignores the busy timeout when two processes do it at once.
            if "locked" not in str(error) or time.monotonic() > give_up:
                raise
            time.sleep(0.05)
