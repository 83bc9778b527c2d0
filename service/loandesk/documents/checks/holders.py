"""Whose a document is."""

from collections.abc import Sequence
from typing import NamedTuple

from loandesk.documents.checks.report import Report, Where
from loandesk.domain.documents.pages import PageText
from loandesk.domain.documents.reading import KIND_LABELS, Reading
from loandesk.reading.documents.labels import labelled_in
from loandesk.reading.documents.names import bears_name
from loandesk.store.documents import DocumentRow


class Holder(NamedTuple):
    borrower: int | None  # counting from 0
    is_named: bool | None  # whether it bears a borrower's name


def holder_of(
    row: DocumentRow, reading: Reading, pages: Sequence[PageText], names: Sequence[str | None], report: Report
) -> Holder:
    """A name that is labelled as the holder's outranks one elsewhere on the page."""
    labelled, lines = _where_to_look(row.id, reading, pages)
    for texts in (list(labelled), lines):
        found = [bears_name(texts, name) if name else None for name in names]
        if found.count(True) > 1 and reading.slips:
            return Holder(None, True)
        if True in found:
            return Holder(found.index(True), True)
    unchecked = [place for place, answer in enumerate(found) if answer is None]
    if not unchecked:
        where = next(iter(labelled.values()), None) or Where(
            row.id, pages[0].number, " ".join(lines[0].split())
        )
        report.finding(f"A {KIND_LABELS[reading.kind]} doesn't bear the name of any borrower.", where)
        return Holder(None, False)
    if not any(names):
        report.warnings.append("The application has no name, so nothing shows whose the documents are.")
    elif lines:
        report.warnings.append(f"The name on “{row.name}” could not be checked. Look at it yourself.")
    elif reading.read_by != "code":
        report.warnings.append(f"No name was read on “{row.name}”. Look at it yourself.")
    return Holder(unchecked[0] if len(unchecked) == 1 else None, None)


def _where_to_look(
    source: str, reading: Reading, pages: Sequence[PageText]
) -> tuple[dict[str, Where], list[str]]:
    """The holder's name where it is labelled, and all the text but transfers and relatives' names."""
    given = (
        [reading.name_entered]
        if reading.name_entered
        else [each.holder for each in reading.statements if each.holder]
    )
    if given:
        return {name: Where(source, None, name) for name in given}, given
    transfers = {each.quote for statement in reading.statements for each in statement.transactions}
    labelled, lines = {}, []
    for page in pages:
        for line in (each for each in page.lines if each.quote not in transfers):
            text = line.text
            for role, start, end in labelled_in(line.text):
                if role == "holder":
                    labelled[line.text[start:end]] = Where(source, page.number, line.quote)
                elif role == "other_person":
                    text = text[:start] + " " * (end - start) + text[end:]
            lines.append(text)
    return labelled, lines
