"""A clone has the same bytes whatever git's setting for line ends, so scripts run and hashes hold."""

import os
import shutil
import subprocess

import pytest

from tests.support.processes import REPOSITORY, require_program

FIXTURE, WITH_CRLF = "tests/data/from-a-spreadsheet.csv", b"applicant_id\r\nA1\r\n"


def git(folder, *arguments):
    # A hook's GIT_DIR would point these commands at the developer's own repository.
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    command = [require_program("git", "apt-get install git"), "-c", "core.autocrlf=true", *arguments]
    return subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The names of the tracked files, and a folder with what Git for Windows would make of them."""
    if not (REPOSITORY / ".git").exists():
        pytest.skip("This is not a git clone.")
    source, clone = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("clone")
    names = [name for name in git(REPOSITORY, "ls-files", "-z").split("\0") if (REPOSITORY / name).is_file()]
    for name in names:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPOSITORY / name, source / name)
    (source / FIXTURE).write_bytes(WITH_CRLF)
    git(source, "init")
    git(source, "add", "--force", ".")
    git(source, "checkout-index", "--all", f"--prefix={clone}/")
    return names, clone


def test_no_file_changes(checkout):
    names, clone = checkout

    assert [name for name in names if (clone / name).read_bytes() != (REPOSITORY / name).read_bytes()] == []


def test_a_fixture_keeps_its_own_line_ends(checkout):
    assert (checkout[1] / FIXTURE).read_bytes() == WITH_CRLF


@pytest.mark.parametrize("script", ["Makefile", ".ci/run", "deploy/up"])
def test_a_script_holds_no_carriage_return(checkout, script):
    assert b"\r" not in (checkout[1] / script).read_bytes()
