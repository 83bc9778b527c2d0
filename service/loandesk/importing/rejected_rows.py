"""Writes a file's rejected rows as CSV, which can be mended and imported."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from loandesk.domain.application.protected import protected_trait
from loandesk.importing.applicants import ApplicantFile, Rejection
from loandesk.importing.export import ExportCell, csv_chunks
from loandesk.importing.grid import Broken
from loandesk.importing.number_formats import shown
from loandesk.importing.table import ABOUT_A_REJECTED_ROW, quoted

_MAGNITUDES = {1000: "thousands", 100_000: "lakhs", 1_000_000: "millions", 10_000_000: "crores"}


def rejected_csv(file: ApplicantFile, rejections: Iterable[Rejection]) -> Iterator[bytes]:
    """`rejections` come in row order."""
    table = file.body.table
    # An age is the one trait that can be read, and a mended row must not lose it.
    private = {h for h in table.headers if protected_trait(h.text) and h.label not in file.report.columns}
    kept = [
        header
        for header in table.headers
        if header not in private and header.text not in ABOUT_A_REJECTED_ROW
    ]
    top = [[*(header.label if header.text else "" for header in kept), *ABOUT_A_REJECTED_ROW]]
    if any(header.units for header in kept):
        top.append([*(header.units for header in kept), "", ""])
    # So that it is read as its file was, and by the same map.
    titles = [[f"Amounts in {_MAGNITUDES[table.title_magnitude]}"]] if table.title_magnitude else []
    row = file.column_map.header_row
    top[:0] = titles + [[""] * len(top[0])] * (row - 1 - len(titles) if isinstance(row, int) else 0)

    def rows() -> Iterator[list[ExportCell]]:
        yield from map(list, top[1:])
        lines = iter(file.body)
        for row, faults in groupby(rejections, attrgetter("row")):
            line = next((cells for number, cells in lines if number == row), [])
            # Where cells have slipped, a protected trait could be in any column.
            cells = list(() if private else line.cells) if isinstance(line, Broken) else line
            texts = [shown(cell) for cell in cells] + [""] * (len(table.headers) - len(cells))
            problems = "; ".join(f"{quoted(f.column)} {f.detail}" if f.column else f.detail for f in faults)
            yield [*(texts[header.place] for header in kept), row, problems, *texts[len(table.headers) :]]

    return csv_chunks(top[0], rows())
