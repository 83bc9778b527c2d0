"""Accepting and reading the messages of an intake. Each is a job."""

from functools import partial

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.conversations.intakes import MAX_TURNS, IntakeMessage, MessageInput
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.errors import Conflict
from loandesk.jobs.adding import NewJob
from loandesk.jobs.kinds import INTAKE_MESSAGE
from loandesk.jobs.transaction import Transaction
from loandesk.services import Services
from loandesk.store import jobs
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.intakes import currency_of, require_intake, require_open
from loandesk.usecases.jobs import accept_job, get_job, job_reader


def accept_message(
    services: Services, requester: Requester, intake_id: str, new: NewMessage
) -> IntakeMessage:
    def prepare(tx: Transaction, message_id: str) -> NewJob[MessageInput]:
        # The lock gives each message its own turn, and keeps any from slipping in behind a submission.
        currency = currency_of(services, tx.conn, require_open(tx.conn, requester.caller, intake_id))
        turn = len(jobs.children(tx.conn, intake_id)) + 1
        if turn > MAX_TURNS:
            raise Conflict("too_many_turns", f"An intake takes at most {MAX_TURNS} messages.")
        return NewJob(message_id, {"turn": turn, "text": new.text, "currency": currency}, intake_id)

    read = partial(_read, requester.caller, intake_id)
    return accept_job(services, requester, INTAKE_MESSAGE, [intake_id, new], prepare, read)


def get_message(services: Services, caller: Caller, intake_id: str, message_id: str) -> IntakeMessage:
    return get_job(services, partial(_read, caller, intake_id), message_id)


def _read(caller: Caller, intake_id: str, conn: Connection, message_id: str) -> IntakeMessage:
    require_intake(conn, caller, intake_id)
    return job_reader(caller, INTAKE_MESSAGE, IntakeMessage, intake_id)(conn, message_id)
