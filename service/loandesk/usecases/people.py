"""People who sign in through the lender's provider."""

from datetime import timedelta
from functools import partial

from sqlalchemy import Connection

from loandesk.domain.access.attempts import ATTEMPT_LIFETIME, Attempt, stale_attempt
from loandesk.domain.access.people import Identity, Person, free_name
from loandesk.domain.access.roles import Caller, Role
from loandesk.domain.errors import Forbidden, NotFound
from loandesk.domain.ids import sha256
from loandesk.domain.values import now
from loandesk.services import Services
from loandesk.store import people, sessions
from loandesk.usecases.access_log import log_access_in
from loandesk.usecases.sessions import add_session_for_person

_LOG_A_REFUSAL_EVERY = timedelta(hours=1)
_NO_GROUPS = (
    "The provider sent no groups at all. If it should have, they need to check LOANDESK_OIDC_SCOPES and "
    "LOANDESK_OIDC_GROUPS_CLAIM."
)
_UNKNOWN_GROUPS = "The provider sent some groups, but none is spelled exactly as in LOANDESK_OIDC_ROLES."


def sign_in_person(services: Services, attempt: Attempt, identity: Identity) -> str:
    """Gives the session's secret. The provider's token must have been checked."""
    role = identity.role_by(services.settings.oidc_roles or {})
    with services.db.write() as conn:
        people.lock(conn)
        # An attempt is valid from one lifetime before its start to one after, to allow for other clocks.
        if not people.mark(conn, sha256(f"state {attempt.state}"), now() + 2 * ATTEMPT_LIFETIME):
            raise stale_attempt()
        known = people.get(conn, identity.person_id)
        name = known.name if known else free_name(identity.name, partial(people.has_name, conn))
        if known and known.role != role:
            sessions.end_those_of(conn, known.id)
        if role:
            return _admit(conn, identity, known, name, role)
        refusal = _turn_away(conn, identity, known, name)
    raise refusal  # only now, since a lost role has to be committed


def _admit(conn: Connection, identity: Identity, known: Person | None, name: str, role: Role) -> str:
    person_id = identity.person_id
    if known:
        people.change(conn, known._replace(role=role, signed_in_at=now()))
    else:
        people.add(conn, Person(person_id, identity.issuer, identity.subject, name, role, now(), now()))
    secret = add_session_for_person(conn, person_id)
    log_access_in(conn, Caller(person_id, name, role), "signed_in", {"role": role})
    return secret


def _turn_away(conn: Connection, identity: Identity, known: Person | None, name: str) -> Forbidden:
    if identity.has_too_many_groups:
        why = "is in too many groups for the provider to list them. Ask an admin to have it send fewer."
        refusal = Forbidden("too_many_groups", f"The account {identity.name} {why}")
    else:
        why = "is in no group that has a role in Loandesk. Ask an admin to add you to one."
        why += f" {_UNKNOWN_GROUPS if identity.groups else _NO_GROUPS}"
        refusal = Forbidden("no_role", f"The account {identity.name} {why}")
    lost_role = known.role if known else None
    if known and lost_role:
        people.change(conn, known._replace(role=None))
    # The log is never erased, so not everyone with an account at the provider may add to it at will.
    is_news = people.mark(conn, sha256(f"refused {identity.person_id}"), now() + _LOG_A_REFUSAL_EVERY)
    if is_news or lost_role:
        outsider = Caller(identity.person_id, name, "applicant")  # the log takes only the id and the name
        log_access_in(conn, outsider, "sign_in_refused", {"cause": refusal.code, "lost_role": lost_role})
    return refusal


def list_people(services: Services) -> list[tuple[Person, int]]:
    """Each with the number of their sessions."""
    with services.db.read() as conn:
        counts = sessions.count_by_person(conn)
        return [(person, counts.get(person.id, 0)) for person in people.everyone(conn)]


def sign_out_person(services: Services, caller: Caller, person_id: str) -> Person:
    """They also have no role until they sign in again, which frees the cases of someone who has left."""
    caller.require("manage_keys")
    with services.db.write() as conn:
        people.lock(conn)
        person = people.get(conn, person_id)
        if person is None:
            raise NotFound("person_not_found", "Nobody with that id has signed in.")
        if person.role:
            people.change(conn, person._replace(role=None))
            details = {
                "id": person.id,
                "name": person.name,
                "sessions": sessions.end_those_of(conn, person.id),
            }
            log_access_in(conn, caller, "person_signed_out", details)
    return person
