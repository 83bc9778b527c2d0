"""How large a file of applicants may be."""

from loandesk.domain.errors import TooLarge

MB = 1024 * 1024
MAX_FILE_BYTES = 1024 * MB
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1_000
MAX_ROW_CHARACTERS = 1_000_000
MAX_WORKBOOK_BYTES = 50 * MB
MAX_UNPACKED_BYTES = 250 * MB
MAX_HELD_PART_BYTES = 50 * MB  # a workbook's shared texts and styles, which stay in memory
MAX_SHEETS = 100
MAX_PARTS = 10_000  # the files inside a workbook, whose list is read again for each sheet
# What a workbook may unpack to. An entry is one XML element, or 100 characters.
BASE_ENTRIES = 200_000
ENTRIES_A_BYTE = 10  # ordinary sheets have one to four
ENTRY_CHARACTERS = 100
HEADER_SEARCH_ROWS = 100
MAX_MERGED_CELLS = 200_000  # those that span rows, which stay in memory
MAX_MAP_BYTES = 64 * 1024


def too_large(detail: str) -> TooLarge:
    return TooLarge("file_too_large", detail)


def too_many_rows(limit: int) -> TooLarge:
    return too_large(f"The file has more than {limit:,} rows. Split it, or delete its empty rows.")


def too_many_columns() -> TooLarge:
    return too_large(f"The file has more than {MAX_COLUMNS:,} columns. Remove those that aren't needed.")


def row_too_long(row: int) -> TooLarge:
    return too_large(f"Row {row} is longer than {MAX_ROW_CHARACTERS:,} characters, or never ends.")
