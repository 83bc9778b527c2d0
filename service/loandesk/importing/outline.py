"""Describes a file's columns, for a page on which people map them by choosing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from loandesk.domain.application.protected import protected_trait
from loandesk.importing.body import Body
from loandesk.importing.codes import MAX_CODE
from loandesk.importing.column_map import ColumnMap
from loandesk.importing.columns import choose_sources
from loandesk.importing.formats import read_grids
from loandesk.importing.grid import Cell
from loandesk.importing.headers import label_of
from loandesk.importing.number_formats import shown
from loandesk.importing.own_facts import OwnFacts
from loandesk.importing.table import ABOUT_A_REJECTED_ROW, Table, candidate_tables

if TYPE_CHECKING:
    from loandesk.domain.policy.policy import Policy

MAX_SAMPLES = 4
MAX_VALUES = 30
_CHUNK_ROWS = 100


class Column(NamedTuple):
    place: int  # from 0
    label: str  # as a map names it
    samples: tuple[str, ...]
    values: Mapping[str, int] | None  # commonest first; None if there are too many to choose from
    field: str | None
    is_top_of_range: bool
    suggestion: str | None
    protected: str | None


class Outline(NamedTuple):
    columns: list[Column]
    sheets: list[str]
    sheet: str | None
    has_header: bool
    headers_hash: str


def outline(source: Path | BinaryIO, column_map: ColumnMap, policies: Sequence["Policy"] = ()) -> Outline:
    """Raises for an unreadable file or a map that doesn't fit it, but never for a doubt."""
    grids, _ = read_grids(source, column_map)
    table = candidate_tables(grids, column_map)[0]
    chosen = choose_sources(table, column_map, OwnFacts(policies))
    traits = {header.place: protected_trait(header.text) for header in table.headers}
    counts = _count(Body(table, chosen.sources), [place for place, trait in traits.items() if not trait])
    fields = {header: source.field for source in reversed(chosen.sources) for header in source.headers}
    tops = {header for source in chosen.sources for header in source.headers[1:]}
    columns = []
    for header in table.headers:
        found = counts.get(header.place, Counter())
        if not (header.text or found or header in fields):
            continue
        can_list = header.place in counts and _are_few(found)
        columns.append(
            Column(
                header.place,
                header.label,
                tuple(islice(dict.fromkeys(map(label_of, found)), MAX_SAMPLES)),
                dict(found.most_common()) if can_list else None,
                fields.get(header),
                header in tops,
                chosen.suggestions.get(header),
                traits[header.place],
            )
        )
    return Outline(
        columns,
        [label_of(grid.name) for grid in grids if grid.name],
        label_of(table.grid.name) or None,
        table.has_header,
        _headers_hash(table),
    )


def _headers_hash(table: Table) -> str:
    """The same for a download of the file's rejected rows, and another under a title with other units."""
    names = [
        f"{header.label}\0{header.units}"
        for header in table.headers
        if header.text and header.text not in ABOUT_A_REJECTED_ROW and not protected_trait(header.text)
    ]
    return blake2b(repr((names, table.title_magnitude)).encode(), digest_size=16).hexdigest()


def _are_few(values: Counter[str]) -> bool:
    return len(values) <= MAX_VALUES and all(len(value) <= MAX_CODE for value in values)


def _count(body: Body, places: list[int]) -> dict[int, Counter[str]]:
    """A column is counted only until it has too many values, so memory stays flat."""
    counts: dict[int, Counter[str]] = {place: Counter() for place in places}
    rows = (cells for _, cells in body if isinstance(cells, list))
    while places and (chunk := list(islice(rows, _CHUNK_ROWS))):
        for place in places:
            cells: Counter[Cell] = Counter(row[place] for row in chunk)
            for cell, count in cells.items():
                if text := shown(cell).strip()[: MAX_CODE + 1]:
                    counts[place][text] += count
        places = [place for place in places if len(counts[place]) <= MAX_VALUES]
    return counts
