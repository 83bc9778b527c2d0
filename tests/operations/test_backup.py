"""Backup and restore, with the commands as the manual gives them."""

import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import psycopg
import pytest
import sqlalchemy

from tests.support.processes import REPOSITORY, clean_environment, wait_until
from tests.support.review_script import ADVICE, except_for, sensible
from tests.support.servers import postgres_program

IN_THE_CONTAINER = "docker compose exec -T postgres "


def documented(heading):
    """The commands under a heading, less those that only start and stop things, which the test does."""
    page = (REPOSITORY / "docs/operator/backups.md").read_text()
    block = re.search(rf"^### {heading}\n.*?```sh\n(.*?)```", page, re.M | re.S)[1]
    lines = [line.removeprefix(IN_THE_CONTAINER) for line in block.splitlines()]
    return "\n".join(line for line in lines if not line.startswith(("docker ", "deploy/up", "loandesk ")))


@pytest.fixture(params=["PostgreSQL", "SQLite"])
def installation(request, new_desk, model):
    """A desk whose database has the name that the page uses, and a way to follow the page."""
    programs, added = [Path(sys.executable).parent], {}
    if request.param == "SQLite":
        desk = new_desk(model=model, start=False, lease_s=2)
        desk.settings["data_dir"] = desk.folder / ".loandesk"
    else:
        postgres = request.getfixturevalue("postgres")
        with psycopg.connect(postgres.url(), autocommit=True) as conn:
            conn.execute("CREATE DATABASE loandesk")
        desk = new_desk("split", model=model, start=False, lease_s=2, database_url=postgres.url("loandesk"))
        programs.append(Path(postgres_program("pg_dump")).parent)
        added = {"PGHOST": "127.0.0.1", "PGPORT": postgres.port}
    environment = clean_environment(PATH=os.pathsep.join([*map(str, programs), os.environ["PATH"]]), **added)

    def follow(task):
        script = documented(f"{task} {request.param}")
        subprocess.run([shutil.which("sh"), "-ec", script], cwd=desk.folder, env=environment, check=True)

    return desk.start(), follow


def test_a_backup_taken_in_mid_review_restores_whole_and_the_review_resumes(installation, model):
    desk, follow = installation
    done, cost = desk.review(panel=True), desk.get("/costs")
    release = threading.Event()
    model.reset()
    model.script = except_for(ADVICE, lambda asked: release.wait(120) and sensible(asked))
    under_way = desk.submit()
    wait_until(lambda: any(asked.shape == ADVICE for asked in model.requests), "the review's last call")

    follow("Back up")
    release.set()
    later = desk.review()
    desk.ended(under_way)
    for process in (desk.server, *desk.workers):
        process.kill()
    model.reset()
    follow("Restore")
    desk.start()

    assert desk.get(f"/reviews/{done['id']}") == done
    assert desk.api.get(f"/reviews/{later['id']}").status_code == 404
    resumed = desk.ended(under_way)
    assert (resumed["status"], resumed["mode"]) == ("completed", "model")
    assert [asked.shape for asked in model.requests] == [
        ADVICE
    ]  # the replies in the backup aren't bought again
    assert desk.get("/costs")["model_calls"] == cost["model_calls"] + resumed["cost"]["model_calls"]
    assert desk.cli("audit", "verify", "--head", done["audit_head"]).stdout.startswith("OK: 2 jobs")
    with pytest.raises(sqlalchemy.exc.DBAPIError, match="append-only"):
        desk.sql("DELETE FROM steps")
