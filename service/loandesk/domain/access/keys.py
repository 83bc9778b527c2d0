"""API keys, as callers ask for them and read them."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from loandesk.domain.access.roles import Role
from loandesk.domain.values import Frozen


def _printable(name: str) -> str:
    if not name.isprintable():
        raise ValueError("must be printable text")
    return name


KeyName = Annotated[
    str,
    StringConstraints(strict=True, strip_whitespace=True, min_length=1, max_length=100),
    AfterValidator(_printable),
]


class NewKey(Frozen):
    model_config = ConfigDict(json_schema_extra={"examples": [{"name": "origination", "role": "client"}]})

    name: KeyName = Field(description="Recorded with each edit and decision.")
    role: Role


class Key(Frozen):
    id: str
    name: str
    role: Role
    created_at: datetime
    revoked_at: datetime | None


class IssuedKey(Key):
    key: str = Field(description="Only its hash is stored, so it can't be shown again.", repr=False)
