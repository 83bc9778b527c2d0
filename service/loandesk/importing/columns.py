"""Decides which column each field comes from."""

from collections import defaultdict
from difflib import get_close_matches
from typing import NamedTuple

from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.field_types import MAX_ATTRIBUTES
from loandesk.domain.errors import FieldError, Invalid
from loandesk.importing.cell_parsers import Style
from loandesk.importing.cells import ID_FIELDS, cell_kind, own_kind
from loandesk.importing.codes import Codes
from loandesk.importing.column_map import ColumnMap, Entry, refusal_of_source
from loandesk.importing.first_release import was_read
from loandesk.importing.headers import (
    Match,
    key_of,
    recognise,
    scale_in,
    unit_in,
    words_of,
)
from loandesk.importing.own_facts import OwnFacts
from loandesk.importing.sources import Source, ambiguity, entry_text, left_unread
from loandesk.importing.suggestions import suggest
from loandesk.importing.table import Header, Table, quoted
from loandesk.importing.unread_columns import (
    applicants_own,
    hints,
    may_be_the_applicants,
    missing_fields,
    no_header,
    taken_for_the_score,
    unread_co_borrowers,
)

_TOO_MANY = f"An applicant can have at most {MAX_ATTRIBUTES} attributes."


def find_header(table: Table, name: str, code: str = "invalid_map") -> Header:
    """The column that the user means: by its exact name, or else in any case and spacing."""
    key = key_of(name)
    found = (
        [header for header in table.headers if header.label == name]
        or [header for header in table.headers if key and key_of(header.text) == key]
        or [header for header in table.headers if key and key_of(header.alone) == key]
    )
    if len(found) == 1:
        return found[0]
    labels = [header.label for header in found or table.headers]
    if found:
        raise Invalid(code, f"{quoted(name)} could be {' or '.join(map(quoted, labels))}. Name one of them.")
    if not table.has_header:
        raise Invalid(code, f"The file has no column {quoted(name)}. {no_header(table).detail}")
    close = get_close_matches(name, labels, 1, 0.7)
    advice = f" Did you mean {quoted(close[0])}?" if close else ""
    raise Invalid(code, f"The file has no column {quoted(name)}.{advice}")


class Chosen(NamedTuple):
    sources: list[Source]
    for_ids_only: list[Source]  # protected traits that the first release didn't know as such
    ambiguities: list[FieldError]  # these must stop the reading
    warnings: list[str]
    suggestions: dict[Header, str]  # a field for some of the columns that aren't read


def choose_sources(table: Table, column_map: ColumnMap, own: OwnFacts) -> Chosen:
    sources = [
        _mapped(table, field, entry, own) for field, entry in column_map.columns.items() if entry.columns
    ]
    mapped = {header for source in sources for header in source.headers}
    claimed = {
        h for source in sources for h in source.headers if not source.field.startswith(ATTRIBUTE_PREFIX)
    }
    # An export's `mode` and `status` are its own, even if the lender has facts of those names.
    is_an_export = table.is_an_export
    chosen = Chosen(sources, [], [], [], {})
    candidates: dict[str, list[tuple[Header, Match]]] = defaultdict(list)
    added: dict[str, list[tuple[Header, Match]]] = defaultdict(list)
    for header in table.headers:
        match = None if header in claimed else recognise(header.text)
        is_added = not (match and was_read(match.field))
        if is_added and header in mapped:
            continue
        if is_added and not is_an_export and (fact := own.named(header.text)):
            match = Match(fact)
        if match is None or match.field in column_map.columns:
            continue
        if match.field in column_map.fixed:
            chosen.warnings.append(
                f"{quoted(header.label)} is not read, because {match.field} is set for every row."
            )
        elif refusal := refusal_of_source(match.field, header.text):
            chosen.warnings.append(f"Not read: {refusal}.")
            if not is_added and match.field.startswith(ATTRIBUTE_PREFIX):
                chosen.for_ids_only.append(_source(match.field, (header,), None, own))
        else:
            (added if is_added else candidates)[match.field].append((header, match))
    for field, matches in candidates.items():
        if isinstance(found := _only_choice(field, matches), FieldError):
            chosen.ambiguities.append(found)
        else:
            sources.append(_source(field, found, None, own))
    supplied = {*candidates, *column_map.fixed, *(source.field for source in sources)}
    room = MAX_ATTRIBUTES - sum(field.startswith(ATTRIBUTE_PREFIX) for field in supplied)
    if room < 0:
        raise Invalid("unreadable_file", _TOO_MANY)
    for field, matches in added.items():
        if field in supplied:
            continue
        if isinstance(found := _only_choice(field, matches), FieldError):
            if field in own.types:  # left unread, a bankruptcy would pass as none
                chosen.ambiguities.append(found)
            else:
                chosen.warnings.append(left_unread(found))
        elif field.startswith(ATTRIBUTE_PREFIX) and (room := room - 1) < 0:
            chosen.warnings.append(f"{quoted(found[0].label)} is not read. {_TOO_MANY}")
        else:
            sources.append(_source(field, found, None, own, is_added=True))
    used = {header for source in sources for header in source.headers}
    unread = [header for header in table.headers if header not in used]
    chosen.suggestions.update(suggest(table, unread, {*supplied, *added, *column_map.columns}))
    if not (table.has_header or column_map.header_row or mapped):
        chosen.ambiguities.append(no_header(table))
    else:
        chosen.ambiguities.extend(missing_fields(table, supplied, chosen.suggestions))
    # A co-borrower's figure must not be the only one that is read. A score has no unit to be wrong about.
    for field, header in applicants_own(sources, chosen.suggestions).items():
        if field == "credit_score":
            del chosen.suggestions[header]
            sources.append(_source(field, (header,), None, own))
            chosen.warnings.append(taken_for_the_score(header))
        else:
            chosen.ambiguities.append(may_be_the_applicants(field, header))
    chosen.warnings.extend(hints(chosen.suggestions) + unread_co_borrowers(table, sources))
    sources[:] = [_with_codes(source, column_map) for source in sources]
    if table.was_written_by_us:
        sources[:] = [s._replace(is_inert=cell_kind(s.field) == "text") for s in sources]
    sources.sort(key=lambda source: source.headers[0].place)
    return chosen


