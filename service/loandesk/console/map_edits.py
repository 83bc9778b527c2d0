"""Turns what a person chose in the lists into entries of a column map."""

from dataclasses import replace

from starlette.datastructures import FormData

from loandesk.console.field_choices import (
    TOP_OF_RANGE,
    FieldChoices,
    chosen_field,
    way_of,
    ways_to_read,
    with_way,
)
from loandesk.importing.column_map import ColumnMap, Entry, parse_map
from loandesk.importing.headers import recognise
from loandesk.importing.outline import Column, Outline

AS_THE_MAP_SAYS = "map"
_FOR_EVERY_ROW = ("loan_type", "currency")
_OUTSIDE_COLUMNS = ("sheet:", "header_row:", "no_value:", "encoding:", "set:")


def text_in(form: FormData, name: str, otherwise: str = "") -> str:
    given = form.get(name)
    return given.replace("\r\n", "\n").strip() if isinstance(given, str) else otherwise


def with_guesses(column_map: ColumnMap, outline: Outline) -> ColumnMap:
    guessed = {column.suggestion: Entry((column.label,)) for column in outline.columns if column.suggestion}
    return replace(column_map, columns={**guessed, **column_map.columns})


def with_layout(column_map: ColumnMap, outline: Outline, form: FormData) -> ColumnMap | None:
    """A map that starts afresh, if another sheet or header row was chosen."""
    sheet = text_in(form, "sheet", outline.sheet or "")
    row = text_in(form, "header_row", str(column_map.header_row or ""))
    if sheet != (outline.sheet or ""):
        return ColumnMap(fixed=column_map.fixed, sheet=sheet)
    if row != str(column_map.header_row or ""):
        chosen = parse_map(f"header_row: {row}" if row.isalnum() else None).header_row
        return replace(column_map, columns={}, header_row=chosen)
    return None


def with_fixed(column_map: ColumnMap, form: FormData, may_clear: bool) -> ColumnMap:
    """The values for every row."""
    fixed = dict(column_map.fixed)
    for field in _FOR_EVERY_ROW:
        if value := text_in(form, field):
            fixed[field] = value
        elif may_clear and field in form:
            fixed.pop(field, None)
    return replace(
        column_map, fixed=fixed, columns={f: e for f, e in column_map.columns.items() if f not in fixed}
    )


def with_choices(column_map: ColumnMap, outline: Outline, choices: FieldChoices, form: FormData) -> ColumnMap:
    """Only what differs from the page as it was shown is applied, so recognised columns need no entry."""
    column_map = with_fixed(column_map, form, may_clear=True)
    entries = _Entries(column_map, outline, choices)
    for column in outline.columns:
        if column.field and not column.is_top_of_range and column.field not in column_map.fixed:
            entries.describe(column.field, column.place, form)
    moves = [
        (column, text_in(form, f"field-{column.place}", chosen_field(column))) for column in outline.columns
    ]
    moves = [(column, field) for column, field in moves if field != chosen_field(column)]
    for column, _ in moves:
        entries.release(column)
    for column, field in sorted(moves, key=lambda move: move[1] == TOP_OF_RANGE):
        entries.assign(column, field)
    words = column_map.no_value
    if (typed := text_in(form, "no_value", ", ".join(words))) != ", ".join(words):
        words = tuple(filter(None, (word.strip() for word in typed.split(","))))
    taken = {field for _, field in moves}
    fixed = {field: value for field, value in column_map.fixed.items() if field not in taken}
    return replace(column_map, columns=entries.written, fixed=fixed, no_value=words)


def offered_map(entry: str) -> ColumnMap:
    """The map of just one entry, as a message gives it."""
    return parse_map(entry if entry.startswith(_OUTSIDE_COLUMNS) else f"columns:\n  {entry}")


def with_offered(column_map: ColumnMap, entry: str) -> ColumnMap:
    offered = offered_map(entry)
    named = {label for each in offered.columns.values() for label in each.columns}
    columns = {f: each for f, each in column_map.columns.items() if named.isdisjoint(each.columns)}
    return ColumnMap(
        columns={**columns, **offered.columns},
        fixed={**{f: v for f, v in column_map.fixed.items() if f not in offered.columns}, **offered.fixed},
        sheet=offered.sheet or column_map.sheet,
        encoding=offered.encoding or column_map.encoding,
        no_value=(*column_map.no_value, *offered.no_value),
        header_row=offered.header_row or column_map.header_row,
    )


class _Entries:
    def __init__(self, column_map: ColumnMap, outline: Outline, choices: FieldChoices) -> None:
        self._choices = choices
        self.written = dict(column_map.columns)
        matches = (recognise(column.label) for column in outline.columns)
        self._known_by_header = {match.field for match in matches if match} | set(choices.own_facts)
        self._recognised: dict[str, Entry] = {}
        for column in sorted(outline.columns, key=lambda column: column.is_top_of_range):
            if column.field:
                earlier = self._recognised.get(column.field, Entry(())).columns
                self._recognised[column.field] = Entry((*earlier, column.label))

    def _now(self, field: str) -> Entry:
        return self.written.get(field) or self._recognised.get(field, Entry(()))

    def describe(self, field: str, place: int, form: FormData) -> None:
        """How its values are written, and what its codes stand for."""
        entry = was = self._now(field)
        ways = {"": Entry(())} | ways_to_read(field, self._choices.kind_of(field))
        if (way := ways.get(text_in(form, f"way-{place}", AS_THE_MAP_SAYS))) and way != way_of(entry):
            entry = with_way(entry, way)
        codes, meanings = (map(str, form.getlist(f"{name}-{place}")) for name in ("code", "meaning"))
        values = dict(entry.values)
        for code, meaning in zip(codes, map(str.strip, meanings), strict=False):
            if meaning:
                values[code] = meaning
            elif values.get(code):  # a code that stands for no value has an empty box too, and stays
                del values[code]
        entry = entry._replace(values=values)
        if entry != was:
            self.written[field] = entry

    def release(self, column: Column) -> None:
        if column.field:
            entry = self._now(column.field)
            rest = tuple(label for label in entry.columns if label != column.label)
            if rest:
                self.written[column.field] = entry._replace(columns=rest)
            elif column.field not in self.written or column.field in self._known_by_header:
                self.written[column.field] = Entry(())
            else:
                del self.written[column.field]

    def assign(self, column: Column, field: str) -> None:
        if field == TOP_OF_RANGE:
            score = self._now("credit_score")
            self.written["credit_score"] = score._replace(columns=(*score.columns[:1], column.label))
        elif field:
            self.written[field] = Entry((column.label,))
