"""Checks each column as a whole: finds what could be misread, and how to settle it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from statistics import median_low

from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.errors import FieldError
from loandesk.importing.cell_parsers import Value, is_term_code
from loandesk.importing.cells import parse_cell, read_cell
from loandesk.importing.co_borrowers import CO_FIELDS, personal_field
from loandesk.importing.currency_signs import about_signs, currency_doubt, signs_in
from loandesk.importing.grid import Cell, Typed
from loandesk.importing.headers import income_period, key_of, label_of
from loandesk.importing.notation import MARKS, about_order, decimal_mark, proven_marks, with_order
from loandesk.importing.number_formats import not_understood
from loandesk.importing.numbers import CURRENCIES, Quantity, read_quantity
from loandesk.importing.outliers import is_unusual
from loandesk.importing.sources import Source, ambiguity, left_unread
from loandesk.importing.survey import Profile
from loandesk.importing.table import quoted
from loandesk.importing.tenure import looks_like_months


class Caution(FieldError):
    """A doubt that the first release let pass. It stops the console, and is a warning elsewhere."""


Finding = FieldError | str  # an ambiguity that stops the reading, or a warning

_SMALLEST_USUAL = {"requested_amount": 500, "annual_income": 1000, "property_value": 5000}
_LONG_TENURE = 12
_MONTHS_NOT_YEARS = (12, 18, 24, 36)


def check_columns(
    sources: list[Source],
    profiles: dict[str, Profile],
    title_magnitude: int | None,
    currencies: Collection[str] | None,
) -> tuple[list[Source], list[Finding]]:
    """The sources that can be read, with their styles worked out, and the findings about them.

    `currencies` are those of the policies, or None if the rows have their own.
    """
    # An added column has no say in how the others are read.
    proven = {
        False: proven_marks([s for s in sources if not s.is_added], profiles),
        True: proven_marks(sources, profiles),
    }
    judged = {source.field: source for source in sources}
    findings: list[Finding] = []
    columns: dict[str, _Column] = {}

    def note(source: Source, finding: Finding | None) -> None:
        if isinstance(finding, FieldError) and source.is_optional:
            del judged[source.field]
            finding = left_unread(finding)
        findings.extend([finding] if finding else [])

    for field, profile in profiles.items():
        source = judged[field]
        if source.kind == "date":
            judged[field] = with_order(source, profile)
            note(source, about_order(judged[field], profile))
        elif mark := source.given.decimal or decimal_mark(source, profile, proven[source.is_added]):
            judged[field] = source._replace(style=source.style._replace(decimal=mark))
            columns[field] = _Column(judged[field], profile.sample())
        else:
            cause = f"In {source.name}, a number such as 1.234 or 1,234 could have decimals or thousands."
            note(source, ambiguity(field, cause, *(source.with_options(decimal=mark) for mark in MARKS)))
    amount = columns["requested_amount"].typical() if "requested_amount" in columns else None
    for field, column in columns.items():
        if not column.source.given.scale:
            note(
                column.source,
                _unlike_the_others(column, sources) or _about_size(column, amount, title_magnitude),
            )
        else:
            note(column.source, _against_the_title(column, title_magnitude))
        if field in judged:
            findings += _about_cells(column, profiles[field])
    read = [column for field, column in columns.items() if field in judged]
    findings += [] if currencies is None else _about_currency(read, profiles, currencies)
    return list(judged.values()), findings


class _Column:
    def __init__(self, source: Source, sample: Counter[Cell]) -> None:
        self.source, self.field, self.sample = source, personal_field(source.field), sample
        self.quantities: Counter[Quantity] = Counter()
        self.values: Counter[Value] = Counter()
        self.refused: Counter[Cell] = Counter()
        for cell, count in sample.items():
            with suppress(ValueError):
                if isinstance(cell, str | Typed):
                    self.quantities[read_quantity(cell, source.style.decimal)] += count
            try:
                self.values[read_cell(self.field, cell, source.style)] += count
            except ValueError:
                self.refused[cell] = count

    def bare(self) -> list[Decimal]:
        """The positive numbers that carry no unit of their own."""
        return [q.number for q in self.quantities.elements() if not q.words and q.number > 0]

    def typical(self) -> float | None:
        numbers = [value for value in self.values.elements() if isinstance(value, int | float) and value > 0]
        return median_low(numbers) if numbers else None

    def has_own_name(self) -> bool:
        return key_of(self.source.headers[0].text) == key_of(self.source.field)

    def ambiguity(self, cause: str, *options: Mapping[str, object]) -> FieldError:
        entries = (self.source.with_options(**option) for option in options)
        return ambiguity(self.source.field, f"{self.source.name} {cause}", *entries)


def _mostly(flags: list[bool]) -> bool:
    return sum(flags) * 2 > len(flags)


def _unlike_the_others(column: _Column, sources: list[Source]) -> FieldError | None:
    """If the first borrower's income is monthly, or the map gives thousands, this column may be so too."""
    source, header = column.source, column.source.headers[0]
    if not source.is_added or source.kind != "money" or column.has_own_name() or not column.bare():
        return None
    own_scale = int(source.style.scale)
    is_income = column.field == "annual_income" and not income_period(f"{header.text} {header.units}")
    for other in sources:
        scale = int(other.style.scale) if other.kind == "money" and not other.is_added else 1
        if other.field == "annual_income" and scale % 12 == 0 and not is_income:
            scale //= 12
        if scale > own_scale and (
            scale >= 1000 > own_scale or (is_income and other.field == "annual_income")
        ):
            cause = f"may be written like {other.name}, which is multiplied by {scale:,}."
            return column.ambiguity(cause, {"scale": scale}, {"scale": own_scale})
    return None


