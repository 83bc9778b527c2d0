"""Accepting and reading the messages of an intake. Each is a job."""

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.conversations.intakes import MAX_TURNS, IntakeMessage
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.errors import Conflict
from loandesk.domain.ids import new_id
from loandesk.services import Services
from loandesk.store import calls, jobs, totals
from loandesk.store.totals import Changes
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.intakes import active_policy_version, require_intake
from loandesk.usecases.jobs import JobAddress, NewJob, add_jobs, announce, job_fields, require_job
from loandesk.usecases.policies import policy_at


def accept_message(
    services: Services, requester: Requester, intake_id: str, new: NewMessage
) -> IntakeMessage:
    caller, job_id, changes = requester.caller, new_id(), Changes()
    with services.db.read() as conn:
        version = active_policy_version(conn)
    currency = policy_at(services, version).currency
    with services.db.write() as conn:
        if earlier := earlier_resource(conn, requester, ["intake_message", intake_id, new], job_id):
            return _read(conn, caller, intake_id, earlier)
        # The lock gives each message its own turn, and keeps any from slipping in behind a submission.
        if require_intake(conn, caller, intake_id, lock=True).review_id:
            raise Conflict(
                "intake_submitted", "This application has been submitted, and takes no more messages."
            )
        turn = len(jobs.children(conn, intake_id)) + 1
        if turn > MAX_TURNS:
            raise Conflict("too_many_turns", f"An intake takes at most {MAX_TURNS} messages.")
        given = {"turn": turn, "text": new.text, "currency": currency}
        add_jobs(services, conn, caller, [NewJob(job_id, "intake_message", given, intake_id)], changes)
        message = _read(conn, caller, intake_id, job_id)
        totals.apply(conn, changes)
    announce(services, "intake_message", job_id)
    return message


def get_message(services: Services, caller: Caller, intake_id: str, message_id: str) -> IntakeMessage:
    with services.db.read() as conn:
        return _read(conn, caller, intake_id, message_id)


def _read(conn: Connection, caller: Caller, intake_id: str, message_id: str) -> IntakeMessage:
    require_intake(conn, caller, intake_id)
    row = require_job(conn, JobAddress("intake_message", message_id, intake_id))
    if caller.may("read"):
        found = job_fields(row, calls.cost_by_job(conn, [row.id])[row.id])
    else:
        found = job_fields(row, None) | {"audit_head": None}
    return IntakeMessage.model_validate({name: found.get(name) for name in IntakeMessage.model_fields})
