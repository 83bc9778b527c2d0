"""A desk's database as plain SQL, and back."""

import re
import sqlite3
import subprocess
from contextlib import closing

import psycopg

from tests.support.processes import clean_environment
from tests.support.servers import postgres_program

# What ties a dump to one version of PostgreSQL or to psql: session settings and backslash commands.
# Quoted text is matched first, and kept, because a prompt's own lines may look the same.
_NOT_PORTABLE = re.compile(r"('[^']*')|^(?:(?:--|\\|SET |SELECT pg_catalog\.set_config).*)?\n", re.MULTILINE)


def dump(desk):
    if url := desk.settings.get("database_url"):
        command = [postgres_program("pg_dump"), "--inserts", "--no-owner", "--no-privileges", url]
        text = subprocess.check_output(command, env=clean_environment(PGTZ="UTC"), encoding="utf-8")
        return _NOT_PORTABLE.sub(r"\1", text)
    with _sqlite(desk) as conn:
        return "\n".join(conn.iterdump()) + "\n"


def load(desk, path):
    text = path.read_text("utf-8")
    if url := desk.settings.get("database_url"):
        with psycopg.connect(url) as conn:
            conn.execute(text)
    else:
        desk.settings["data_dir"].mkdir()
        with _sqlite(desk) as conn:
            conn.executescript(text)


def _sqlite(desk):
    return closing(sqlite3.connect(desk.settings["data_dir"] / "loandesk.db"))
