"""Webhooks and their deliveries."""

from typing import Annotated, Literal

from fastapi import Form, Query, Request, Response
from pydantic import ValidationError
from starlette.datastructures import FormData

from loandesk.console.access import TheCaller, TheForm, TheRequester, console_router, needs
from loandesk.console.filters import count
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.errors import Conflict, Invalid
from loandesk.domain.feed import EVENT_TYPES
from loandesk.domain.pages import DEFAULT_LIMIT
from loandesk.domain.values import Json
from loandesk.domain.webhooks import MAX_URL, DeliveryStatus, NewWebhook
from loandesk.services import Services
from loandesk.usecases import webhooks
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices

router = console_router()
_ADMINS = needs("manage_webhooks")
_LIST, _ONE = "webhooks/list.html", "webhooks/one.html"


@router.get("/webhooks", dependencies=_ADMINS)
def every_webhook(request: Request, services: TheServices) -> Response:
    return render(request, _LIST, **_list(services), given={"url": "", "types": None})


@router.post("/webhooks", dependencies=_ADMINS)
def add(request: Request, services: TheServices, requester: TheRequester, form: TheForm) -> Response:
    given = _given(form)
    try:
        added = webhooks.add_webhook(services, requester, _new_webhook(given))
    except (Invalid, Conflict) as error:
        return render_refusal(request, _LIST, error, **_list(services), given=given)
    return render(request, _ONE, **_one(services, added.id) | {"secret": added.secret})


@router.get("/webhooks/{webhook_id}", dependencies=_ADMINS)
def one_webhook(
    request: Request,
    services: TheServices,
    webhook_id: str,
    status: DeliveryStatus | Literal[""] = "",
    cursor: Annotated[str | None, Query(max_length=100)] = None,
) -> Response:
    return render(request, _ONE, **_one(services, webhook_id, status or None, cursor))


@router.post("/webhooks/{webhook_id}", dependencies=_ADMINS)
def change(
    request: Request, services: TheServices, caller: TheCaller, form: TheForm, webhook_id: str
) -> Response:
    given = _given(form)
    try:
        webhooks.change_webhook(services, caller, webhook_id, _new_webhook(given))
    except Invalid as error:
        return render_refusal(request, _ONE, error, **_one(services, webhook_id) | {"given": given})
    return _back(request, webhook_id, "You have changed the webhook.")


@router.post("/webhooks/{webhook_id}/rotate-secret", dependencies=_ADMINS)
def rotate_secret(
    request: Request, services: TheServices, requester: TheRequester, webhook_id: str
) -> Response:
    secret = webhooks.rotate_secret(services, requester, webhook_id).secret
    return render(request, _ONE, **_one(services, webhook_id) | {"secret": secret})


@router.post("/webhooks/{webhook_id}/test", dependencies=_ADMINS)
def send_test(request: Request, services: TheServices, requester: TheRequester, webhook_id: str) -> Response:
    webhooks.send_test(services, requester, webhook_id)
    return _back(request, webhook_id, "The test has been queued. Its result is the first of the deliveries.")


@router.post("/webhooks/{webhook_id}/resend", dependencies=_ADMINS)
def resend(
    request: Request,
    services: TheServices,
    webhook_id: str,
    delivery: Annotated[str, Form(pattern=r"^\w*$")] = "",
) -> Response:
    """One delivery, or else all that haven't arrived."""
    if delivery:
        webhooks.resend(services, webhook_id, delivery)
    resent = 1 if delivery else webhooks.resend_undelivered(services, webhook_id).deliveries
    return _back(request, webhook_id, f"{count(resent, 'delivery', 'deliveries')} will be sent again now.")


@router.post("/webhooks/{webhook_id}/remove", dependencies=_ADMINS)
def remove(request: Request, services: TheServices, caller: TheCaller, webhook_id: str) -> Response:
    webhooks.remove_webhook(services, caller, webhook_id)
    return redirect(request, "/console/webhooks", "You have removed the webhook.")


def _given(form: FormData) -> Json:
    return {"url": str(form.get("url", "")), "types": [str(each) for each in form.getlist("types")] or None}


def _new_webhook(given: Json) -> NewWebhook:
    try:
        return NewWebhook.model_validate(given)
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


def _choices(services: Services) -> Json:
    return {"hosts": services.settings.webhook_hosts, "event_types": EVENT_TYPES, "max_url": MAX_URL}


def _list(services: Services) -> Json:
    return _choices(services) | {"webhooks": webhooks.list_webhooks(services).items}


def _one(
    services: Services, webhook_id: str, status: DeliveryStatus | None = None, cursor: str | None = None
) -> Json:
    webhook = webhooks.get_webhook(services, webhook_id)
    return _choices(services) | {
        "webhook": webhook,
        "given": {"url": webhook.url, "types": webhook.types},
        "page": webhooks.list_deliveries(services, webhook_id, status, cursor, DEFAULT_LIMIT),
        "status": status or "",
        "secret": None,
    }


def _back(request: Request, webhook_id: str, notice: str) -> Response:
    return redirect(request, f"/console/webhooks/{webhook_id}", notice)
