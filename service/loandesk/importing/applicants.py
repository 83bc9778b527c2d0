"""The way in: reads a CSV, TSV, XLSX, JSON or JSON Lines file of applicants.

    column_map = load_map(Path("map.yaml"), ["loan_type=personal"])  # or parse_map(text, [...])
    file = open_applicants(Path("loans.csv"), column_map, extra_columns=["loan_status"])
    file.report.columns, file.report.unused, file.report.warnings, file.row_count
    for row in file.rows():
        if isinstance(row, Rejection):
            ...  # row.row, row.column, row.detail
        else:
            ...  # row.row, row.applicant (always with an id), row.extra["loan_status"]

`load_map` and `parse_map` are in `loandesk.importing.column_map`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from loandesk.domain.errors import FieldError, Invalid
from loandesk.importing.added_columns import vet_added
from loandesk.importing.body import Body
from loandesk.importing.cell_parsers import Style
from loandesk.importing.column_checks import Caution, check_columns
from loandesk.importing.column_map import ColumnMap, fixed_value, unusable_setting
from loandesk.importing.columns import choose_sources, find_header
from loandesk.importing.first_release import was_read
from loandesk.importing.formats import read_grids
from loandesk.importing.headers import label_of
from loandesk.importing.layout_warnings import layout_warnings
from loandesk.importing.own_facts import OwnFacts
from loandesk.importing.rows import Reading, Rejection, Row, read_rows
from loandesk.importing.sources import Source
from loandesk.importing.survey import survey, unlabelled_total
from loandesk.importing.table import Table, find_table, quoted
from loandesk.importing.text_checks import LoanTypes, check_texts

if TYPE_CHECKING:
    from loandesk.domain.policy.policy import Policy

__all__ = ["ApplicantFile", "ColumnReport", "Rejection", "Row", "open_applicants"]


class ColumnReport(NamedTuple):
    columns: dict[str, str]  # header -> field
    unused: list[str]
    warnings: list[str]
    conversions: dict[str, str]  # header -> what is done to its numbers, such as "multiplied by 12"
    fields: frozenset[str] = frozenset()  # every field that a column or `set` supplies

    @property
    def has_ids(self) -> bool:
        return "applicant_id" in self.fields


class ApplicantFile(NamedTuple):
    report: ColumnReport
    row_count: int  # how many items `rows` gives
    rows: Callable[[], Iterator[Row | Rejection]]  # streams; each call starts again
    body: Body  # the cells behind the rows
    column_map: ColumnMap


def open_applicants(
    source: Path | BinaryIO,
    column_map: ColumnMap | None = None,
    extra_columns: Sequence[str] = (),
    on_progress: Callable[[int], None] = lambda rows: None,
    policies: Sequence["Policy"] = (),
    is_strict: bool = False,
) -> ApplicantFile:
    """Surveys the whole file, so that `Invalid` (unreadable, ambiguous) and `TooLarge` come before any row.

    The format is told from the content. An open file must be seekable, and stay open while rows are read.
    `on_progress` is told how many rows the survey has passed. `policies` name the lender's own facts.
    With `is_strict`, the doubts that are otherwise warnings stop it too.
    """
    given = column_map or ColumnMap()
    grids, warnings = read_grids(source, given)
    table = find_table(grids, given)
    own = OwnFacts(policies)
    sources, for_ids_only, ambiguities, about_columns, _ = choose_sources(table, given, own)
    if any(one.pointer in ("/columns/requested_amount", "/header_row") for one in ambiguities) and all(
        s.is_added and s.entry is None for s in sources
    ):
        raise _ambiguous(ambiguities)
    extra = {name: find_header(table, label_of(name), "unknown_column").place for name in extra_columns}
    sources += for_ids_only  # their decimal marks are worked out like the others'
    body = Body(table, sources)
    loan_types = LoanTypes(policies)
    loan_types.add([given.fixed.get("loan_type", "")])
    found = survey(body, sources, [h.place for h in table.headers if not h.text], loan_types, on_progress)
    currency_is_set = "currency" in given.fixed or found.has_currencies
    currencies = None if currency_is_set else {policy.currency for policy in policies if policy.currency}
    sources, findings = check_columns(sources, found.profiles, table.title_magnitude, currencies)
    sources, about_texts = check_texts(sources, found.ids, loan_types)
    findings += about_texts
    findings = [each.detail if isinstance(each, Caution) and not is_strict else each for each in findings]
    if ambiguities := ambiguities + [finding for finding in findings if isinstance(finding, FieldError)]:
        raise _ambiguous(ambiguities)
    warnings += about_columns + body.warnings() + [item for item in findings if isinstance(item, str)]
    row_count = found.row_count
    amount = next((source for source in sources if source.field == "requested_amount"), None)
    if amount and table.grid.keys is None and (total := unlabelled_total(body, found, amount)):
        body.unlabelled_total, row_count = total, row_count - 1
        warnings.append(f"Skipped as totals, since its amount is the sum of the others: row {total}.")
    sources, about_added = vet_added(body, sources, on_progress)
    warnings += [*about_added, *layout_warnings(table, sources)]
    reading = _reading(sources, {source.field for source in for_ids_only}, given, own)
    if not row_count:
        warnings.append("The file has a header and no applicants.")
    if len(grids) > 1 and table.grid.name and table.grid.keys is None:
        warnings.append(f"Only the sheet {quoted(label_of(table.grid.name))} was read.")
    unread = set(found.unnamed_with_content) | {header.place for header in table.headers if header.text}
    report = _report(table, reading.sources, unread - set(extra.values()), warnings)
    fields = frozenset([*reading.fixed, *(source.field for source in reading.sources)])
    report = report._replace(fields=fields)
    return ApplicantFile(report, row_count, partial(read_rows, body, reading, extra, row_count), body, given)


def _reading(sources: list[Source], for_ids_only: set[str], given: ColumnMap, own: OwnFacts) -> Reading:
    try:
        fixed = {
            field: fixed_value(field, text, Style(fact=own.types.get(field), takes_any_number=True))
            for field, text in given.fixed.items()
        }
        first = {
            f: fixed_value(f, text, Style(for_ids=True)) for f, text in given.fixed.items() if was_read(f)
        }
    except ValueError as error:
        raise unusable_setting(error) from None
    return Reading(
        [source for source in sources if source.field not in for_ids_only],
        fixed,
        first,
        [source for source in sources if source.field in for_ids_only],
    )


def _ambiguous(ambiguities: list[FieldError]) -> Invalid:
    return Invalid("ambiguous_columns", "\n".join(one.detail for one in ambiguities), ambiguities)


def _report(table: Table, sources: list[Source], filled: set[int], warnings: list[str]) -> ColumnReport:
    columns: dict[str, str] = {}
    conversions = {}
    for source in sources:
        for header in source.headers:
            earlier = columns.get(header.label)
            columns[header.label] = f"{earlier}, {source.field}" if earlier else source.field
            if conversion := _conversion(source):
                conversions[header.label] = conversion
    unused = [h.label for h in table.headers if h.place in filled and h.label not in columns]
    return ColumnReport(columns, unused, warnings, conversions)


def _conversion(source: Source) -> str:
    scale, unit, decimal, order, *_ = source.style
    steps = {
        "decimal comma": decimal == "comma",
        f"multiplied by {scale:,f}": scale != 1,
        "years to months": unit == "years" and source.kind == "term",
        "months to years": unit == "months" and source.kind == "years",
        "day first": order == "day_first",
        "month first": order == "month_first",
        "one end of a range": len(source.headers) == 2,
    }
    return ", ".join(step for step, applies in steps.items() if applies)
