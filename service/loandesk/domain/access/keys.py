"""API keys, as callers ask for them and read them."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from loandesk.domain.access.roles import Role
from loandesk.domain.values import Frozen, UtcTime, now

MAX_NAME = 100


def _printable(name: str) -> str:
    if not name.isprintable():
        raise ValueError("must be printable text")
    return name


KeyName = Annotated[
    str,
    StringConstraints(strict=True, strip_whitespace=True, min_length=1, max_length=MAX_NAME),
    AfterValidator(_printable),
]


class NewKey(Frozen):
    model_config = ConfigDict(json_schema_extra={"examples": [{"name": "origination", "role": "client"}]})

    name: KeyName = Field(description="Recorded with each edit and decision.")
    role: Role
    expires_at: UtcTime | None = Field(None, description="When it stops working. By default, never.")


class Key(Frozen):
    id: str
    name: str
    role: Role
    created_at: datetime
    revoked_at: datetime | None
    expires_at: datetime | None
    last_used_at: datetime | None = Field(description="It may be up to two minutes behind.")

    @property
    def state(self) -> Literal["active", "revoked", "expired"]:
        if self.revoked_at:
            return "revoked"
        return "expired" if self.expires_at and self.expires_at <= now() else "active"


class IssuedKey(Key):
    key: str = Field(description="Only its hash is stored, so it can't be shown again.", repr=False)
