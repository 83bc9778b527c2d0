"""Applies what a person entered for a document, or sets it aside."""

from loandesk.documents.entering import with_entered
from loandesk.domain.documents.entered import EnteredFigures
from loandesk.domain.documents.reading import ChangeInput, DocumentOutcome, SetAside
from loandesk.jobs.document_readings import outcome_with, pages_of, reading_of
from loandesk.jobs.job_run import JobRun
from loandesk.store import jobs


def work(run: JobRun[ChangeInput]) -> DocumentOutcome:
    given = run.input
    with run.services.db.read() as conn:
        [job] = jobs.get_many(conn, [given["before"]])
        before = reading_of(job)
        pages = pages_of(conn, before)
    if "set_aside" in given:
        note = given["set_aside"]
        aside = None if note is None else SetAside(by=given["requested_by"], note=note)
        return outcome_with(before.model_copy(update={"set_aside": aside}))
    entered = EnteredFigures.model_validate(given["entered"])
    return outcome_with(with_entered(before, pages, entered, given["requested_by"]))
