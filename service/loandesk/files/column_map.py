"""A column map: what the lender says about a file's columns."""

from collections.abc import Sequence
from pathlib import Path


class ColumnMap:
    pass


def parse_map(text: str | bytes | None, settings: Sequence[str] = ()) -> ColumnMap:
    """`settings` are `FIELD=VALUE` texts, as given to `--set`."""
    raise NotImplementedError


def load_map(path: Path | None, settings: Sequence[str] = ()) -> ColumnMap:
    raise NotImplementedError
