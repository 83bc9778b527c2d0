"""Checks the two text columns that decide whether rows are of any use: ids and loan types."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from loandesk.domain.application.loans import loan_type_key
from loandesk.importing.cell_parsers import plain_text
from loandesk.importing.cells import NOT_IN_AN_ID, is_rounded
from loandesk.importing.grid import SPREADSHEET_DIGITS, Cell
from loandesk.importing.sources import Source
from loandesk.importing.table import quoted

if TYPE_CHECKING:
    from loandesk.domain.policy.policy import Policy

_MAX_TYPES = 12
_MAX_TYPE_LENGTH = 4


def _text(cell: Cell) -> str | None:
    with suppress(ValueError):
        return plain_text(str(cell))
    return None


class Ids:
    """What a column of ids holds."""

    def __init__(self) -> None:
        self._has_bad = self.has_whole_ids = False

    def add(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if is_rounded(cell) or not (text := _text(cell)):
                continue
            if NOT_IN_AN_ID.search(text):
                self._has_bad = True
            else:
                self.has_whole_ids |= text.isdigit() and bool(text[SPREADSHEET_DIGITS.prec :].strip("0"))

    def warning(self, source: Source) -> str | None:
        if source.field != "applicant_id" or source.given.replace_with or not self._has_bad:
            return None
        return (
            f"{source.name} has ids with characters other than letters, digits and ._:-, so those rows are "
            f"rejected. To keep them, add {source.with_options(replace_with='-')} under `columns` in the map."
        )


class LoanTypes:
    """The loan types in a file that no policy covers."""

    def __init__(self, policies: Sequence["Policy"]) -> None:
        self._covered = dict.fromkeys(key for policy in policies for key in policy.loan_types)
        self._others: dict[str, None] = {}

    def add(self, cells: Collection[Cell]) -> None:
        if self._covered and len(self._others) <= _MAX_TYPES:
            texts = filter(None, map(_text, dict.fromkeys(cells)))
            self._others |= {text: None for text in texts if loan_type_key(text[:200]) not in self._covered}

    def warning(self, source: Source | None) -> str | None:
        """Without a source, the loan type is set for every row."""
        if not self._others:
            return None
        result = (
            f"the policy doesn't cover, so they would get no_policy. It covers {', '.join(self._covered)}."
        )
        if source is None:
            return f"Every row is set to a loan type that {result}"
        # Many values, or long ones, are no codes, and may be someone's data.
        are_codes = len(self._others) <= _MAX_TYPES and max(map(len, self._others)) <= _MAX_TYPE_LENGTH
        values = {**source.given.values, **dict.fromkeys(self._others if are_codes else ["CODE"], "TYPE")}
        return (
            f"Rows in {quoted(source.headers[0].label)} have loan types that {result} For codes, add "
            f"{source.with_options(values=values)} under `columns` in the map, with each TYPE filled in."
        )


def check_texts(
    sources: list[Source], ids: Mapping[str, Ids], loan_types: LoanTypes
) -> tuple[list[Source], list[str]]:
    """The sources, with what was learned about their ids, and warnings."""
    warnings = [ids[source.field].warning(source) for source in sources if source.field in ids]
    warnings.append(loan_types.warning(next((s for s in sources if s.field == "loan_type"), None)))
    whole = {field for field, seen in ids.items() if seen.has_whole_ids}
    return (
        [s._replace(style=s.style._replace(has_whole_ids=s.field in whole)) for s in sources],
        list(filter(None, warnings)),
    )