def _against_the_title(column: _Column, title_magnitude: int | None) -> str | None:
    source = column.source
    months = 12 if column.field == "annual_income" and source.style.scale % 12 == 0 else 1
    magnitude = source.style.scale / months
    if source.kind != "money" or not title_magnitude or magnitude in (1, title_magnitude):
        return None
    return (
        f"{source.name} is multiplied by {magnitude:,f}, but the title gives units of {title_magnitude:,}. "
        f"To follow the title, add {source.with_options(scale=title_magnitude * months)} "
        "under `columns` in the map."
    )


def _about_size(column: _Column, amount: float | None, title_magnitude: int | None) -> Finding | None:
    if misfit := _misfit(column):
        return misfit
    finding = _about_scale(column, amount, title_magnitude)
    if (
        isinstance(finding, FieldError)
        and column.field.startswith(ATTRIBUTE_PREFIX)
        and not column.source.is_added
    ):
        return Caution(*finding)  # the first release read it without asking
    return finding


def _about_scale(column: _Column, amount: float | None, title_magnitude: int | None) -> Finding | None:
    kind, bare = column.source.kind, column.bare()
    if column.field.startswith(ATTRIBUTE_PREFIX) and not column.source.style.fact:
        return _mixed(column)
    if kind == "percent":
        fractions = [number <= (Decimal("1.5") if column.field == "loan_to_value" else 1) for number in bare]
        if _mostly(fractions):
            cause = "has mostly numbers of 1 or less, so 0.33 could be 33% (scale 100) or 0.33% (scale 1)."
            return column.ambiguity(cause, {"scale": 100}, {"scale": 1})
    if column.field == "stable_income_years" and not column.source.style.unit and bare:
        return _about_tenure(column, bare)
    if column.field == "term_months" and not column.source.style.unit:
        in_years = [number <= 40 and number not in _MONTHS_NOT_YEARS for number in bare]
        if _mostly(in_years):
            return column.ambiguity("could be in years or in months.", {"unit": "years"}, {"unit": "months"})
    return _about_money(column, amount, title_magnitude) if kind == "money" else None


def _about_tenure(column: _Column, bare: list[Decimal]) -> Finding | None:
    if looks_like_months(bare):
        cause = "could be a time in months. Months or years?"
        return column.ambiguity(cause, {"unit": "months"}, {"unit": "years"})
    if median_low(bare) < _LONG_TENURE:
        return None
    return (
        f"{column.source.name} was read as years, though most of its numbers are high for that. If it is in "
        f"months, add {column.source.with_options(unit='months')} under `columns` in the map."
    )


def _mixed(column: _Column) -> str | None:
    texts = sum(count for value, count in column.values.items() if isinstance(value, str))
    if 0 < texts * 2 <= column.values.total():
        return f"{column.source.name} has text among its numbers. It was kept as text."
    return None


