"""Three fictional applicants to try the service on."""

import json
from importlib.resources import files

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.values import Json
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import applicants
from loandesk.usecases.applicants import save_many


def sample_records() -> list[Json]:
    records: list[Json] = json.loads(files("loandesk").joinpath("data/sample_applicants.json").read_bytes())
    return records


def add_samples(services: Services) -> None:
    """One that is already there may have been edited, so it is left alone."""
    with transaction(services) as tx:
        absent = {
            record["applicant_id"]: Applicant.model_validate(record)
            for record in sample_records()
            if applicants.get(tx.conn, record["applicant_id"]) is None
        }
        save_many(tx, Caller("samples", "samples", "client"), absent)
