"""`loandesk keys create --file`, which gives Prometheus its key each time that the deployment starts."""

import os
import stat

import pytest


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def keep(desk, path, role="monitor"):
    return desk.cli("keys", "create", path.parent.name, "--role", role, "--file", path)


def keys_named(desk, name):
    return [line for line in desk.cli("keys", "list").stdout.splitlines() if line.endswith(name)]


def test_a_working_key_is_kept_and_a_revoked_one_replaced(desk, tmp_path):
    path = tmp_path / "key"
    ran = keep(desk, path)
    first = path.read_text().strip()

    assert first not in ran.stdout + ran.stderr
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    keep(desk, path)
    assert (path.read_text().strip(), len(keys_named(desk, tmp_path.name))) == (first, 1)

    desk.cli("keys", "revoke", tmp_path.name)
    keep(desk, path)
    assert desk.client(first).get("/metrics").status_code == 401
    assert desk.client(path.read_text().strip()).get("/metrics").status_code == 200


def test_a_key_of_another_role_is_not_taken_for_it(desk, tmp_path):
    keep(desk, tmp_path / "key", role="admin")

    keep(desk, tmp_path / "key")

    assert desk.client((tmp_path / "key").read_text().strip()).get("/reviews").status_code == 403


def test_a_wrong_path_loses_no_file_and_makes_no_key(desk, tmp_path):
    (tmp_path / "notes").write_text("Not a key.")
    os.mkfifo(tmp_path / "pipe")
    causes = {"notes": "something other than a key", "pipe": "not an ordinary file", "no/key": "No such file"}

    for name, cause in causes.items():
        ran = desk.cli(
            "keys", "create", tmp_path.name, "--role", "monitor", "--file", tmp_path / name, check=False
        )
        assert (ran.returncode, cause in ran.stderr) == (2, True)
    assert (tmp_path / "notes").read_text() == "Not a key."
    assert keys_named(desk, tmp_path.name) == []
