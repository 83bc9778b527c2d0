"""Works out from a driver's error why the database can't be used."""

import errno
import re
import sqlite3
from pathlib import Path

from sqlalchemy import exc

from loandesk.outages import Cause
from loandesk.store.write_check import file_fault

_URL = "LOANDESK_DATABASE_URL"
_ADVICE = {
    "unknown_host": f"The database's host name can't be found. Check the host in {_URL}.",
    "connection_refused": (
        f"Nothing accepts connections to the database. Start it, or check the host and port in {_URL}."
    ),
    "no_answer": (
        f"The database doesn't answer. Check that it runs, the network, and the host and port in {_URL}."
    ),
    "connection_lost": "The connection to the database was lost. If that lasts, see the server's log.",
    "restarting": "The database is starting or stopping. If that lasts, see the server's log.",
    "unknown_database": f"The server has no database of that name. Create it, or correct {_URL}.",
    "unknown_role": f"The database has no such role, or the role may not log in. Check the user in {_URL}.",
    "wrong_password": f"The database refused the user or the password. Check both in {_URL}.",
    "not_admitted": (
        "The server's pg_hba.conf doesn't admit this connection. "
        f"Add a rule there, or set sslmode in {_URL} to what the rules require."
    ),
    "bad_url": f"{_URL} has a parameter that PostgreSQL or its pooler doesn't take. Correct or remove it.",
    "bad_sslmode": (
        f"The sslmode in {_URL} is not valid. Use verify-full, verify-ca, require, prefer or disable."
    ),
    "tls_not_offered": f"The database doesn't offer TLS. Turn it on there, or change sslmode in {_URL}.",
    "untrusted_certificate": (
        "The database's certificate has expired or is not trusted. "
        f"Renew it, or name its authority's file with sslrootcert in {_URL}."
    ),
    "wrong_certificate_name": (
        f"The database's certificate is for another host. Use a name that it lists in {_URL}."
    ),
    "bad_tls_file": (
        f"A certificate or key file can't be read. Check sslrootcert, sslcert and sslkey in {_URL}."
    ),
    "too_many_connections": (
        "The database takes no more connections. Raise its limit, or run fewer processes."
    ),
    "busy": (
        "The database is too busy, or a lock is held for too long. "
        "If that lasts, look for a long transaction."
    ),
    "stalled": (
        "This process stalled during a transaction, so the database ended it. "
        "Check the host's load and memory."
    ),
    "out_of_memory": "The database is out of memory. Give it more.",
    "read_only": (
        "The database is read-only. "
        "Connect to the primary server, or make the database and its files writable."
    ),
    "permission_denied": (
        "Loandesk has no permission to use the database. "
        "Give its user the rights to the schema and tables, or to SQLite's files and their folder."
    ),
    "missing_folder": f"The folder of the SQLite file doesn't exist. Create it, or correct {_URL}.",
    "disk_full": "The database's disk is full. Make room on it.",
    "disk_error": (
        "The database can't read or write its files. Check its disk, and any limit on the size of a file."
    ),
    "corrupt": "The database is damaged, or the file is not a database. Restore it from a backup.",
}

