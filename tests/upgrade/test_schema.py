"""The migrations build the schema that the code expects, and old databases stay readable."""

from concurrent.futures import ThreadPoolExecutor

import sqlalchemy
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from loandesk.store import schema, tables
from tests.upgrade import dumps
from tests.upgrade.releases import RELEASED


def test_the_migrations_match_the_tables(new_desk, layout):
    desk = new_desk(layout, start=False)
    with ThreadPoolExecutor(3) as pool:  # as when several replicas start at once
        list(pool.map(lambda _: desk.cli("db", "upgrade"), range(3)))

    with sqlalchemy.create_engine(desk.database_url, poolclass=sqlalchemy.NullPool).connect() as conn:
        differences = compare_metadata(MigrationContext.configure(conn), SQLModel.metadata)

    assert tables.jobs.metadata is SQLModel.metadata
    assert differences == []
    assert desk.sql("SELECT version FROM policies") == [(1,)]
    assert ScriptDirectory(str(schema.MIGRATIONS)).get_current_head() == schema.LATEST


def test_postgres_is_migrated_only_when_asked(new_desk):
    refused = new_desk("split", start=False).cli("keys", "list", check=False)

    assert refused.returncode == 2
    assert "loandesk db upgrade" in refused.stderr


def test_a_database_from_a_newer_release_is_left_alone(new_desk):
    desk = new_desk(start=False)
    desk.cli("db", "upgrade")
    desk.sql("UPDATE alembic_version SET version_num = '9999'")

    refused = desk.cli("db", "upgrade", check=False)

    assert refused.returncode == 2
    assert "newer release" in refused.stderr


def test_a_database_of_the_first_schema_opens_whole_and_its_queue_runs(new_desk):
    desk = new_desk(start=False)
    dumps.load(desk, RELEASED / "database-0001.sql")

    desk.start()

    queued, decided = desk.get("/reviews")["items"]
    assert (decided["decision"]["outcome"], decided["cost"]["usd"]) == ("approved", "0.003")
    assert desk.ended(queued)["result"]["risk_category"] == "medium"
    desk.cli("audit", "verify", "--head", decided["audit_head"])


def test_an_import_that_was_queued_under_the_first_schema_becomes_a_batch(new_desk):
    desk = new_desk(start=False)
    dumps.load(desk, RELEASED / "database-0001.sql")
    columns = [row.name for row in desk.sql("PRAGMA table_info(jobs)")]
    for job_id in ("imported-1", "imported-2"):
        changed = {"id": f"'{job_id}'", "created_at": "'2026-01-01 00:00:00.000000'"}
        copied = ", ".join(changed.get(name, name) for name in columns)
        desk.sql(f"INSERT INTO jobs SELECT {copied} FROM jobs WHERE status = 'queued' LIMIT 1")

    desk.cli("db", "upgrade")

    places = desk.sql("SELECT lane, turn FROM jobs ORDER BY id")
    assert places == [(None, None), ("reviews", 1), ("backlog", 1), ("backlog", 2)]


def test_a_record_stored_under_the_first_schema_can_be_found_by_its_customer(new_desk):
    desk = new_desk(start=False)
    dumps.load(desk, RELEASED / "database-0001.sql")
    desk.sql("UPDATE applicants SET record = json_set(record, '$.customer_id', 'C-' || id)")

    desk.cli("db", "upgrade")

    assert desk.sql("SELECT DISTINCT customer_id = 'C-' || id FROM applicants") == [(1,)]
