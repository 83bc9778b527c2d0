"""Exports one review's record, and checks one job's."""

from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.bundle import build_bundle, opened_step, prompt_hashes
from loandesk.domain.values import Json
from loandesk.jobs.kinds import REVIEW
from loandesk.services import Services
from loandesk.store import policies, prompts, steps
from loandesk.usecases.access_log import log_access
from loandesk.usecases.job_checks import job_fault, load_jobs
from loandesk.usecases.jobs import JobAddress, require_job


def export_bundle(services: Services, caller: Caller, review_id: str) -> Json:
    with services.db.read() as conn:
        review = require_job(conn, JobAddress(REVIEW, review_id), even_if_erased=True)
        chain = steps.of_job(conn, review_id)
        policy = policies.get(conn, review.policy_version)
        used = prompts.by_hashes(conn, prompt_hashes([opened_step(step) for step in chain]))
    assert policy is not None
    bundle = build_bundle(chain, policy.text, {row.hash: row.text for row in used})
    log_access(services, caller, "bundle_read", {"review_id": review_id})
    return bundle


def chain_fault(services: Services, address: JobAddress) -> str | None:
    """What is wrong with one job's record, if anything."""
    with services.db.read() as conn:
        [stored] = load_jobs(conn, [require_job(conn, address, even_if_erased=True)])
    return job_fault(stored)
