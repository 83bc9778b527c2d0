"""Says which needed fields no column holds, and which unread columns may matter."""

import re
from collections.abc import Collection, Mapping

from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.application.protected import protected_trait
from loandesk.domain.errors import FieldError
from loandesk.importing.co_borrowers import CO_FIELDS, personal_field
from loandesk.importing.headers import is_about_a_co_borrower, recognise
from loandesk.importing.sources import Source, ambiguity, entry_text
from loandesk.importing.table import Header, Table, quoted

_MAX_LISTED = 40


def missing_fields(
    table: Table, supplied: Collection[str], guesses: Mapping[Header, str]
) -> list[FieldError]:
    missing = []
    entries = {field: entry_text(field, (header,)) for header, field in guesses.items()}
    if "requested_amount" not in supplied:
        labels = ", ".join(quoted(header.label) for header in table.headers[:_MAX_LISTED] if header.text)
        more = " and more" if len(table.headers) > _MAX_LISTED else ""
        cause = f"No column holds requested_amount. The columns are {labels}{more}."
        entry = entries.pop("requested_amount", "`requested_amount: HEADER` with that column's header")
        doubt = ambiguity("requested_amount", cause, entry)
        others = f" Other columns look like {', '.join(entries.values())}." if entries else ""
        missing.append(FieldError(doubt.pointer, doubt.detail + others))
    if "loan_type" not in supplied:
        detail = (
            "No column holds loan_type. Give every row one, as in --set loan_type=personal, "
            f"or add {entries.get('loan_type', '`loan_type: HEADER`')} under `columns` in the map."
        )
        missing.append(FieldError("/columns/loan_type", detail))
    return missing


def no_header(table: Table) -> FieldError:
    """The first row is someone's data, which no message may repeat."""
    first, *others = table.first_rows[0]
    if table.grid.can_shift and not others and re.search(r"\S[ :]+\S+[ :]+\S", str(first)):
        return FieldError(
            "/header_row",
            "No header row was recognised, and the first row has no comma, semicolon, tab or | between its "
            "cells. Save the file with one of those, not with spaces, colons or fixed widths.",
        )
    return FieldError(
        "/header_row",
        "No header row was recognised. Add one to the file, or add `header_row: none` to the map "
        f'and name each column by its position, from "column 1" to "column {len(table.headers)}".',
    )


def applicants_own(sources: list[Source], guesses: Mapping[Header, str]) -> dict[str, Header]:
    """Under a header of two rows, the unknown columns that seem to hold what is read for a co-borrower."""
    theirs = {personal_field(s.field) for s in sources if s.field in CO_FIELDS and s.headers[0].group}
    return {field: header for header, field in guesses.items() if field in theirs}


def may_be_the_applicants(field: str, header: Header) -> FieldError:
    cause = f"A co-borrower's {field} is read, and {quoted(header.label)} may be the applicant's."
    return ambiguity(field, cause, entry_text(field, (header,)), f"`{field}: null`")


def taken_for_the_score(header: Header) -> str:
    return (
        f"{quoted(header.label)} holds scores and is not a co-borrower's, so it was read as the applicant's. "
        "If it is something else, add `credit_score: null` under `columns` in the map."
    )


def hints(guesses: Mapping[Header, str]) -> list[str]:
    return [
        f"{quoted(header.label)} is not read. If it holds {field}, add {entry_text(field, (header,))} "
        "under `columns` in the map."
        for header, field in guesses.items()
    ]


def unread_co_borrowers(table: Table, sources: list[Source]) -> list[str]:
    """A co-borrower who is left out takes their debts with them, so it must not pass in silence."""
    used = {header for source in sources for header in source.headers}
    unread = [
        quoted(header.label)
        for header in table.headers
        if header not in used
        and (header.group or is_about_a_co_borrower(header.text))
        and not recognise(header.text)
        and not protected_trait(header.text)
    ]
    advice = (
        f"A loan can have {MAX_CO_BORROWERS}. To read a column, add an entry such as "
        "`co_borrowers.1.monthly_debt: HEADER` under `columns` in the map."
    )
    return (
        [f"Not read, though about a co-borrower: {', '.join(unread[:_MAX_LISTED])}. {advice}"]
        if unread
        else []
    )
