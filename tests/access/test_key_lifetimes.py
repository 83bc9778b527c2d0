"""A key's expiry and last use, and the console's page of keys."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from loandesk.runtime import open_services
from loandesk.settings import Settings
from loandesk.usecases.sessions import new_link_secret
from tests.support.browser import Visitor, signed_in
from tests.support.desk import fresh_id
from tests.support.processes import wait_until
from tests.upgrade import dumps
from tests.upgrade.releases import RELEASED

LONG_AGO = "2020-01-01 00:00:00.000000"


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def make(desk, **fields):
    return desk.api.post("/keys", json={"name": fresh_id("key"), "role": "admin"} | fields)


def named(desk, name):
    return [key for key in desk.get("/keys", limit=500)["items"] if key["name"] == name]


def expire(desk, name):
    desk.sql("UPDATE api_keys SET expires_at = :then WHERE name = :name", then=LONG_AGO, name=name)


def test_an_expired_key_ends_with_its_sessions_links_and_cases(desk):
    key, visitor = make(desk, expires_at="2999-01-01T05:30:00+05:30").json(), Visitor(desk)
    assignee = f"/applicants/{desk.review()['applicant_id']}/assignment"
    with open_services(Settings(**desk.settings)) as services:
        link = new_link_secret(services, key["name"])
    visitor.submit("/console/sign-in", key=key["key"])

    def works():
        return [
            desk.client(key["key"]).get("/reviews").is_success,
            visitor.get("/console/session").json()["name"] is not None,
            desk.api.put(assignee, json={"assigned_to": key["name"]}).is_success,
        ]

    assert (key["expires_at"], works()) == ("2999-01-01T00:00:00Z", [True] * 3)
    expire(desk, key["name"])

    assert works() == [False] * 3
    assert visitor.submit("/console/sign-in", link=link).status_code == 401


def test_an_expiry_must_be_a_time_to_come(desk):
    for expires_at in ("2020-01-01", "soon", "9999-12-31T23:59:59-10:00"):
        assert make(desk, expires_at=expires_at).json()["errors"][0]["pointer"] == "/expires_at"
    assert (
        "--expires takes"
        in desk.cli("keys", "create", "x", "--role=admin", "--expires=3w", check=False).stderr
    )


def test_a_file_gets_a_new_key_once_its_own_has_expired(desk, tmp_path):
    name, path = fresh_id("key"), tmp_path / "key"
    create = ("keys", "create", name, "--role", "monitor", "--file", path, "--expires")
    desk.cli(*create, "90d")
    left = datetime.fromisoformat(named(desk, name)[0]["expires_at"]) - datetime.now(UTC)
    expire(desk, name)

    desk.cli(*create, "2999-01-31")

    assert timedelta(days=89) < left < timedelta(days=90)
    assert desk.client(path.read_text().strip()).get("/metrics").status_code == 200
    listed = map(json.loads, desk.cli("keys", "list", "--json").stdout.splitlines())
    assert [key["expires_at"] for key in listed if key["name"] == name] == [
        "2020-01-01T00:00:00Z",
        "2999-01-31T00:00:00Z",
    ]
    lines = [line.split() for line in desk.cli("keys", "list").stdout.splitlines() if line.endswith(name)]
    assert [(line[2], line[4]) for line in lines] == [("expired", name), ("active", name)]


def test_a_use_is_recorded_once_a_minute_and_no_request_waits_for_that(desk):
    key, later = make(desk).json(), make(desk).json()
    assert key["last_used_at"] is None

    with closing(sqlite3.connect(desk.settings["data_dir"] / "loandesk.db")) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        assert desk.client(key["key"]).get("/reviews", timeout=8).status_code == 200
    wait_until(lambda: named(desk, key["name"])[0]["last_used_at"], "the use to be recorded")

    desk.sql("UPDATE api_keys SET last_used_at = NULL")
    for each in (key, later):
        desk.client(each["key"]).get("/reviews")
    wait_until(lambda: named(desk, later["name"])[0]["last_used_at"], "the later use to be recorded")
    assert named(desk, key["name"])[0]["last_used_at"] is None


def test_the_page_shows_a_key_once_and_only_an_admin_makes_or_revokes_one(desk):
    admin, auditor, name = signed_in(desk, "admin"), signed_in(desk, "auditor"), fresh_id("key")
    form = admin.tokens("/console/keys") | {"name": name, "role": "client", "expires_at": "2999-01-31"}
    refused = admin.post("/console/keys", data=form | {"expires_at": "2020-01-31"}).text
    assert "Must be in the future" in refused
    assert f'value="{name}"' in refused

    [secret], again = (re.findall(r"ldk_\w+", admin.post("/console/keys", data=form).text) for _ in range(2))

    [key] = named(desk, name)
    revoke, seen = f"/console/keys/{key['id']}/revoke", auditor.get("/console/keys").text
    assert (again, key["expires_at"]) == ([], "2999-01-31T00:00:00Z")
    assert (name in seen, revoke in seen) == (True, False)
    assert auditor.submit("/console/keys", name=name, role="admin").status_code == 403
    for visitor, status in ((auditor, 200), (admin, 401)):
        visitor.submit(revoke)
        assert desk.client(secret).get("/reviews").status_code == status


def test_without_its_settings_there_is_no_single_sign_on(desk):
    visitor = Visitor(desk)

    assert "sign-on" not in visitor.get("/console/sign-in").text
    assert visitor.get("/console/sign-on").status_code == 404


def test_an_upgrade_keeps_the_sessions(new_desk):
    desk = new_desk(start=False)
    dumps.load(desk, RELEASED / "database-0001.sql")
    desk.sql("INSERT INTO sessions SELECT id, id, false, '2999-01-01 00:00:00.000000' FROM api_keys")
    query = "SELECT secret_hash, key_id, one_time, expires_at FROM sessions ORDER BY 1"
    before = desk.sql(query)

    desk.cli("db", "upgrade")

    assert desk.sql(query) == before != []
