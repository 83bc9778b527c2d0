"""Makes a repeated POST give what the first one created."""

import json
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.chain import canonical
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.ids import new_id, sha256
from loandesk.services import Services
from loandesk.store import idempotency, imports

_REPORT_FORMAT = 1

Report = TypeVar("Report", bound=BaseModel)


class Requester(NamedTuple):
    """Who asks for something to be created, and under which Idempotency-Key."""

    caller: Caller
    key: str | None = None


def earlier_resource(
    conn: Connection, requester: Requester | None, request: object, resource_id: str
) -> str | None:
    """The id that this key already created. Call it first in the transaction that would create one."""
    if requester is None or requester.key is None:
        return None
    # Without the unset fields, so that a field added in a later release changes no fingerprint.
    fingerprint = sha256(canonical(to_jsonable_python(request, exclude_none=True)))
    first = idempotency.reserve(conn, requester.caller.id, requester.key, fingerprint, resource_id)
    if first and first.fingerprint != fingerprint:
        detail = "This Idempotency-Key was already used for a different request."
        raise Invalid("idempotency_key_reused", detail, [FieldError("/header/Idempotency-Key", detail)])
    return first.resource_id if first else None


def reported_once(
    services: Services,
    requester: Requester,
    request: object,
    shape: type[Report],
    work: Callable[[str], Report],
) -> Report:
    """For work that takes many transactions. A repeat gets the first report, and does nothing.

    `work` is given an id that dates from the first request. It must be safe to repeat, since the first may
    have broken off or may still be running.
    """
    if requester.key is None:
        return work(new_id())
    report_id = new_id()
    with services.db.write() as conn:
        report_id = earlier_resource(conn, requester, request, report_id) or report_id
        kept = imports.report_of(conn, report_id)
    if kept is None:
        stored = {"format": _REPORT_FORMAT, "report": work(report_id).model_dump()}
        with services.db.write() as conn:
            imports.keep_report(conn, report_id, json.dumps(stored))
            kept = imports.report_of(conn, report_id)
    assert kept is not None
    return shape.model_validate(json.loads(kept)["report"])
