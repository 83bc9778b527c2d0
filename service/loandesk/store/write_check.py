"""Finds out whether a write would succeed, and stores nothing.

Storing a row wouldn't tell: on a full disk, a small one often fits in a page that exists already.
"""

import errno
import os
from pathlib import Path
from tempfile import TemporaryFile

from sqlalchemy import Connection, exc

_ROOM_KB = 1024
_OVER_TEMP_FILE_LIMIT = "53400"  # which says nothing about the disk
# The update needs the right to write. The rest overflows into a temporary file beside the tables.
_ON_POSTGRES = f"""
    UPDATE counters SET value = value WHERE false;
    SET LOCAL work_mem = '64kB';
    SET LOCAL temp_tablespaces = '';
    SELECT count(*) FROM unnest(array_fill(repeat('x', 1024), ARRAY[{_ROOM_KB}]))
"""


def try_postgres(conn: Connection) -> None:
    """Raises what a write would."""
    try:
        conn.exec_driver_sql(_ON_POSTGRES)
    except exc.OperationalError as error:
        if getattr(error.orig, "sqlstate", None) != _OVER_TEMP_FILE_LIMIT:
            raise


def file_fault(file: Path) -> OSError | None:
    """What keeps a SQLite file from growing. It isn't opened, since closing it would drop SQLite's locks."""
    try:
        with TemporaryFile(dir=file.parent) as beside:
            beside.write(os.urandom(_ROOM_KB * 1024))  # random, or a disk that compresses would need no room
    except OSError as fault:
        return fault
    if os.access(file, os.R_OK) and not os.access(file, os.W_OK):
        return OSError(errno.EROFS, "The file is read-only.")
    return None
