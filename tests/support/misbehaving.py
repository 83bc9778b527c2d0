"""Parsers that go wrong, to be run in a child process."""

import os
import signal
import subprocess
import sys
import time
from decimal import Decimal
from pathlib import Path

from loandesk.domain.documents.statements import Statement, Transaction


def parse(content: bytes) -> list[Statement] | None:
    print("A library's chatter", flush=True)
    print(content, file=sys.stderr, flush=True)
    return [Statement(transactions=[Transaction(day="2026-11-02", amount=Decimal(content.decode()))])]


def environment() -> dict[str, str]:
    return dict(os.environ)


def cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))


def crash() -> int:
    signal.raise_signal(signal.SIGSEGV)


def break_its_type() -> int:
    return "many"


def take_memory() -> int:
    return len(bytes(2 * 1024**3))


def say_too_much() -> str:
    return "a" * 33 * 1024**2


def write(path: str) -> int:
    return Path(path).write_text("Net pay")


def hang(folder: str) -> int:
    """It names a folder after a program that it starts, since it can write to no file."""
    Path(folder, str(subprocess.Popen(["sleep", "60"]).pid)).mkdir()
    time.sleep(60)


def idle() -> None:
    time.sleep(60)
