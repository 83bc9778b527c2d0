"""Publishing and reading policies."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.checking.report import accept_policy
from loandesk.domain.errors import Conflict, FieldError, Invalid
from loandesk.domain.events import PolicyPublished
from loandesk.domain.ids import sha256
from loandesk.domain.pages import Page, page_of
from loandesk.domain.policy.changes import changes_between
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.policy.policy import Policy
from loandesk.domain.policy.versions import (
    MAX_VERSION,
    PolicyDiff,
    PolicyVersion,
    PublishedPolicy,
    StoredPolicy,
    changed_lines,
    example_text,
)
from loandesk.domain.values import now
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import policies
from loandesk.usecases.idempotency import Requester, earlier_resource


class Publication(NamedTuple):
    policy: PublishedPolicy
    was_active: bool  # the same text was the active version already, so none was added

    def announcement(self) -> str:
        state = "was active already" if self.was_active else "is now active"
        return f"Version {self.policy.version} {state if self.policy.active else 'was published'}"


def publish_sample_if_none(conn: Connection) -> None:
    """So that a new database can review at once."""
    policies.lock(conn)
    if not policies.any_published(conn):
        text = example_text("sample")
        _add(conn, 1, parse_policy(text), text, "loandesk")


def publish(services: Services, requester: Requester, text: str, replaces: int | None = None) -> Publication:
    """`replaces` is the version that the caller believes to be active, if that matters to it."""
    requester.caller.require("publish_policies")
    policy, warnings = accept_policy(text)
    with transaction(services) as tx:
        conn = tx.conn
        policies.lock(conn)
        active = policies.require(conn, None)
        was_active = active.text == text
        version = active.version if was_active else active.version + 1
        if earlier := earlier_resource(conn, requester, ["policy", text], str(version)):
            version, was_active = int(earlier), False
        elif not was_active:
            check_replaces(active, replaces)
            tx.happened(_add(conn, version, policy, text, requester.caller.name))
        stored = policies.require(conn, version)
    return Publication(PublishedPolicy(**dict(stored), warnings=tuple(map(str, warnings))), was_active)


def check_replaces(active: PolicyVersion, replaces: int | None) -> None:
    if replaces not in (None, active.version):
        detail = f"Version {active.version} was published in the meantime. Check yours against it."
        raise Conflict("policy_changed", detail)


def get_policy(services: Services, version: int | None = None) -> StoredPolicy:
    """None is the active one."""
    with services.db.read() as conn:
        return policies.require(conn, version)


def list_policies(services: Services, cursor: str | None, limit: int) -> Page[PolicyVersion]:
    """Newest first."""
    if cursor and not (cursor.isascii() and cursor.isdigit() and int(cursor) <= MAX_VERSION):
        error = FieldError("/query/cursor", "must be the `next_cursor` of the page before")
        raise Invalid("invalid_request", f"The cursor {error.detail}.", [error])
    with services.db.read() as conn:
        rows = policies.before(conn, int(cursor) if cursor else None, limit + 1)
    return page_of(rows, limit, lambda item: str(item.version))


def changes_in(services: Services, versions: Sequence[int]) -> dict[int, tuple[str, ...]]:
    """What each of them changed in the version before it, in words."""
    wanted = {each for version in versions for each in (version - 1, version) if each}
    with services.db.read() as conn:
        texts = {version: policies.require(conn, version).text for version in wanted}
    return {each: changes_between(texts[each - 1], texts[each]) for each in versions if each > 1}


def gone_back_to(services: Services, versions: Sequence[PolicyVersion]) -> dict[int, int]:
    """For each of them that repeats an earlier text, the first version that had it."""
    with services.db.read() as conn:
        alike = policies.with_hashes(conn, {each.hash for each in versions})
    first = {found: version for version, found in reversed(alike)}
    return {each.version: first[each.hash] for each in versions if first[each.hash] < each.version}


def base_of(services: Services, text: str, based_on: int) -> int:
    """A draft that has been published since rests on that version, whose changes are its own."""
    with services.db.read() as conn:
        return max([based_on, *(version for version, _ in policies.with_hashes(conn, [sha256(text)]))])


def compare(services: Services, version: int, against: int | None = None) -> PolicyDiff:
    """By default against the version before it."""
    against = max(version - 1, 1) if against is None else against
    with services.db.read() as conn:
        new, old = policies.require(conn, version), policies.require(conn, against)
    return PolicyDiff(version=version, against=against, hunks=changed_lines(old.text, new.text))


def _add(conn: Connection, version: int, policy: Policy, text: str, author: str) -> PolicyPublished:
    at = now()
    row = {"version": version, "name": policy.name, "text": text, "hash": sha256(text)}
    policies.add(conn, row | {"published_by": author, "published_at": at})
    return PolicyPublished(version, at)
