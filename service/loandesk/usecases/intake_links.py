"""The expiring link that lets an applicant into their own intake."""

from datetime import datetime, timedelta

from pydantic import Field
from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.ids import derived_secret, sha256
from loandesk.domain.values import Frozen, Json, now
from loandesk.jobs.intake_history import answers_after, history
from loandesk.reading.intake_chat.answers import Answers
from loandesk.services import Services
from loandesk.store import intakes
from loandesk.store.intakes import IntakeRow

TOKEN_PREFIX = "lda_"
LIFETIME = timedelta(days=7)


class IntakeLink(Frozen):
    applicant_url: str = Field(
        description="Send it to the applicant. It opens only this intake and the coach."
    )
    token: str = Field(description="The bearer token inside that link.", repr=False)
    expires_at: datetime


def add_intake(conn: Connection, caller: Caller, intake_id: str, applicant_id: str, record: Json) -> str:
    """Gives its token. The chat starts from the record, and doesn't ask again what the person didn't know."""
    earlier = intakes.last_submitted(conn, applicant_id)
    unknown = answers_after(earlier, history(conn, earlier.id)).unknown if earlier else ()
    answers = Answers.from_record(record, unknown)
    token, created_at = derived_secret(TOKEN_PREFIX, caller.seed, intake_id), now()
    row = {"id": intake_id, "applicant_id": applicant_id, "answers": answers.model_dump_json()}
    made = {"created_by": caller.name, "created_at": created_at, "expires_at": created_at + LIFETIME}
    intakes.add(conn, row | made | {"secret_hash": sha256(token)})
    return token


def link_to(conn: Connection, caller: Caller, intake_id: str, base_url: str, token: str | None) -> IntakeLink:
    """With no token, for the caller who opened the intake and is repeating the request."""
    token = token or derived_secret(TOKEN_PREFIX, caller.seed, intake_id)
    intake = intakes.get(conn, intake_id)
    assert intake is not None
    return _link(base_url, token, intake)


def link_known_to(services: Services, caller: Caller, intake_id: str, base_url: str) -> IntakeLink | None:
    """Only the key or console session that made a link can work it out again."""
    token = derived_secret(TOKEN_PREFIX, caller.seed, intake_id)
    with services.db.read() as conn:
        intake = intakes.open_with(conn, sha256(token))
    return _link(base_url, token, intake) if intake else None


def _link(base_url: str, token: str, intake: IntakeRow) -> IntakeLink:
    # Browsers never send the fragment, so the token stays out of proxies' logs.
    return IntakeLink(
        applicant_url=f"{base_url}/apply#token={token}", token=token, expires_at=intake.expires_at
    )
