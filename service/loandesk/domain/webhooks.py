"""Webhooks and their deliveries, and when a delivery is tried again."""

import base64
import json
import random
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Annotated, Literal, NamedTuple

from pydantic import ConfigDict, Field, StringConstraints

from loandesk.domain.feed import Envelope, EventType
from loandesk.domain.values import Frozen

MAX_WEBHOOKS = 20
MAX_URL = 2000
ANSWER_WITHIN_S = 15
OLD_SECRET_LIFETIME = timedelta(hours=24)
DELIVERED_KEPT_FOR = timedelta(days=30)
_HOUR_S = 3600
WAITS_S = (
    2,
    10,
    60,
    300,
    1800,
    *(hours * _HOUR_S for hours in (2, 6, 12, 24, 24, 24)),
)  # past a long weekend
TEST: Literal["webhook.test"] = "webhook.test"

DeliveryStatus = Literal["pending", "delivered", "failed"]
FailureCause = Literal[
    "bad_status",
    "redirected",
    "timeout",
    "name_not_found",
    "connection_failed",
    "tls_failed",
    "proxy_failed",
    "host_not_allowed",
]
_CAUSES: Mapping[FailureCause, str] = {
    "bad_status": "The receiver answered with a status other than 2xx.",
    "redirected": "The receiver answered with a redirect, which is never followed. Use its final URL.",
    "timeout": f"The receiver did not answer within {ANSWER_WITHIN_S} seconds.",
    "name_not_found": "The receiver's host name was not found.",
    "connection_failed": "The connection was refused or broke off, or the answer was not HTTP.",
    "tls_failed": "TLS failed. Check that the receiver speaks HTTPS. SSL_CERT_FILE can name a private CA.",
    "proxy_failed": "The proxy in HTTPS_PROXY or HTTP_PROXY failed. NO_PROXY lists the hosts that need none.",
    "host_not_allowed": "The host is not in the worker's LOANDESK_WEBHOOK_HOSTS.",
}


_Url = Annotated[
    str,
    StringConstraints(strict=True, strip_whitespace=True, max_length=MAX_URL),
    Field(description="Its host must be in LOANDESK_WEBHOOK_HOSTS."),
]
_Types = Annotated[list[EventType], Field(min_length=1, max_length=100)]


class NewWebhook(Frozen):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"url": "https://los.example.com/hook", "types": ["decision.recorded"]}]
        }
    )

    url: _Url
    types: _Types | None = Field(None, description="Left out, it gets every type, and any added later.")

    @property
    def types_as_stored(self) -> str:
        return json.dumps(self.types and list(dict.fromkeys(self.types)))


class Webhook(Frozen):
    id: str
    url: str
    types: list[EventType] | None = Field(description="Null for every type.")
    created_by: str
    created_at: datetime
    old_secret_expires_at: datetime | None = Field(description="Until then, deliveries have two signatures.")
    pending_deliveries: int
    failed_deliveries: int


class WebhookWithSecret(Webhook):
    secret: str = Field(description="For checking signatures. No other route shows it.", repr=False)


class Delivery(Frozen):
    id: str
    webhook_id: str
    event_id: str = Field(description="Sent as the `webhook-id` header.")
    event_type: EventType | Literal["webhook.test"]
    applicant_id: str | None
    status: DeliveryStatus = Field(description="`failed` once no attempt is left.")
    attempts: int
    created_at: datetime
    last_attempt_at: datetime | None
    next_attempt_at: datetime | None
    response_status: int | None = Field(description="Of the last attempt, if the receiver answered.")
    cause: FailureCause | None = Field(description="Why the last attempt failed.")
    detail: str | None = Field(description="The cause, in words.")


class Resent(Frozen):
    deliveries: int


class TestEventData(Frozen):
    webhook_id: str


class TestEvent(Envelope):
    """An admin has asked for a test. It is not in the feed."""

    type: Literal["webhook.test"]
    data: TestEventData


class Answer(NamedTuple):
    """How one attempt went."""

    cause: FailureCause | None  # None once it is delivered
    response_status: int | None = None
    retry_after_s: int = 0


def cause_in_words(cause: FailureCause, response_status: int | None) -> str:
    if response_status in (401, 403):
        return "The receiver refused it. Check that it has this webhook's secret."
    return (
        "The receiver answered 410 Gone, which ends the attempts."
        if response_status == 410
        else _CAUSES[cause]
    )


def new_signing_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def wait_after(answer: Answer, earlier_failures: int) -> float | None:
    """None when it is not to be tried again. Chance spreads out the deliveries that failed together."""
    if earlier_failures >= len(WAITS_S) or answer.response_status == 410:
        return None
    return max(WAITS_S[earlier_failures], min(answer.retry_after_s, _HOUR_S)) * random.uniform(1, 1.1)
