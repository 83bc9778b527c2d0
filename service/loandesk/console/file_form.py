"""A form that takes a file of applicants, and maps its columns by lists. No copy of the file is kept.

A page loads `files.css` and `file-form.js`, and marks its multipart form with `data-file-form`. In it go
`files.chooser()` and `files.columns(mapped)` from `files/parts.html`; `mapped` is `NO_FILE` at first.
The script posts the form to its action on every change, and for every submit button. The route calls
`map_file`, and answers with the whole page through `answer`. Of that, the script takes each element that has
`data-part` and an id. It follows a redirect, and saves a download. `files.doubts(error)` shows why
`open_file` refused, with buttons that settle it. Call `remember` once the file has been put to use.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import BinaryIO, NamedTuple

from fastapi import Request, Response, UploadFile
from starlette.datastructures import FormData

from loandesk.console import map_edits
from loandesk.console.field_choices import FieldChoices, Options, chosen_field, way_of, ways_to_read
from loandesk.console.map_edits import AS_THE_MAP_SAYS, text_in
from loandesk.console.pages import is_from_script, render, render_refusal
from loandesk.domain.access.roles import Caller
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.errors import Invalid, LoandeskError, TooLarge
from loandesk.domain.policy.policy import Policy
from loandesk.importing.applicants import ApplicantFile, open_applicants
from loandesk.importing.column_map import ColumnMap, Entry, parse_map
from loandesk.importing.headers import label_of
from loandesk.importing.map_writer import map_text
from loandesk.importing.outline import Column, Outline, outline
from loandesk.services import Services
from loandesk.store.column_maps import MapRow
from loandesk.usecases.remembered_maps import remember_map, remembered_map

_HAVE_CODES = ("loan_type", "purpose", "employment_type", "property_type", "branch")
_GUESSED = "guessed"  # a hidden field for each column whose guess nobody has changed


class ColumnView(NamedTuple):
    column: Column
    chosen: str
    groups: dict[str, Options]
    taken: dict[str, str]  # the fields that it can't have, and why
    is_guess: bool
    way: str
    ways: Options
    codes: dict[str, str]  # each of its values, and what it is read as
    meanings: Sequence[str]


@dataclass(frozen=True)
class MappedUpload:
    name: str = ""
    text: str = ""  # the map, in YAML
    column_map: ColumnMap = field(default_factory=ColumnMap)
    headers_hash: str = ""  # of the file that the map was made for
    outline: Outline | None = None  # None until a file has been read
    columns: Sequence[ColumnView] = ()
    loan_types: Sequence[str] = ()
    remembered: MapRow | None = None
    error: Invalid | TooLarge | None = None  # why the file, or the map, can't be used at all


NO_FILE = MappedUpload()


def map_file(
    services: Services, file: UploadFile, form: FormData, policies: Sequence[Policy], may_guess: bool = True
) -> MappedUpload:
    """It reads the whole file, so call it through `web.uploads.in_turn`.

    Pass `may_guess=False` for a request that acts at once, so that it never rests on a guess that nobody saw.
    """
    text, shown_hash = text_in(form, "column_map"), text_in(form, "headers_hash")
    mapper = _Mapper(services, file.file, form, policies, may_guess)
    name = label_of(file.filename or "")
    try:
        column_map = parse_map(written := map_text(mapper.chosen_map(text, shown_hash)))
        found = mapper.outline_under(column_map)
    except (Invalid, TooLarge) as error:
        typed = map_edits.with_fixed(ColumnMap(), form, may_clear=False)
        return MappedUpload(name, text, typed, shown_hash, error=error)
    choices = FieldChoices(policies, found.columns, column_map.fixed)
    views = [_view(column, column_map, choices, mapper.guessed) for column in found.columns]
    return MappedUpload(
        name, written, column_map, found.headers_hash, found, views, choices.loan_types, mapper.remembered
    )


def open_file(
    file: UploadFile, mapped: MappedUpload, policies: Sequence[Policy], extra_columns: Sequence[str] = ()
) -> ApplicantFile:
    return open_applicants(file.file, mapped.column_map, extra_columns, policies=policies, is_strict=True)


def remember(services: Services, caller: Caller, file: UploadFile, mapped: MappedUpload) -> None:
    """Also under the headers that the file shows with no map, since that is how the next one will come."""
    keys, chosen = {mapped.headers_hash}, mapped.column_map
    if chosen.sheet or chosen.header_row or chosen.encoding:
        with suppress(Invalid):
            keys.add(outline(file.file, ColumnMap()).headers_hash)
    for key in keys:
        remember_map(services, caller, key, mapped.text)


def answer(request: Request, template: str, error: LoandeskError | None, /, **context: object) -> Response:
    """The script shows any page that it gets, so to it a refusal is a 200."""
    if error and not is_from_script(request):
        return render_refusal(request, template, error, **context)
    return render(request, template, **context, error=error)


class _Mapper:
    def __init__(
        self,
        services: Services,
        content: BinaryIO,
        form: FormData,
        policies: Sequence[Policy],
        may_guess: bool,
    ) -> None:
        self._services, self._content, self._form = services, content, form
        self._policies, self._may_guess = policies, may_guess
        self._last: tuple[ColumnMap, Outline] | None = None
        self.remembered: MapRow | None = None
        self.guessed: set[str] = set()

    def outline_under(self, column_map: ColumnMap) -> Outline:
        if self._last is None or self._last[0] != column_map:
            self._last = (column_map, outline(self._content, column_map, self._policies))
        return self._last[1]

    def chosen_map(self, text: str, shown_hash: str) -> ColumnMap:
        form = self._form
        if "start_again" in form:
            return self._with_guesses(ColumnMap())
        if not shown_hash:  # no lists were shown, or the map was edited by hand
            typed = parse_map(text) if text else self._first_map()
            return map_edits.with_fixed(typed, form, may_clear=False)
        shown = parse_map(text)
        if not self._fits(shown, shown_hash):
            return self._first_map()
        found = self.outline_under(shown)
        if afresh := map_edits.with_layout(shown, found, form):
            return self._with_guesses(afresh)
        chosen = map_edits.with_choices(
            shown, found, FieldChoices(self._policies, found.columns, shown.fixed), form
        )
        for entry in form.getlist("entry"):
            chosen = map_edits.with_offered(chosen, str(entry))
        guessed = map(str, form.getlist(_GUESSED))
        self.guessed = {name for name in guessed if chosen.columns.get(name) == shown.columns.get(name)}
        return chosen

    def _fits(self, column_map: ColumnMap, headers_hash: str | None = None) -> bool:
        try:
            found = self.outline_under(column_map)
        except Invalid as error:
            if error.code != "invalid_map":
                raise
            return False
        return headers_hash in (None, found.headers_hash)

    def _first_map(self) -> ColumnMap:
        plain = self.outline_under(ColumnMap()) if self._may_guess else None
        if plain and (found := remembered_map(self._services, plain.headers_hash)):
            earlier = parse_map(found.text)
            if self._fits(earlier):
                self.remembered = found
                return earlier
        return self._with_guesses(ColumnMap())

    def _with_guesses(self, column_map: ColumnMap) -> ColumnMap:
        if not self._may_guess:
            return column_map
        found = self.outline_under(column_map)
        if not found.has_header:
            column_map = replace(column_map, header_row="none")
        if len(found.sheets) > 1:
            column_map = replace(column_map, sheet=found.sheet)
        self.guessed = {column.suggestion for column in found.columns if column.suggestion}
        return map_edits.with_guesses(column_map, found)


def _view(column: Column, column_map: ColumnMap, choices: FieldChoices, guessed: set[str]) -> ColumnView:
    name = "" if column.is_top_of_range else column.field or ""
    entry = column_map.columns.get(name, Entry(()))
    ways = ways_to_read(name, choices.kind_of(name)) if name else {}
    options = [("", "As the file shows"), *((words, words) for words in ways)] if ways else []
    way = next((words for words, each in ({"": Entry(())} | ways).items() if each == way_of(entry)), None)
    if way is None:
        options.append((way := AS_THE_MAP_SAYS, "As the map says"))
    has_codes = name in _HAVE_CODES or name.startswith(ATTRIBUTE_PREFIX) or entry.values
    codes = {code: entry.values.get(code, "") for code in column.values or ()} if has_codes else {}
    groups, taken = choices.groups_for(column), choices.taken_from(column)
    return ColumnView(
        column,
        chosen_field(column),
        groups,
        taken,
        name in guessed,
        way,
        options,
        codes,
        choices.meanings_of(name),
    )