def _misfit(column: _Column) -> FieldError | None:
    """Most values are wrong for the field, so the few that pass are probably wrong too."""
    field, total = column.field, column.sample.total()
    unusual = sum(count for value, count in column.values.items() if is_unusual(field, value))
    if field == "stable_income_years" and column.source.given.unit:
        return None
    out_of_range = unusual
    for cell, count in column.refused.items():
        with suppress(ValueError):
            out_of_range += count * (parse_cell(field, cell, column.source.style) is not None)
    none_fit = unusual + column.refused.total() == total > column.has_own_name()
    if not none_fit and not (field != "requested_amount" and out_of_range >= 3 and out_of_range * 2 > total):
        return None
    as_it_is = column.source.with_options(scale=column.source.style.scale)
    entries = [f"{as_it_is} to read it anyway"] if column.values else []
    if field == "stable_income_years":
        entries.insert(0, f"{column.source.with_options(unit='months')} if it is in months")
    other = "`requested_amount: HEADER` with the right header"
    entries.insert(
        0, other if field == "requested_amount" else f"`{column.source.field}: null` to leave it out"
    )
    target = column.source.field
    return ambiguity(target, f"Most values in {column.source.name} don't fit {target}.", *entries)


def _about_money(column: _Column, amount: float | None, title_magnitude: int | None) -> Finding | None:
    source, typical = column.source, column.typical()
    scale = int(source.style.scale)
    if typical is None:
        return None
    if title_magnitude and scale < 1000 and column.bare():
        cause = f"is below a title that gives figures in units of {title_magnitude:,}."
        return column.ambiguity(cause, {"scale": scale * title_magnitude}, {"scale": scale})
    if column.field == "down_payment" and typical <= 100 and amount and amount >= 10_000 and column.bare():
        cause = (
            f"{source.name} has numbers so small that they could be percentages, but it must hold amounts."
        )
        return ambiguity(column.field, cause, "`down_payment: null`", source.with_options(scale=scale))
    if column.has_own_name():
        return None
    if typical < _SMALLEST_USUAL.get(column.field, 0) and column.bare() and scale < 1000:
        cause = "has amounts so small that they could be in thousands or in lakhs."
        finding = column.ambiguity(cause, *({"scale": scale * times} for times in (1000, 100_000, 1)))
        return Caution(*finding) if source.entry else finding
    header = source.headers[0]
    if column.field == "annual_income" and not income_period(f"{header.text} {header.units}"):
        options: list[dict[str, object]] = [{"scale": scale * 12}, {"scale": scale}]
        # A second income may well be small beside the loan.
        is_dwarfed = amount and amount > 12 * typical and source.field not in CO_FIELDS
        if typical < 12_000 or is_dwarfed:
            finding = column.ambiguity("is low enough to be a month's income, and not a year's.", *options)
            return Caution(*finding) if source.entry else finding
        return (
            f"{source.name} was read as annual income. If it is monthly, "
            f"add {source.with_options(**options[0])} under `columns` in the map."
        )
    return None


def _about_cells(column: _Column, profile: Profile) -> Iterator[str]:
    source = column.source
    if profile.outliers:
        yield from profile.outliers.warnings()
    if column.field == "term_months" and any(map(is_term_code, column.sample)):
        yield f"{source.name} has codes for no value, such as 9999, which count as unknown."
    unknown = {not_understood(words, source.kind, column.field) for words in profile.format_words} - {""}
    if unknown and not source.given.scale:
        yield (
            f"{source.name} has a number format that shows {quoted(label_of(min(unknown)))}, which was not "
            "understood, so the stored numbers were read without it. If it changes their size or unit, "
            "give the column a `scale` or a `unit` in the map."
        )


def _about_currency(
    columns: list[_Column], profiles: dict[str, Profile], currencies: Collection[str]
) -> list[Finding]:
    in_cells = {c: {word for q in c.quantities for word in q.words & CURRENCIES} for c in columns}
    signs = {}
    for column in columns:
        source, header = column.source, column.source.headers[0]
        if source.kind == "money":
            in_formats = {word for words in profiles[source.field].format_words for word in words}
            in_header = signs_in(f"{header.text} {header.units}")
            signs[source.name] = in_cells[column] | in_header | (in_formats & CURRENCIES)
    if doubt := currency_doubt(signs, currencies):
        return [Caution("/set/currency", doubt)]
    written = set().union(*in_cells.values())
    return [about_signs(written)] if written and not currencies else []
