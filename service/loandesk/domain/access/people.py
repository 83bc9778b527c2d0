"""People who sign in through the lender's provider: who they are, and which name and role they get."""

import json
from collections.abc import Callable, Mapping
from datetime import datetime
from itertools import chain, count
from typing import NamedTuple

from loandesk.domain.access.keys import MAX_NAME
from loandesk.domain.access.roles import Role, person_named
from loandesk.domain.ids import sha256

# Of several, a person gets the first. A monitor can't use the console.
ROLES_OF_PEOPLE: tuple[Role, ...] = ("admin", "underwriter", "auditor", "client")
_ROOM_FOR_A_NUMBER = 10


class Identity(NamedTuple):
    """What the provider vouches for. Only the issuer and the subject never change."""

    issuer: str
    subject: str
    name: str
    groups: frozenset[str]
    has_too_many_groups: bool = False  # so the provider has sent none of them

    @property
    def person_id(self) -> str:
        return sha256(json.dumps([self.issuer, self.subject]))[:32]

    def role_by(self, roles: Mapping[str, Role]) -> Role | None:
        given = {role for group, role in roles.items() if group in self.groups}
        return next((role for role in ROLES_OF_PEOPLE if role in given), None)


class Person(NamedTuple):
    id: str
    issuer: str
    subject: str
    name: str  # fixed at the first sign-in, since decisions and assignments go by it
    role: Role | None  # as of the last sign-in; None once it has been lost or taken away
    created_at: datetime
    signed_in_at: datetime


def free_name(wanted: str, is_taken: Callable[[str], bool]) -> str:
    """A name that a key could have, and no other person has. `is_taken` gets it as `person_named`."""
    printable = "".join(letter for letter in " ".join(wanted.split()) if letter.isprintable())
    name = printable[: MAX_NAME - _ROOM_FOR_A_NUMBER].strip() or "person"
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if _is_free(person_named(each), is_taken))


def _is_free(person: str, is_taken: Callable[[str], bool]) -> bool:
    # Histories give these two to applicants and to whoever runs a command.
    return not (person == "applicant" or person.endswith("(command line)") or is_taken(person))
