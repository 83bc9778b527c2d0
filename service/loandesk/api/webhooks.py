"""Webhooks and their deliveries."""

from fastapi import Response

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.parameters import Cursor, Limit
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.domain.webhooks import Delivery, DeliveryStatus, NewWebhook, Resent, Webhook, WebhookWithSecret
from loandesk.usecases import webhooks
from loandesk.web.state import TheServices

router = api_router("Events and webhooks")
_ADMINS = needs("manage_webhooks")


@router.post("/webhooks", status_code=201, dependencies=_ADMINS)
def add_webhook(
    services: TheServices, requester: TheRequester, new: NewWebhook, response: Response
) -> WebhookWithSecret:
    """It gets the events that happen from now on."""
    added = webhooks.add_webhook(services, requester, new)
    response.headers["Location"] = f"/webhooks/{added.id}"
    return added


@router.get("/webhooks", dependencies=_ADMINS)
def list_webhooks(
    services: TheServices, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Webhook]:
    return webhooks.list_webhooks(services, cursor, limit)


@router.get("/webhooks/{webhook_id}", dependencies=_ADMINS)
def get_webhook(services: TheServices, webhook_id: str) -> Webhook:
    return webhooks.get_webhook(services, webhook_id)


@router.put("/webhooks/{webhook_id}", dependencies=_ADMINS)
def change_webhook(services: TheServices, caller: TheCaller, webhook_id: str, new: NewWebhook) -> Webhook:
    """Replaces its URL and types. It keeps its secret, and its waiting deliveries go to the new URL."""
    return webhooks.change_webhook(services, caller, webhook_id, new)


@router.delete("/webhooks/{webhook_id}", status_code=204, dependencies=_ADMINS)
def remove_webhook(services: TheServices, caller: TheCaller, webhook_id: str) -> None:
    """Its deliveries go with it. Their events stay in the feed."""
    webhooks.remove_webhook(services, caller, webhook_id)


@router.post("/webhooks/{webhook_id}/rotate-secret", dependencies=_ADMINS)
def rotate_webhook_secret(
    services: TheServices, requester: TheRequester, webhook_id: str
) -> WebhookWithSecret:
    """For 24 hours, deliveries are signed with the old secret as well."""
    return webhooks.rotate_secret(services, requester, webhook_id)


@router.post("/webhooks/{webhook_id}/test", status_code=202, dependencies=_ADMINS)
def test_webhook(
    services: TheServices, requester: TheRequester, webhook_id: str, response: Response
) -> Delivery:
    """Sends a `webhook.test` event, with one attempt."""
    return _located(response, webhooks.send_test(services, requester, webhook_id))


@router.post("/webhooks/{webhook_id}/resend", status_code=202, dependencies=_ADMINS)
def resend_undelivered(services: TheServices, webhook_id: str) -> Resent:
    """Makes every pending or failed delivery due now, with all its attempts before it."""
    return webhooks.resend_undelivered(services, webhook_id)


@router.get("/webhooks/{webhook_id}/deliveries", dependencies=_ADMINS)
def list_deliveries(
    services: TheServices,
    webhook_id: str,
    status: DeliveryStatus | None = None,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[Delivery]:
    """Newest first."""
    return webhooks.list_deliveries(services, webhook_id, status, cursor, limit)


@router.get("/webhooks/{webhook_id}/deliveries/{delivery_id}", dependencies=_ADMINS)
def get_delivery(services: TheServices, webhook_id: str, delivery_id: str) -> Delivery:
    return webhooks.get_delivery(services, webhook_id, delivery_id)


@router.post("/webhooks/{webhook_id}/deliveries/{delivery_id}/resend", status_code=202, dependencies=_ADMINS)
def resend_delivery(services: TheServices, webhook_id: str, delivery_id: str, response: Response) -> Delivery:
    """Sends it again under the same `webhook-id`, even if it was delivered."""
    return _located(response, webhooks.resend(services, webhook_id, delivery_id))


def _located(response: Response, delivery: Delivery) -> Delivery:
    response.headers["Location"] = f"/webhooks/{delivery.webhook_id}/deliveries/{delivery.id}"
    return delivery
