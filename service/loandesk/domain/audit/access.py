"""The access log: who took data out, gave or got access, or erased. It is a hash chain like a history."""

import json
from datetime import datetime
from typing import Literal, NamedTuple, Self

from pydantic import Field

from loandesk.domain.audit.chain import SealedStep
from loandesk.domain.values import Frozen, Json

SUBJECT = "/access"  # no applicant's id has a slash
Action = Literal[
    "exported",
    "bundle_read",
    "document_downloaded",
    "key_created",
    "key_revoked",
    "signed_in",
    "sign_in_refused",
    "person_signed_out",
    "webhook_added",
    "webhook_changed",
    "webhook_secret_rotated",
    "webhook_removed",
    "erased",
]


class AccessFilter(NamedTuple):
    action: Action | None = None
    since: datetime | None = None
    until: datetime | None = None


class AccessEntry(Frozen):
    seq: int
    action: Action
    by: str = Field(description="The name of the key or the person, or the user who ran a command.")
    key_id: str = Field(description="The key's or the person's id; `cli` for a command.")
    at: datetime
    details: Json = Field(description="They depend on the action, and hold ids but no personal data.")
    hash: str = Field(description="Keep a copy of the newest, for `loandesk audit verify --head`.")

    @classmethod
    def opened(cls, sealed: SealedStep) -> Self:
        header = json.loads(sealed.header)
        return cls(
            **{name: header[name] for name in ("seq", "by", "key_id", "at")},
            action=header["agent"],
            details=json.loads(sealed.content)["details"],
            hash=sealed.hash,
        )

    @property
    def details_in_words(self) -> str:
        return ", ".join(f"{name.replace('_', ' ')}: {_text(value)}" for name, value in self.details.items())


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
