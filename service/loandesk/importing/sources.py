"""Where one field comes from, and how a message names that and its map entry."""

from typing import Any, NamedTuple

from loandesk.domain.errors import FieldError
from loandesk.importing.cell_parsers import Kind, Style
from loandesk.importing.cells import cell_kind, own_kind
from loandesk.importing.co_borrowers import personal_field
from loandesk.importing.codes import Codes
from loandesk.importing.column_map import Entry
from loandesk.importing.export import as_before_inert
from loandesk.importing.grid import Cell, Typed
from loandesk.importing.map_writer import entry_line
from loandesk.importing.number_formats import as_shown
from loandesk.importing.table import Header, quoted


class Source(NamedTuple):
    field: str
    headers: tuple[Header, ...]
    entry: Entry | None  # None when the header was recognised
    style: Style
    is_added: bool = False  # the first release didn't read it, so ids don't come from it
    codes: Codes | None = None
    is_inert: bool = False  # we wrote it, with an apostrophe wherever a formula could begin

    @property
    def is_optional(self) -> bool:
        """Neither a map nor a policy asked for it, so it may neither stop the file nor reject a row."""
        return self.is_added and self.entry is None and self.style.fact is None

    @property
    def kind(self) -> Kind:
        return own_kind(self.style.fact) if self.style.fact else cell_kind(self.field)

    @property
    def name(self) -> str:
        return " and ".join(quoted(header.label) for header in self.headers)

    @property
    def given(self) -> Entry:
        return self.entry or Entry(())

    def meaning(self, cell: Cell) -> Cell:
        """What the cell stands for, given the map's codes and the words of its number format."""
        if isinstance(cell, Typed) and (cell.words or (cell.divisor > 1 and not self.given.scale)):
            cell = as_shown(cell, self.kind, personal_field(self.field))
        if self.is_inert and isinstance(cell, str):
            cell = as_before_inert(cell)
        return self.codes.meaning(cell) if self.codes else cell

    def with_options(self, **options: Any) -> str:
        """The whole map entry for this source, keeping what the map already says."""
        labels = tuple(header.label for header in self.headers)
        return f"`{entry_line(self.field, self.given._replace(columns=labels, **options))}`"


def entry_text(field: str, headers: tuple[Header, ...]) -> str:
    return Source(field, headers, None, Style()).with_options()


def ambiguity(field: str, cause: str, *entries: str) -> FieldError:
    return FieldError(f"/columns/{field}", f"{cause} Under `columns` in the map, add {' or '.join(entries)}.")


def left_unread(doubt: FieldError) -> str:
    return f"Not read: {doubt.detail}"
