"""Keeps the work of reading a workbook in proportion to its size.

Repeated XML packs a thousand to one, so the limits on size alone let a tiny file cost a minute.
"""

from collections import Counter

from loandesk.importing.limits import BASE_ENTRIES, ENTRIES_A_BYTE, ENTRY_CHARACTERS, too_large


class Allowance:
    def __init__(self, file_bytes: int) -> None:
        self._limit = BASE_ENTRIES + ENTRIES_A_BYTE * file_bytes
        self._spent: Counter[str] = Counter()
        self._total = 0

    def reach(self, what: str, elements: int, characters: int) -> None:
        """Notes how far one pass over something has come. A second pass over the same ground is free."""
        more = elements + characters // ENTRY_CHARACTERS - self._spent[what]
        if more <= 0:
            return
        self._spent[what] += more
        self._total += more
        if self._total > self._limit:
            raise too_large(
                f"The workbook unpacks to more than {self._limit:,} rows, cells and other entries, "
                "which is the limit for a file of its size. Delete its empty rows, or save it as CSV."
            )
