"""Keys, and who is calling."""

from sqlalchemy import Connection

from loandesk.domain.access.keys import IssuedKey, Key, NewKey
from loandesk.domain.access.roles import Caller
from loandesk.domain.errors import FieldError, Invalid, NotFound, Unauthenticated
from loandesk.domain.ids import derived_secret, new_id, new_secret, sha256
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import now
from loandesk.services import Services
from loandesk.store import intakes, keys
from loandesk.store.keys import KeyRow
from loandesk.usecases.access_log import log_access_in
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.intake_links import TOKEN_PREFIX

KEY_PREFIX = "ldk_"


def create_key(services: Services, new: NewKey, requester: Requester) -> IssuedKey:
    key_id = new_id()
    with services.db.write() as conn:
        earlier = earlier_resource(conn, requester, ["key", new], key_id)
        if requester.key:
            secret = derived_secret(KEY_PREFIX, requester.caller.seed, earlier or key_id)
        else:
            secret = new_secret(KEY_PREFIX)
        if not earlier:
            if new.expires_at and new.expires_at <= now():
                fault = FieldError("/expires_at", "must be in the future")
                raise Invalid("invalid_expiry", "A key's expiry must be in the future.", [fault])
            keys.add(
                conn, new.model_dump() | {"id": key_id, "secret_hash": sha256(secret), "created_at": now()}
            )
            log_access_in(conn, requester.caller, "key_created", {"id": key_id} | new.model_dump())
        row = keys.get(conn, earlier or key_id)
    assert row is not None
    return IssuedKey(**dict(_key(row)), key=secret)


def is_active(services: Services, secret: str, wanted: NewKey) -> bool:
    """Whether the secret is a working key with that name and role."""
    with services.db.read() as conn:
        key = keys.active_with(conn, sha256(secret))
    return key is not None and (key.name, key.role) == (wanted.name, wanted.role)


def list_keys(services: Services, cursor: str | None, limit: int) -> Page[Key]:
    with services.db.read() as conn:
        return page_of([_key(row) for row in keys.after(conn, cursor, limit + 1)], limit, lambda key: key.id)


def all_keys(services: Services) -> list[Key]:
    with services.db.read() as conn:
        return all_keys_in(conn)


def all_keys_in(conn: Connection) -> list[Key]:
    """Oldest first."""
    return [_key(row) for row in keys.after(conn, None, None)]


def revoke_keys(services: Services, caller: Caller, id_or_name: str) -> int:
    """A name revokes every key that bears it."""
    with services.db.write() as conn:
        revoked = keys.revoke(conn, id_or_name)
        for key in revoked:
            log_access_in(conn, caller, "key_revoked", {"id": key.id, "name": key.name, "role": key.role})
    if not revoked:
        raise NotFound("key_not_found", "No active key has that id or name.")
    return len(revoked)


def authenticate(services: Services, secret: str) -> Caller:
    if secret.startswith(TOKEN_PREFIX):
        if intake := services.db.glance(lambda conn: intakes.open_with(conn, sha256(secret))):
            return Caller(intake.id, "applicant", "applicant")
    elif key := services.db.glance(lambda conn: keys.active_with(conn, sha256(secret))):
        return caller_with(key, secret)
    raise Unauthenticated("invalid_key", "The key is unknown, expired or revoked.")


def caller_with(key: KeyRow, secret: str) -> Caller:
    return Caller(key.id, key.name, key.role, seed_of(secret), has_key=True)


def seed_of(secret: str) -> str:
    return sha256(f"seed {secret}")


def _key(row: KeyRow) -> Key:
    return Key(**row._asdict())
