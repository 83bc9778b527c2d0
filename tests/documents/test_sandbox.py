"""A parser that hangs, crashes or swells fails alone, and leaves nothing behind."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import psutil
import pytest

from loandesk.documents import sandbox
from loandesk.documents.sandbox import run_apart
from loandesk.domain.documents.unreadable import Unreadable
from tests.support import misbehaving
from tests.support.processes import wait_until


def started_in(folder):
    return [psutil.Process(int(each.name)) for each in folder.iterdir()]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_answer_comes_back_typed_and_nothing_that_the_child_prints_does(capfd):
    [statement] = run_apart(misbehaving.parse, b"-999999999999.99")
    assert statement.transactions[0].amount == Decimal("-999999999999.99")
    assert capfd.readouterr() == ("", "")


def test_the_child_is_given_no_secret(monkeypatch):
    monkeypatch.setenv("LOANDESK_MODEL_KEY", "hush")
    monkeypatch.setenv("PGPASSWORD", "hush")
    assert "hush" not in run_apart(misbehaving.environment).values()


def test_the_child_may_use_every_core_though_its_thread_is_kept_on_one():
    every_core = misbehaving.cores()
    with ThreadPoolExecutor(1, initializer=os.sched_setaffinity, initargs=(0, every_core[:1])) as on_one:
        assert on_one.submit(run_apart, misbehaving.cores).result() == every_core


def test_the_child_can_put_nothing_in_a_file(tmp_path):
    with pytest.raises(Unreadable):
        run_apart(misbehaving.write, str(tmp_path / "left"))
    assert (tmp_path / "left").read_text() == ""


@pytest.mark.parametrize(
    ("parser", "code"),
    [
        (misbehaving.crash, "reader_crashed"),
        (misbehaving.break_its_type, "reader_crashed"),
        (misbehaving.take_memory, "reading_too_big"),
        (misbehaving.say_too_much, "reading_too_big"),
    ],
)
def test_a_parser_that_goes_wrong_fails_alone(parser, code):
    with pytest.raises(Unreadable) as refusal:
        run_apart(parser)
    assert refusal.value.code == code


def test_a_parser_that_hangs_is_stopped():
    with pytest.raises(Unreadable) as refusal:
        run_apart(misbehaving.idle, seconds=0.5)
    assert refusal.value.code == "reading_too_slow"


def test_a_third_file_is_turned_away_and_a_failed_parser_takes_its_programs_with_it(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "MAX_WAIT_SECONDS", 0)
    with ThreadPoolExecutor(2) as pool:
        for _ in range(2):
            pool.submit(sandbox.run_in_turn, misbehaving.hang, str(tmp_path))
        wait_until(lambda: len(started_in(tmp_path)) == 2, "two parsers")
        programs = started_in(tmp_path)
        try:
            with pytest.raises(sandbox.NoPlaceFree):
                sandbox.run_in_turn(misbehaving.parse, b"1")
        finally:
            for program in programs:
                program.parent().kill()
    assert len(sandbox.run_in_turn(misbehaving.parse, b"1")) == 1
    wait_until(lambda: all(map(has_ended, programs)), "their programs to end", timeout_s=20)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can kill a group when a pipe closes.")
def test_nothing_outlives_a_killed_worker(tmp_path):
    script = "from loandesk.documents.sandbox import run_apart; from tests.support.misbehaving import hang"
    command = [sys.executable, "-c", f"{script}; run_apart(hang, {str(tmp_path)!r})"]
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}) as worker:
        [program] = wait_until(lambda: started_in(tmp_path), "the parser")
        child = program.parent()
        worker.kill()
    wait_until(lambda: has_ended(child) and has_ended(program), "both to end", timeout_s=20)


def test_a_child_that_cannot_start_is_not_blamed_on_the_file(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(FileNotFoundError):
        run_apart(misbehaving.environment)
