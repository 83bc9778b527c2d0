"""Decides which column each field comes from."""

from collections import defaultdict
from difflib import get_close_matches
from typing import NamedTuple

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.field_types import MAX_ATTRIBUTES
from loandesk.domain.errors import FieldError, Invalid
from loandesk.importing.cells import Style, cell_kind
from loandesk.importing.column_map import ColumnMap, Entry, refusal_of_source
from loandesk.importing.headers import Match, key_of, recognise, scale_in, unit_in
from loandesk.importing.table import Header, Table, quoted

_MAX_LISTED = 40


class Source(NamedTuple):
    field: str
    headers: tuple[Header, ...]
    entry: Entry | None  # None when the header was recognised
    style: Style

    @property
    def name(self) -> str:
        return " and ".join(quoted(header.label) for header in self.headers)

    @property
    def given(self) -> Entry:
        return self.entry or Entry(())

    def with_options(self, **options: object) -> str:
        """The whole map entry for this source, keeping what the map already says."""
        kept = {name: value for name, value in self.given._asdict().items() if value and name != "columns"}
        return entry_text(self.field, self.headers, **(kept | options))


def entry_text(field: str, headers: tuple[Header, ...], **options: object) -> str:
    labels = [quoted(header.label) for header in headers]
    if len(labels) == 1 and not options:
        return f"`{field}: {labels[0]}`"
    names = ("column",) if len(labels) == 1 else ("low", "high")
    pairs = [*zip(names, labels, strict=True), *options.items()]
    return f"`{field}: {{{', '.join(f'{name}: {value}' for name, value in pairs)}}}`"


def ambiguity(field: str, cause: str, *entries: str) -> FieldError:
    return FieldError(f"/columns/{field}", f"{cause} Under `columns` in the map, add {' or '.join(entries)}.")


def find_header(table: Table, name: str, code: str = "invalid_map") -> Header:
    """The column that the user means: by its exact name, or else in any case and spacing."""
    found = [header for header in table.headers if header.label == name] or [
        header for header in table.headers if key_of(name) and key_of(header.text) == key_of(name)
    ]
    if len(found) == 1:
        return found[0]
    labels = [header.label for header in found or table.headers]
    if found:
        raise Invalid(code, f"{quoted(name)} could be {' or '.join(map(quoted, labels))}. Name one of them.")
    close = get_close_matches(name, labels, 1, 0.7)
    advice = f" Did you mean {quoted(close[0])}?" if close else ""
    raise Invalid(code, f"The file has no column {quoted(name)}.{advice}")


def choose_sources(table: Table, column_map: ColumnMap) -> tuple[list[Source], list[FieldError], list[str]]:
    """The sources, the ambiguities that must stop the reading, and warnings."""
    sources = [_mapped(table, field, entry) for field, entry in column_map.columns.items() if entry.columns]
    claimed = {
        header
        for source in sources
        for header in source.headers
        if not source.field.startswith(ATTRIBUTE_PREFIX)
    }
    ambiguities: list[FieldError] = []
    warnings: list[str] = []
    candidates: dict[str, list[tuple[Header, Match]]] = defaultdict(list)
    for header in table.headers:
        match = None if header in claimed else recognise(header.text)
        if match is None or match.field in column_map.columns:
            continue
        if match.field in column_map.fixed:
            warnings.append(
                f"{quoted(header.label)} is not read, because {match.field} is set for every row."
            )
        elif refusal := refusal_of_source(match.field, header.text):
            warnings.append(f"Not read: {refusal}.")
        else:
            candidates[match.field].append((header, match))
    for field, matches in candidates.items():
        choices = _choices(matches)
        if len(choices) > 1:
            names = " and ".join(quoted(header.label) for choice in choices for header in choice)
            entries = [entry_text(field, choice) for choice in choices]
            ambiguities.append(ambiguity(field, f"The columns {names} could each be {field}.", *entries))
        elif len(choices[0]) == 1 and matches[0][1].end:
            cause = f"{quoted(choices[0][0].label)} is one end of a range, and the other end is missing."
            ambiguities.append(ambiguity(field, cause, entry_text(field, choices[0]), f"`{field}: null`"))
        else:
            sources.append(_source(field, choices[0], None))
    supplied = {*candidates, *column_map.fixed, *(source.field for source in sources)}
    if sum(field.startswith(ATTRIBUTE_PREFIX) for field in supplied) > MAX_ATTRIBUTES:
        raise Invalid("unreadable_file", f"An applicant can have at most {MAX_ATTRIBUTES} attributes.")
    ambiguities += _missing(table, supplied, has_header=bool(sources or candidates))
    warnings += _near_misses(table, sources, supplied | set(column_map.columns))
    return sorted(sources, key=lambda source: source.headers[0].place), ambiguities, warnings


def _mapped(table: Table, field: str, entry: Entry) -> Source:
    headers = tuple(find_header(table, name) for name in entry.columns)
    for header in headers:
        if refusal := refusal_of_source(field, header.text):
            raise Invalid("invalid_map", f"The map can't be used: {refusal}.")
    return _source(field, headers, entry)


def _source(field: str, headers: tuple[Header, ...], entry: Entry | None) -> Source:
    wording = f"{headers[0].text} {headers[0].units}"
    given = entry or Entry(())
    style = Style(
        given.scale or scale_in(wording, field),
        given.unit or (None if given.scale else unit_in(wording, field)),
        given.decimal or "point",
    )
    return Source(field, headers, entry, style)


def _choices(matches: list[tuple[Header, Match]]) -> list[tuple[Header, ...]]:
    exact = [(header, match) for header, match in matches if not match.vague] or matches
    lows, highs = ([header for header, match in exact if match.end == end] for end in ("low", "high"))
    pairs: list[tuple[Header, ...]] = list(zip(lows, highs, strict=False))
    return pairs + [(header,) for header, _ in exact if not any(header in pair for pair in pairs)]


def _missing(table: Table, supplied: set[str], has_header: bool) -> list[FieldError]:
    missing = []
    if "requested_amount" not in supplied:
        # Without a header, the first row is someone's data, which no message may repeat.
        labels = ", ".join(quoted(header.label) for header in table.headers[:_MAX_LISTED] if header.text)
        more = " and more" if len(table.headers) > _MAX_LISTED else ""
        found = f"The columns are {labels}{more}." if has_header else "No header row was recognised."
        cause = f"No column holds requested_amount. {found}"
        missing.append(
            ambiguity("requested_amount", cause, "`requested_amount: HEADER` with that column's header")
        )
    if "loan_type" not in supplied:
        detail = (
            "No column holds loan_type. Give every row one, as in --set loan_type=personal, "
            "or add `loan_type: HEADER` under `columns` in the map."
        )
        missing.append(FieldError("/columns/loan_type", detail))
    return missing


def _near_misses(table: Table, sources: list[Source], mapped: set[str]) -> list[str]:
    used = {header for source in sources for header in source.headers}
    unused = {key_of(header.text): header for header in table.headers if header not in used}
    return [
        f"{quoted(unused[key].label)} is not read. If it holds {field}, add "
        f"{entry_text(field, (unused[key],))} under `columns` in the map."
        for field in RECORD_FIELDS
        if field not in mapped and cell_kind(field) not in ("text", "age")
        for key in get_close_matches(key_of(field), unused, 1, 0.8)
    ]
