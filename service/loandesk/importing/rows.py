"""The last pass over a file: turns each row into an applicant or a rejection."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple
from zlib import crc32

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.importing.body import Body
from loandesk.importing.cell_parsers import Value
from loandesk.importing.co_borrowers import CO_FIELDS, co_borrowers_in
from loandesk.importing.first_release import was_read
from loandesk.importing.grid import Broken, Cell, unreadable
from loandesk.importing.ids import Tally, content_id
from loandesk.importing.number_formats import shown
from loandesk.importing.readings import BadCell, Readings
from loandesk.importing.sources import Source
from loandesk.importing.table import quoted

# Each value has passed its field's own validator, so the model needn't check it again.
_UNCHECKED: dict[str, Any] = {"loan_type": "", "requested_amount": 0}
_BLANK = Applicant.model_construct(**_UNCHECKED)


class Row(NamedTuple):
    row: int  # as a spreadsheet numbers it; in JSON, the record's place from 1; in JSON Lines, the line
    applicant: Applicant
    extra: Mapping[str, str]  # the text of each of `extra_columns`, under the name that was asked for
    as_first_read: Callable[[], Applicant] | None = None  # what the first release made of it, if different
    id_rests_on_order: bool = False  # an earlier row differs from it only in what ids don't come from


class Rejection(NamedTuple):
    row: int
    column: str | None  # None when the fault is the whole row's
    detail: str


class Reading(NamedTuple):
    """How a file's rows are read."""

    sources: list[Source]
    fixed: Mapping[str, Value]
    fixed_for_ids: Mapping[str, Value]
    for_ids_only: Sequence[Source]  # the first release stored these, which are now known as protected


class _Record:
    """Puts a row's values, which are held by field, into an applicant."""

    def __init__(self, fields: Sequence[str]) -> None:
        self._attributes = [field for field in fields if field.startswith(ATTRIBUTE_PREFIX)]
        self._co_fields = [field for field in fields if field in CO_FIELDS]

    def of(self, values: dict[str, Any]) -> Applicant:
        if self._attributes or self._co_fields:
            values = dict(values)
            own = {f.removeprefix(ATTRIBUTE_PREFIX): values.pop(f) for f in self._attributes if f in values}
            others = co_borrowers_in({f: values.pop(f) for f in self._co_fields if f in values})
            values |= {"attributes": own or None, "co_borrowers": others or None}
        return _BLANK.model_copy(update=values)


class _FirstReading:
    """A row's values as the first release read them. Ids rest on these, so no policy has a say."""

    def __init__(self, reading: Reading) -> None:
        self._fixed = reading.fixed_for_ids
        first = [source for source in reading.sources if not source.is_added]
        self._same = [s.field for s in first if not s.field.startswith(ATTRIBUTE_PREFIX)]
        own = [s for s in (*first, *reading.for_ids_only) if s.field.startswith(ATTRIBUTE_PREFIX)]
        self._own = [Readings(s._replace(style=s.style._replace(for_ids=True))) for s in own]
        self.is_all = not own and len(first) == len(reading.sources) and all(map(_is_plain, reading.fixed))

    def of(self, values: dict[str, Any], cells: list[Cell]) -> dict[str, Any]:
        first = {**self._fixed, **{field: values[field] for field in self._same if field in values}}
        for readings in self._own:
            with suppress(BadCell):
                if (value := readings[readings.pick(cells)]) is not None:
                    first[readings.source.field] = value
        return first


def _is_plain(field: str) -> bool:
    return was_read(field) and not field.startswith(ATTRIBUTE_PREFIX)


def _rejection(number: int, cells: list[Cell], columns: list[Readings]) -> Rejection:
    """Names every bad cell, so that the row can be mended in one go."""
    faults = []
    for readings in columns:
        try:
            readings[readings.pick(cells)]
        except BadCell as bad:
            faults.append((bad.column, bad.detail))
    (column, detail), *others = dict.fromkeys(faults)
    return Rejection(number, column, "; ".join([detail, *(f"{quoted(name)} {why}" for name, why in others)]))


def read_rows(
    body: Body, reading: Reading, extra: Mapping[str, int], row_count: int
) -> Iterator[Row | Rejection]:
    sources, fixed = reading.sources, reading.fixed
    readers = [(each.source.field, each.pick, each) for each in map(Readings, sources)]
    record = _Record([*fixed, *(source.field for source in (*sources, *reading.for_ids_only))])
    first_reading = _FirstReading(reading)
    id_column = next((s.headers[0].label for s in sources if s.field == "applicant_id"), None)
    first_rows, copies = Tally(row_count if id_column else 0), Tally(row_count)
    contents = Tally(0 if first_reading.is_all else row_count)
    lines = iter(body)
    for number, cells in islice(lines, row_count):
        if isinstance(cells, Broken):
            yield Rejection(number, None, cells.detail)
            continue
        values: dict[str, Any] = dict(fixed)
        try:
            for field, pick, readings in readers:
                if (value := readings[pick(cells)]) is not None:
                    values[field] = value
        except BadCell:
            yield _rejection(number, cells, [readings for _, _, readings in readers])
            continue
        first = values if first_reading.is_all else first_reading.of(values, cells)
        by_order = False
        if "applicant_id" not in values:
            slot = copies.slot(made := content_id(first))
            copy = copies.numbers[slot] = copies.numbers[slot] + 1
            if first is not values:
                slot, content = contents.slot(made), crc32(ascii(values).encode())
                by_order, contents.numbers[slot] = copy > 1 and contents.numbers[slot] != content, content
            first["applicant_id"] = values["applicant_id"] = made if copy == 1 else f"{made}-{copy}"
        if id_column:
            slot = first_rows.slot(values["applicant_id"])
            if earlier := first_rows.numbers[slot]:
                yield Rejection(number, id_column, f"repeats the id of row {earlier}")
                continue
            first_rows.numbers[slot] = number
        texts = {name: shown(cells[place]).strip() for name, place in extra.items()} if extra else {}
        as_first_read = None if first is values else partial(record.of, first)
        yield Row(number, record.of(values), texts, as_first_read, by_order)
    if next(lines, None):
        raise unreadable("The file grew while it was being read. Import it again when it is complete.")
