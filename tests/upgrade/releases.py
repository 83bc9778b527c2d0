"""The folder that each release left behind."""

import json

from tests.support.processes import REPOSITORY

RELEASED = REPOSITORY / "tests/data/released"
RELEASES = sorted(folder for folder in RELEASED.iterdir() if folder.is_dir())
DATABASES = ("sqlite", "postgresql")


def read(path):
    return json.loads(path.read_text("utf-8"))


def write(path, value, levels=2):
    """Deeper values take one line each, which keeps a file small and still easy to search."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(_laid_out(value, levels, "") + "\n", "utf-8")


def _laid_out(value, levels, indent):
    if not (levels and value and isinstance(value, dict)):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    inner = indent + " "
    lines = [f"{inner}{json.dumps(key)}: {_laid_out(item, levels - 1, inner)}" for key, item in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
