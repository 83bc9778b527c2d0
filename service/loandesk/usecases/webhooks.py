"""What an admin does with webhooks and their deliveries."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.errors import Conflict, NotFound
from loandesk.domain.ids import new_id
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import now
from loandesk.domain.webhooks import (
    MAX_WEBHOOKS,
    OLD_SECRET_LIFETIME,
    TEST,
    Delivery,
    DeliveryStatus,
    NewWebhook,
    Resent,
    Webhook,
    WebhookWithSecret,
    cause_in_words,
    new_signing_secret,
)
from loandesk.services import Services
from loandesk.store import deliveries, feed, webhooks
from loandesk.store.deliveries import DeliveryRow
from loandesk.store.webhooks import WebhookRow
from loandesk.usecases.access_log import log_access_in
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.webhooks.addresses import check_is_allowed, host_of


def add_webhook(services: Services, requester: Requester, new: NewWebhook) -> WebhookWithSecret:
    check_is_allowed(new.url, services.settings.webhook_hosts)
    caller, webhook_id = requester.caller, new_id()
    with services.db.write() as conn:
        if earlier := earlier_resource(conn, requester, ["webhook", new], webhook_id):
            return _with_secret(conn, earlier)
        feed.lock(conn)
        if len(webhooks.every(conn)) >= MAX_WEBHOOKS:
            raise Conflict(
                "too_many_webhooks", f"There are {MAX_WEBHOOKS} webhooks already. Remove one first."
            )
        secret, after_arrival = new_signing_secret(), feed.last_arrival(conn)
        row = WebhookRow(webhook_id, new.url, new.types_as_stored, secret, after_arrival, caller.name, now())
        webhooks.add(conn, row)
        log_access_in(conn, caller, "webhook_added", _for_the_log(row))
        return _with_secret(conn, webhook_id)


def list_webhooks(services: Services, cursor: str | None = None, limit: int = MAX_WEBHOOKS) -> Page[Webhook]:
    with services.db.read() as conn:
        later = [row for row in webhooks.every(conn) if row.id > (cursor or "")]
        return page_of(_shown(conn, later), limit, lambda webhook: webhook.id)


def get_webhook(services: Services, webhook_id: str) -> Webhook:
    with services.db.read() as conn:
        return _shown(conn, [_require(conn, webhook_id)])[0]


def change_webhook(services: Services, caller: Caller, webhook_id: str, new: NewWebhook) -> Webhook:
    """It keeps its secret and its deliveries."""
    check_is_allowed(new.url, services.settings.webhook_hosts)
    with services.db.write() as conn:
        webhooks.change(conn, webhook_id, new.url, new.types_as_stored)
        row = _require(conn, webhook_id)
        log_access_in(conn, caller, "webhook_changed", _for_the_log(row))
        return _shown(conn, [row])[0]


def rotate_secret(services: Services, requester: Requester, webhook_id: str) -> WebhookWithSecret:
    """The old secret signs too for a while, so that the receiver can change over without a gap."""
    with services.db.write() as conn:
        if not earlier_resource(conn, requester, ["webhook_secret", webhook_id], webhook_id):
            row = _require(conn, webhook_id)
            webhooks.replace_secret(conn, webhook_id, new_signing_secret(), now() + OLD_SECRET_LIFETIME)
            log_access_in(conn, requester.caller, "webhook_secret_rotated", _for_the_log(row))
        return _with_secret(conn, webhook_id)


def remove_webhook(services: Services, caller: Caller, webhook_id: str) -> None:
    with services.db.write() as conn:
        feed.lock(conn)
        row = _require(conn, webhook_id)
        webhooks.remove(conn, webhook_id)
        log_access_in(conn, caller, "webhook_removed", _for_the_log(row))


def send_test(services: Services, requester: Requester, webhook_id: str) -> Delivery:
    delivery_id = new_id()
    with services.db.write() as conn:
        earlier = earlier_resource(conn, requester, ["webhook_test", webhook_id], delivery_id)
        feed.lock(conn)
        _require_sendable(services, conn, webhook_id)
        if not earlier:
            deliveries.add_test(conn, webhook_id, delivery_id)
        return _require_delivery(conn, webhook_id, earlier or delivery_id)


def list_deliveries(
    services: Services, webhook_id: str, status: DeliveryStatus | None, cursor: str | None, limit: int
) -> Page[Delivery]:
    """Newest first."""
    with services.db.read() as conn:
        _require(conn, webhook_id)
        found = deliveries.newest(conn, webhook_id, status, cursor, limit + 1)
    return page_of(list(map(_delivery, found)), limit, lambda delivery: delivery.id)


def get_delivery(services: Services, webhook_id: str, delivery_id: str) -> Delivery:
    with services.db.read() as conn:
        return _require_delivery(conn, webhook_id, delivery_id)


def resend(services: Services, webhook_id: str, delivery_id: str) -> Delivery:
    with services.db.write() as conn:
        _require_sendable(services, conn, webhook_id)
        deliveries.send_again(conn, webhook_id, delivery_id)
        return _require_delivery(conn, webhook_id, delivery_id)


def resend_undelivered(services: Services, webhook_id: str) -> Resent:
    with services.db.write() as conn:
        _require_sendable(services, conn, webhook_id)
        return Resent(deliveries=deliveries.send_undelivered_again(conn, webhook_id))


def _require(conn: Connection, webhook_id: str) -> WebhookRow:
    if (row := webhooks.get(conn, webhook_id)) is None:
        raise NotFound("webhook_not_found", "There is no webhook with that id.")
    return row


def _require_sendable(services: Services, conn: Connection, webhook_id: str) -> None:
    check_is_allowed(_require(conn, webhook_id).url, services.settings.webhook_hosts)


def _require_delivery(conn: Connection, webhook_id: str, delivery_id: str) -> Delivery:
    if (row := deliveries.get(conn, webhook_id, delivery_id)) is None:
        raise NotFound("delivery_not_found", "That webhook has no delivery with that id.")
    return _delivery(row)


def _for_the_log(row: WebhookRow) -> dict[str, str]:
    """Not the whole URL, which may hold a token."""
    return {"id": row.id, "host": str(host_of(row.url))}


def _shown(conn: Connection, rows: Sequence[WebhookRow]) -> list[Webhook]:
    counts = Counter(
        {(each.webhook_id, each.status): each.deliveries for each in deliveries.undelivered(conn)}
    )
    return [
        Webhook(
            id=row.id,
            url=row.url,
            types=row.wanted_types,
            created_by=row.created_by,
            created_at=row.created_at,
            old_secret_expires_at=row.old_secret_expires_at if len(row.secrets_in_force) > 1 else None,
            pending_deliveries=counts[row.id, "pending"],
            failed_deliveries=counts[row.id, "failed"],
        )
        for row in rows
    ]


def _with_secret(conn: Connection, webhook_id: str) -> WebhookWithSecret:
    row = _require(conn, webhook_id)
    return WebhookWithSecret(**dict(_shown(conn, [row])[0]), secret=row.secret)


def _delivery(row: DeliveryRow) -> Delivery:
    return Delivery(
        id=row.id,
        webhook_id=row.webhook_id,
        event_id=row.event_id or row.id,
        event_type=row.type or TEST,
        applicant_id=json.loads(row.data or "{}").get("applicant_id"),
        status=row.status,
        attempts=row.attempts,
        created_at=row.created_at,
        last_attempt_at=row.last_attempt_at,
        next_attempt_at=datetime.fromtimestamp(row.due_at, UTC) if row.status == "pending" else None,
        response_status=row.response_status,
        cause=row.cause,
        detail=row.cause and cause_in_words(row.cause, row.response_status),
    )
