"""Who may do what."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from loandesk.domain.errors import Forbidden

Role = Literal["client", "underwriter", "auditor", "monitor", "admin"]
Permission = Literal[
    "read",  # applicants, reviews, their steps, events and cost
    "write",  # applicants, reviews and intakes
    "chat",  # send messages to an intake or the coach
    "read_chats",  # their final answers
    "read_raw",  # raw replies, coach drafts, bundles, prompts, case questions
    "decide",  # and reopen, and ask about a case
    "backtest",
    "read_policies",
    "publish_policies",
    "read_keys",
    "manage_keys",
    "manage_webhooks",
    "erase",  # and place or lift a legal hold
    "metrics",
]

COMMAND_LINE = "cli"  # in place of a key's id, for whoever runs a command

_CLIENT: frozenset[Permission] = frozenset({"read", "write", "chat", "read_chats"})
_PERMISSIONS: Mapping[str, frozenset[Permission]] = {
    "client": _CLIENT,
    "underwriter": _CLIENT | {"read_raw", "decide", "backtest", "read_policies"},
    "auditor": frozenset({"read", "read_chats", "read_raw", "read_policies", "read_keys", "metrics"}),
    "monitor": frozenset({"metrics"}),
    "admin": frozenset(get_args(Permission)),
    "applicant": frozenset({"chat", "read_chats"}),
}


@dataclass(frozen=True)
class Caller:
    id: str  # the key's or the person's, or for an applicant the intake's
    name: str
    role: Role | Literal["applicant"]
    # Comes from the caller's secret and is never stored. It lets a repeated request get the same link again.
    seed: str = field(default="", repr=False)
    has_key: bool = False

    def may(self, permission: Permission) -> bool:
        return permission in _PERMISSIONS[self.role]

    def require(self, permission: Permission) -> None:
        if not self.may(permission):
            raise Forbidden("forbidden", f"The {self.role} role may not do this.")


def roles_that_may(permission: Permission) -> list[str]:
    return [role for role, permissions in _PERMISSIONS.items() if permission in permissions]


def person_named(name: str) -> str:
    """Keys and people whose names differ only in case, spacing or Unicode form are one person."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
