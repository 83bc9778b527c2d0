"""Signing in to the console. A session stands for a key, and ends with it."""

from datetime import timedelta

from sqlalchemy import Connection

from loandesk.domain.access.keys import NewKey
from loandesk.domain.access.roles import COMMAND_LINE, Caller
from loandesk.domain.errors import Forbidden, Unauthenticated
from loandesk.domain.ids import new_secret, sha256
from loandesk.domain.values import now
from loandesk.services import Services
from loandesk.store import keys, sessions
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.keys import authenticate, caller_with, create_key

SESSION_LIFETIME = timedelta(hours=12)
LINK_LIFETIME = timedelta(minutes=15)


def sign_in(services: Services, key: str) -> str:
    """Gives the session's secret."""
    caller = authenticate(services, key)
    if not caller.may("read"):
        raise Forbidden("forbidden", f"The {caller.role} role may not use the console.")
    with services.db.write() as conn:
        return _add(conn, caller.id, one_time=False)


def sign_in_by_link(services: Services, link_secret: str) -> str:
    with services.db.write() as conn:
        key = sessions.use_link(conn, sha256(link_secret))
        if key is None:
            detail = "That link has been used or has expired. Sign in with a key."
            raise Unauthenticated("invalid_link", detail)
        return _add(conn, key.id, one_time=False)


def new_link_secret(services: Services, name: str) -> str:
    """It signs in as an admin key of that name, so that nothing is recorded as somebody else's doing."""
    with services.db.read() as conn:
        known = keys.after(conn, None, None)
    own = (key.id for key in known if (key.name, key.role, key.revoked_at) == (name, "admin", None))
    operator = Requester(Caller(COMMAND_LINE, name, "admin"))
    key_id = next(own, None) or create_key(services, NewKey(name=name, role="admin"), operator).id
    with services.db.write() as conn:
        return _add(conn, key_id, one_time=True)


def caller_of_session(services: Services, secret: str) -> Caller:
    with services.db.read() as conn:
        key = sessions.active_key_of(conn, sha256(secret))
    if key is None:
        raise Unauthenticated("signed_out", "You are signed out. Sign in again.")
    return caller_with(key, secret)


def sign_out(services: Services, secret: str) -> None:
    with services.db.write() as conn:
        sessions.remove(conn, sha256(secret))


def _add(conn: Connection, key_id: str, one_time: bool) -> str:
    secret = new_secret("ldl_" if one_time else "lds_")
    sessions.remove_expired(conn)
    expires_at = now() + (LINK_LIFETIME if one_time else SESSION_LIFETIME)
    sessions.add(conn, sha256(secret), key_id, one_time, expires_at)
    return secret
