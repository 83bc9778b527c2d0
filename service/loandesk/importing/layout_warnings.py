"""Warns where a sheet shows something other than what was read from it."""

from collections.abc import Iterator

from loandesk.importing.row_lists import listed
from loandesk.importing.sources import Source
from loandesk.importing.table import Table, quoted


def layout_warnings(table: Table, sources: list[Source]) -> Iterator[str]:
    """Call it after a whole pass over the rows."""
    layout = table.grid.layout
    read = {header.place: quoted(header.label) for source in sources for header in source.headers}
    if hidden := [row for row in layout.hidden_rows if row > table.starts_after]:
        yield (
            f"Hidden or filtered out in the sheet, and read like the others: {listed(hidden)}. "
            "Delete any that should be left out."
        )
    if names := [name for place, name in read.items() if place in layout.hidden_places]:
        yield f"Hidden in the sheet, and read like the other columns: {', '.join(names)}."
    spans = [span for span in layout.merged if span.first_row > table.starts_after]
    if down := [s.first_row for s in spans if s.last_row > s.first_row and s.first_place in read]:
        yield f"Cells are merged over several rows, and each row was given the value: from {listed(down)}."
    if across := [s.first_row for s in spans if any(s.first_place < at <= s.last_place for at in read)]:
        yield f"Cells are merged over several columns, and only the first has the value: {listed(across)}."
