"""Shows the map entries in the reader's messages as buttons, in plain words."""

import re
from typing import NamedTuple

from loandesk.console.field_choices import field_title, way_of, ways_to_read
from loandesk.console.map_edits import offered_map
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.errors import Invalid
from loandesk.importing.co_borrowers import CO_FIELDS
from loandesk.importing.column_map import ColumnMap, Entry

# The messages are written for someone who edits a map by hand.
_FOR_A_PAGE = {
    r"For codes, add `.*": "If they are codes, translate the column's values above.",
    r"To read a column, add an entry such as .*": "To read a column, choose its field above.",
    r"(?:Set the|To say otherwise, set) currency, as in .*": "Give the currency for every row above.",
    r"Under `columns` in the map, add |Choose one in the map: ": "Choose ",
    r" under `columns` in the map": "",
    r"add `": "choose `",
    r"` to leave it out": "`",
    r" \(scale [0-9]+\)": "",
    r"would get no_policy": "would not be judged",
    r"The option to keep absent fields prevents it": "Tick “Keep stored fields” to prevent it",
}
_NAMES = [*CO_FIELDS, *(name for name in RECORD_FIELDS if "_" in name)]
_FIELD = re.compile(rf'"[^"]*"|(?<![\w.])(?:{"|".join(map(re.escape, _NAMES))})\b')
_NEEDS_TYPING = re.compile("HEADER|NAME|TYPE")


class Part(NamedTuple):
    text: str
    entry: str | None = None  # for a button
    is_code: bool = False


def offers_in(message: str) -> list[Part]:
    for written, shown in _FOR_A_PAGE.items():
        message = re.sub(written, shown, message)
    return [
        _offer(piece) if place % 2 else Part(_with_titles(piece))
        for place, piece in enumerate(message.split("`"))
    ]


def _with_titles(text: str) -> str:
    """Whatever stands in quotation marks is the file's own."""
    return _FIELD.sub(lambda found: found[0] if found[0][0] == '"' else field_title(found[0]).lower(), text)


def _offer(entry: str) -> Part:
    try:
        is_whole = ": " in entry and not _NEEDS_TYPING.search(re.sub(r'"[^"]*"', "", entry))
        words = _in_words(offered_map(entry)) if is_whole else ""
    except Invalid:
        words = ""
    return Part(words, entry) if words else Part(entry, is_code=True)


def _in_words(offered: ColumnMap) -> str:
    if offered.sheet:
        return f"The sheet “{offered.sheet}”"
    if offered.header_row:
        return "No header row" if offered.header_row == "none" else f"Headers in row {offered.header_row}"
    return " ".join(_entry_in_words(field, entry) for field, entry in offered.columns.items())


def _entry_in_words(field: str, entry: Entry) -> str:
    if not entry.columns:
        return f"Leave out {field_title(field).lower()}"
    said = [words.lower() for words, way in ways_to_read(field).items() if way == way_of(entry)]
    if not said:
        said += [f"times {entry.scale:,f}"] if entry.scale else []
        said += [f"in {entry.unit}"] if entry.unit else []
        said += [entry.order.replace("_", " ")] if entry.order else []
    how = ", ".join([*said, f"decimal {entry.decimal}"] if entry.decimal else said)
    if entry.replace_with:
        return "Put a hyphen in place of those characters"
    columns = " to ".join(f"“{label}”" for label in entry.columns)
    return f"Read {columns} as {field_title(field).lower()}{f' ({how})' if how else ''}"
