"""Makes a repeated POST give what the first one created."""

from typing import NamedTuple

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.chain import canonical
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.ids import sha256
from loandesk.store import idempotency


class Requester(NamedTuple):
    """Who asks for something to be created, and under which Idempotency-Key."""

    caller: Caller
    key: str | None = None


def earlier_resource(
    conn: Connection, requester: Requester | None, request: object, new_id: str
) -> str | None:
    """The id that this key already created. Call it first in the transaction that would create `new_id`."""
    if requester is None or requester.key is None:
        return None
    # Without the unset fields, so that a field added in a later release changes no fingerprint.
    fingerprint = sha256(canonical(to_jsonable_python(request, exclude_none=True)))
    first = idempotency.reserve(conn, requester.caller.id, requester.key, fingerprint, new_id)
    if first and first.fingerprint != fingerprint:
        detail = "This Idempotency-Key was already used for a different request."
        raise Invalid("idempotency_key_reused", detail, [FieldError("/header/Idempotency-Key", detail)])
    return first.resource_id if first else None
