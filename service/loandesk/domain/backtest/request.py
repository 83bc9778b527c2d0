"""A backtest over the stored applicants, as callers ask for it."""

from typing import Annotated

from pydantic import ConfigDict, Field, PlainValidator, WithJsonSchema

from loandesk.domain.application.field_types import ATTRIBUTE_NAME
from loandesk.domain.application.stored_record import Status
from loandesk.domain.policy.versions import SHORT_POLICY
from loandesk.domain.values import Frozen

ACTIVE = "active"


def _choice(given: object) -> int | str:
    if isinstance(given, str) or (type(given) is int and given >= 1):
        return given
    raise ValueError(f"must be a version number, `{ACTIVE}` or a policy's YAML")


PolicyChoice = Annotated[
    int | str,
    PlainValidator(_choice),
    WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 1}, {"type": "string"}]}),
]


class NewBacktest(Frozen):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"policy": SHORT_POLICY, "against": ACTIVE, "outcome": "status"}]}
    )

    policy: PolicyChoice = Field(ACTIVE, description="A version number, `active`, or a draft's YAML.")
    against: PolicyChoice | None = Field(None, description="Likewise: the policy to compare with.")
    status: Status | None = Field(None, description="Only the applicants in this status.")
    outcome: str | None = Field(
        None,
        pattern=rf"^(status|attributes\.{ATTRIBUTE_NAME.pattern})$",
        description="What to count within each category: the applicant's `status`, or `attributes.NAME`.",
    )
