"""A review's first work, if it has documents: it waits until they are read, and checks them."""

from loandesk.agents.review.case import Case
from loandesk.agents.run import NewStep
from loandesk.agents.spans import agent_span
from loandesk.documents.checks import Paper, Stated, check_documents
from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.domain.review.review import ReviewInput
from loandesk.domain.review.verifications import DOCUMENTS_STEP, DocumentEvidence
from loandesk.domain.values import now
from loandesk.jobs.claimed_job import Postponed
from loandesk.jobs.document_readings import pages_of, reading_of
from loandesk.jobs.job_run import JobRun
from loandesk.store import documents

AGENT = "document_checker"
_LOOK_AGAIN_AFTER_S = 0.5


def evidence_for(run: JobRun[ReviewInput], case: Case) -> DocumentEvidence:
    if recorded := run.recorded(DOCUMENTS_STEP):
        return DocumentEvidence.model_validate(recorded["evidence"])
    started_at, papers = now(), _papers(run)
    with agent_span(run, AGENT):
        confirmed = case.with_evidence({each.fact: each.known() for each in case.confirmations})
        evidence = check_documents(
            Stated(confirmed.evaluation, case.day or run.job.created_at.date()), papers
        )
    output = {"evidence": evidence.model_dump(mode="json"), "source": "rules"}
    run.record(NewStep(DOCUMENTS_STEP, AGENT, 1, output, started_at))
    return DocumentEvidence.model_validate(output["evidence"])


def _papers(run: JobRun[ReviewInput]) -> list[Paper]:
    sealed, papers = run.input["documents"], []
    with run.services.db.read() as conn:
        rows = {row.id: row for row in documents.of_applicants(conn, [str(run.job.applicant_id)])}
        jobs = {job.id: job for each in documents.jobs_on(conn, rows).values() for job in each}
        if any(jobs[each["reading_id"]].status not in ENDED_STATUSES for each in sealed):
            # So that it holds no slot meanwhile.
            raise Postponed("documents_being_read", _LOOK_AGAIN_AFTER_S, is_routine=True)
        for each in sealed:
            job, added_on = jobs[each["reading_id"]], jobs[each["id"]].created_at.date()
            reading = reading_of(job)
            papers.append(
                Paper(rows[each["id"]], added_on, job.id, job.audit_head, reading, pages_of(conn, reading))
            )
    return papers
