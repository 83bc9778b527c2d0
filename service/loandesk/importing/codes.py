"""What a map says that a column's cells stand for: its codes, and its words for no value."""

import re
from collections.abc import Iterable, Mapping

from loandesk.importing.grid import Broken, Cell

MAX_CODE = 200
_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufeff\u200b]+")
_WHOLE = re.compile(r"(-?[0-9]+)\.0+")


def _key(text: str) -> str:
    """The same in any case and spacing, and for `1` and `1.0`."""
    text = _GAPS.sub(" ", text).strip().casefold()
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


class Codes:
    def __init__(self, values: Mapping[str, str], no_value: Iterable[str]) -> None:
        self._exact = {**dict.fromkeys(no_value, ""), **values}
        self._loose = {_key(code): meaning for code, meaning in self._exact.items()}

    def meaning(self, cell: Cell) -> Cell:
        """A cell that isn't listed stands for itself."""
        if isinstance(cell, Broken) or len(text := str(cell).strip()) > MAX_CODE:
            return cell
        return self._exact[text] if text in self._exact else self._loose.get(_key(text), cell)
