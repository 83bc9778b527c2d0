"""Three fictional applicants to try the service on."""

import json
from importlib.resources import files

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.values import Json, now
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import applicants
from loandesk.usecases.applicants import save_many
from loandesk.usecases.document_changes import add_document
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.sample_documents import sample_documents

_CALLER = Caller("samples", "samples", "client")


def sample_records() -> list[Json]:
    records: list[Json] = json.loads(files("loandesk").joinpath("data/sample_applicants.json").read_bytes())
    return records


def add_samples(services: Services) -> list[str]:
    """Gives the ids that it stored. One that is already there may have been edited, so it is left alone."""
    with transaction(services) as tx:
        absent = {
            record["applicant_id"]: Applicant.model_validate(record)
            for record in sample_records()
            if applicants.get(tx.conn, record["applicant_id"]) is None
        }
        saved = save_many(tx, _CALLER, absent)
    return [applicant_id for applicant_id, how in saved.items() if how == "created"]


def add_samples_with_documents(services: Services) -> None:
    documents = sample_documents(now().date())
    for applicant_id in add_samples(services):
        for new in documents[applicant_id]:
            add_document(services, Requester(_CALLER), applicant_id, new)