# A whole SQLSTATE, or its class.
_BY_SQLSTATE = {
    "08": "connection_lost",
    "25006": "read_only",
    "25P03": "stalled",
    "40": "busy",
    "42501": "permission_denied",
    "53100": "disk_full",
    "53200": "out_of_memory",
    "53300": "too_many_connections",
    "55P03": "busy",
    "57014": "busy",
    "57": "restarting",
    "58": "disk_error",
    "XX001": "corrupt",
    "XX002": "corrupt",
}
# A failure to connect has no SQLSTATE, and PgBouncer gives all of its own the same. The first match wins.
_BY_MESSAGE = {
    "failed to resolve host": "unknown_host",
    "No space left on device|Disk quota exceeded": "disk_full",
    "authentication failed|no password supplied": "wrong_password",
    'database ".*" does not exist|no such database': "unknown_database",
    'role ".*" (does not exist|is not permitted to log in)|no such user': "unknown_role",
    "permission denied for database": "permission_denied",
    "too many (clients|connections)|slots are reserved|no more connections": "too_many_connections",
    "the database system is": "restarting",
    "pg_hba.conf": "not_admitted",
    "invalid sslmode|weak sslmode": "bad_sslmode",
    "server does not support SSL": "tls_not_offered",
    "certificate verify failed": "untrusted_certificate",
    "does not match host name": "wrong_certificate_name",
    "(certificate|private key) file": "bad_tls_file",
    "invalid connection option|invalid .*value|unsupported startup parameter": "bad_url",
    "session is read-only": "read_only",
    "Connection refused|No such file or directory": "connection_refused",
    "timeout expired|timed out|No route to host|unreachable|cannot connect to server": "no_answer",
    "query_wait_timeout": "busy",
    "closed the connection|connection is (lost|closed)|SSL SYSCALL|closed unexpectedly": "connection_lost",
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_PERM: "permission_denied",
    sqlite3.SQLITE_CANTOPEN: "permission_denied",
    sqlite3.SQLITE_IOERR: "disk_error",
    sqlite3.SQLITE_CORRUPT: "corrupt",
    sqlite3.SQLITE_NOTADB: "corrupt",
}
_BY_ERRNO: dict[int | None, str] = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EROFS: "read_only",
    errno.EACCES: "permission_denied",
    errno.EPERM: "permission_denied",
    errno.ENOENT: "missing_folder",
}


def cause_of(error: exc.DBAPIError | exc.TimeoutError, sqlite_file: Path | None) -> Cause | None:
    """None if the fault lies with the statement, and not with the database."""
    if isinstance(error, exc.TimeoutError):  # every connection of the pool stayed in use
        return _named("busy")
    if sqlite_file:
        code, name = getattr(error.orig, "sqlite_errorname", None), _on_sqlite(error.orig, sqlite_file)
    else:
        code = getattr(error.orig, "sqlstate", None)
        name = _on_postgres(error, code)
    if name or error.connection_invalidated:
        return _named(name or "connection_lost")
    if isinstance(error, exc.OperationalError | exc.InterfaceError):
        kind = code or type(error.orig).__name__
        return Cause("unknown", f"The database failed with {kind}. Check {_URL}, and see the server's log.")
    return None


def cause_of_file_fault(fault: OSError) -> Cause:
    return _named(_BY_ERRNO.get(fault.errno, "disk_error"))


def is_read_only(error: BaseException) -> bool:
    on_postgres = _BY_SQLSTATE.get(getattr(error, "sqlstate", ""))
    return "read_only" in (on_postgres, _BY_SQLITE_CODE.get(_sqlite_code(error)))


def _named(name: str) -> Cause:
    return Cause(name, _ADVICE[name])


def _on_postgres(error: exc.DBAPIError, sqlstate: str | None) -> str | None:
    by_code = _BY_SQLSTATE.get(sqlstate) or _BY_SQLSTATE.get(sqlstate[:2]) if sqlstate else None
    about_connection = error.statement is None or isinstance(error, exc.OperationalError)
    if about_connection and sqlstate in (None, "08P01"):
        message = str(error.orig)
        return next((name for words, name in _BY_MESSAGE.items() if re.search(words, message)), by_code)
    return by_code


def _on_sqlite(error: BaseException | None, file: Path) -> str | None:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY_DIRECTORY:
        return "permission_denied"
    code = _sqlite_code(error)
    # These two hide the system's own error, which may be a full disk.
    if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR) and (fault := file_fault(file)):
        return cause_of_file_fault(fault).name
    return _BY_SQLITE_CODE.get(code)


def _sqlite_code(error: BaseException | None) -> int:
    """Without the bits that extend it."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
