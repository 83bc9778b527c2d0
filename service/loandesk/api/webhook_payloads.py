"""The `webhooks` section of the OpenAPI description: what a receiver is sent."""

from typing import get_args

from loandesk.domain.feed import ApplicantEvent, DecisionEvent, DocumentEvent, PolicyEvent, ReviewEvent
from loandesk.domain.values import Json
from loandesk.domain.webhooks import ANSWER_WITHIN_S, TestEvent

_HEADERS = {
    "webhook-id": "The event's id, which is the same in every attempt.",
    "webhook-timestamp": "The time of this attempt, in seconds since 1970.",
    "webhook-signature": "`v1,` and a signature, as in Standard Webhooks. After a rotation there are two.",
}
_ANSWERS = {
    "2XX": {"description": f"Answer so within {ANSWER_WITHIN_S} seconds, or it is sent again."},
    "410": {"description": "This delivery is not tried again."},
}


def add_webhook_payloads(document: Json) -> None:
    """The feed's route has given the schemas of all but the test."""
    test = TestEvent.model_json_schema(ref_template="#/components/schemas/{model}")
    components = document["components"]
    components["schemas"] |= test.pop("$defs") | {TestEvent.__name__: test}
    components["parameters"] = {
        name: {
            "name": name,
            "in": "header",
            "required": True,
            "description": text,
            "schema": {"type": "string"},
        }
        for name, text in _HEADERS.items()
    }
    document["webhooks"] = {
        type_: {"post": _operation(type_, event.__name__, event.__doc__)}
        for event in (ReviewEvent, DecisionEvent, ApplicantEvent, DocumentEvent, PolicyEvent, TestEvent)
        for type_ in get_args(event.model_fields["type"].annotation)
    }


def _operation(type_: str, schema: str, description: str | None) -> Json:
    content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}
    return {
        "operationId": f"on_{type_.replace('.', '_')}",
        "description": description,
        "parameters": [{"$ref": f"#/components/parameters/{name}"} for name in _HEADERS],
        "requestBody": {"required": True, "content": content},
        "responses": {status: dict(answer) for status, answer in _ANSWERS.items()},
    }
