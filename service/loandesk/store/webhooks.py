"""Webhooks, with their secrets."""

import json
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from loandesk.domain.feed import EventType
from loandesk.domain.values import now
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import deliveries, webhooks


class WebhookRow(NamedTuple):
    """`tables.feed.WebhookTable` explains the columns."""

    id: str
    url: str
    types: str
    secret: str
    after_arrival: int
    created_by: str
    created_at: datetime
    old_secret: str | None = None
    old_secret_expires_at: datetime | None = None

    @property
    def wanted_types(self) -> list[EventType] | None:
        wanted: list[EventType] | None = json.loads(self.types)
        return wanted

    @property
    def secrets_in_force(self) -> list[str]:
        if self.old_secret and self.old_secret_expires_at and self.old_secret_expires_at > now():
            return [self.secret, self.old_secret]
        return [self.secret]


_WEBHOOKS = select(*columns_of(WebhookRow, webhooks)).order_by(webhooks.c.id)


def add(conn: Connection, row: WebhookRow) -> None:
    conn.execute(insert(webhooks), row._asdict())


def every(conn: Connection) -> list[WebhookRow]:
    return all_rows(WebhookRow, conn.execute(_WEBHOOKS))


def get(conn: Connection, webhook_id: str) -> WebhookRow | None:
    return first_row(WebhookRow, conn.execute(_WEBHOOKS.where(webhooks.c.id == webhook_id)))


def change(conn: Connection, webhook_id: str, url: str, types: str) -> None:
    conn.execute(update(webhooks).where(webhooks.c.id == webhook_id).values(url=url, types=types))


def replace_secret(conn: Connection, webhook_id: str, secret: str, old_expires_at: datetime) -> None:
    values = {"secret": secret, "old_secret": webhooks.c.secret, "old_secret_expires_at": old_expires_at}
    conn.execute(update(webhooks).where(webhooks.c.id == webhook_id).values(values))


def remove(conn: Connection, webhook_id: str) -> None:
    # Locked in the order in which senders record their answers, which rules out deadlock.
    its = select(deliveries.c.id).where(deliveries.c.webhook_id == webhook_id).order_by(deliveries.c.id)
    conn.execute(delete(deliveries).where(deliveries.c.id.in_(its.with_for_update())))
    conn.execute(delete(webhooks).where(webhooks.c.id == webhook_id))
