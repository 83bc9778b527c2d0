"""Signing in to the console. A session ends with the key, or the person's role, that it stands for."""

from datetime import timedelta

from sqlalchemy import Connection

from loandesk.domain.access.keys import NewKey
from loandesk.domain.access.roles import COMMAND_LINE, Caller
from loandesk.domain.errors import Forbidden, Unauthenticated
from loandesk.domain.ids import new_secret, sha256
from loandesk.domain.values import now
from loandesk.services import Services
from loandesk.store import sessions
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.keys import all_keys, authenticate, caller_with, create_key, seed_of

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
    own = (
        key.id for key in all_keys(services) if (key.name, key.role, key.state) == (name, "admin", "active")
    )
    operator = Requester(Caller(COMMAND_LINE, name, "admin"))
    key_id = next(own, None) or create_key(services, NewKey(name=name, role="admin"), operator).id
    with services.db.write() as conn:
        return _add(conn, key_id, one_time=True)


def caller_of_session(services: Services, secret: str) -> Caller:
    with services.db.read() as conn:
        if key := sessions.active_key_of(conn, sha256(secret)):
            return caller_with(key, secret)
        person = sessions.person_of(conn, sha256(secret))
    # A provider that is no longer trusted takes its sessions with it.
    if person and person.role and person.issuer == services.settings.oidc_issuer:
        return Caller(person.id, person.name, person.role, seed_of(secret))
    raise Unauthenticated("signed_out", "You are signed out. Sign in again.")


def sign_out(services: Services, secret: str) -> None:
    with services.db.write() as conn:
        sessions.remove(conn, sha256(secret))


def add_session_for_person(conn: Connection, person_id: str) -> str:
    secret = new_secret("lds_")
    sessions.remove_expired(conn)
    sessions.add_for_person(conn, sha256(secret), person_id, now() + SESSION_LIFETIME)
    return secret


def _add(conn: Connection, key_id: str, one_time: bool) -> str:
    secret = new_secret("ldl_" if one_time else "lds_")
    sessions.remove_expired(conn)
    expires_at = now() + (LINK_LIFETIME if one_time else SESSION_LIFETIME)
    sessions.add(conn, sha256(secret), key_id, one_time, expires_at)
    return secret