def _with_codes(source: Source, column_map: ColumnMap) -> Source:
    # An id of 1111 is an id, whatever that number means in the other columns.
    shared = () if source.field in ID_FIELDS else column_map.no_value
    values, no_value = source.given.values, (*shared, *source.given.no_value)
    return source._replace(codes=Codes(values, no_value)) if values or no_value else source


def _only_choice(field: str, matches: list[tuple[Header, Match]]) -> tuple[Header, ...] | FieldError:
    choices = _choices(matches)
    if len(choices) > 1:
        names = " and ".join(quoted(header.label) for choice in choices for header in choice)
        entries = [entry_text(field, choice) for choice in choices]
        return ambiguity(field, f"The columns {names} could each be {field}.", *entries)
    if len(choices[0]) == 1 and matches[0][1].end:
        cause = f"{quoted(choices[0][0].label)} is one end of a range, and the other end is missing."
        return ambiguity(field, cause, entry_text(field, choices[0]), f"`{field}: null`")
    return choices[0]


def _mapped(table: Table, field: str, entry: Entry, own: OwnFacts) -> Source:
    headers = tuple(find_header(table, name) for name in entry.columns)
    for header in headers:
        if refusal := refusal_of_source(field, header.text):
            raise Invalid("invalid_map", f"The map can't be used: {refusal}.")
    return _source(field, headers, entry, own, is_added=not was_read(field))


def _source(
    field: str, headers: tuple[Header, ...], entry: Entry | None, own: OwnFacts, is_added: bool = False
) -> Source:
    wording = f"{headers[0].text} {headers[0].units}"
    given = entry or Entry(())
    fact = own.types.get(field)
    if not fact and field.startswith(ATTRIBUTE_PREFIX) and (given.scale or given.unit or given.order):
        fact = Declaration("date" if given.order else given.unit or "number")
    # An attribute that the first release read keeps its size, whatever its header says.
    kind = own_kind(fact) if fact and is_added else cell_kind(field)
    # In `months_at_address`, the unit is the fact's own name, and says nothing of the column.
    units = " ".join(words_of(wording)[len(words_of(field)) - 1 :]) if fact and not entry else wording
    style = Style(
        given.scale or scale_in(units, field, kind),
        given.unit or (None if given.scale else unit_in(units, kind)),
        given.decimal or "point",
        given.order,
        fact,
        takes_any_number=not is_added,
        replace_with=given.replace_with,
    )
    return Source(field, headers, entry, style, is_added)


def _choices(matches: list[tuple[Header, Match]]) -> list[tuple[Header, ...]]:
    exact = [(header, match) for header, match in matches if not match.vague] or matches
    lows, highs = ([header for header, match in exact if match.end == end] for end in ("low", "high"))
    pairs: list[tuple[Header, ...]] = list(zip(lows, highs, strict=False))
    return pairs + [(header,) for header, _ in exact if not any(header in pair for pair in pairs)]
