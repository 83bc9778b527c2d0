"""A disk that a test can fill: a little memory, mounted for one process alone, and gone when that ends."""

import errno
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.processes import require_program

# The filler is made in there, since a user from outside the namespace can't own a file.
_MOUNT = """set -e
cd "$1"; mount -t tmpfs -o "size=$2m" small "$1"; cp -a . "$1"; touch "$1/filler"
cd "$OLDPWD"; shift 2; exec "$@"
"""
_LARGEST_MB = 128


def with_small_disk(folder, size_mb):
    """Put this before a command. The command finds the folder's files on a disk of that size."""
    unshare = [require_program("unshare", "apt-get install util-linux"), "-c", "--keep-caps", "--mount"]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip("This system doesn't allow user namespaces.")
    return [*unshare, "sh", "-c", _MOUNT, "sh", folder, size_mb]


@contextmanager
def filled(process, folder):
    """While it lasts, the process's small disk has no room."""
    filler = Path(f"/proc/{process.pid}/root{folder}/filler")
    disk = os.statvfs(filler.parent)
    assert disk.f_blocks * disk.f_frsize <= _LARGEST_MB * 2**20, "This is not the small disk."
    with filler.open("r+b", buffering=0) as file, pytest.raises(OSError, check=_is_full):  # noqa: PT012
        while True:
            file.write(bytes(2**20))
    try:
        yield
    finally:
        os.truncate(filler, 0)


def _is_full(error):
    return error.errno == errno.ENOSPC
