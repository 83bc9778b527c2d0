"""The feed of events, and the webhooks that deliver it."""

from datetime import datetime

from sqlalchemy import BigInteger, Column, Double, Index, Integer, text
from sqlmodel import Field, SQLModel

from loandesk.store.tables.columns import big

_COUNTS_UP = BigInteger().with_variant(Integer(), "sqlite")  # SQLite numbers only an INTEGER key itself
_PLACED, _UNPLACED = text("place IS NOT NULL"), text("place IS NULL")
_PENDING = text("status = 'pending'")


class EventTable(SQLModel, table=True):
    __tablename__ = "events"
    __table_args__ = (
        Index("ix_events_id", "id", unique=True),
        Index("ix_events_place", "place", unique=True, postgresql_where=_PLACED, sqlite_where=_PLACED),
        Index("ix_events_unplaced", "arrival", postgresql_where=_UNPLACED, sqlite_where=_UNPLACED),
    )

    arrival: int = Field(sa_column=Column(_COUNTS_UP, primary_key=True))  # of the insert, not of the commit
    place: int | None = big(default=None)  # in the feed, given after the commit
    id: str
    type: str
    timestamp: datetime
    data: str


class WebhookTable(SQLModel, table=True):
    __tablename__ = "webhooks"

    id: str = Field(primary_key=True)
    url: str
    types: str  # a list, or `null` for all
    secret: str  # not a hash, since each delivery is signed with it
    old_secret: str | None = None
    old_secret_expires_at: datetime | None = None
    after_arrival: int = big()  # earlier events are not delivered
    created_by: str
    created_at: datetime


class DeliveryTable(SQLModel, table=True):
    """One event on its way to one webhook."""

    __tablename__ = "deliveries"
    __table_args__ = (
        Index("ix_deliveries_webhook", "webhook_id", "id"),
        Index("ix_deliveries_status", "status", "webhook_id", "id"),
        Index("ix_deliveries_due", "webhook_id", "due_at", postgresql_where=_PENDING, sqlite_where=_PENDING),
    )

    id: str = Field(primary_key=True)
    webhook_id: str = Field(foreign_key="webhooks.id")
    event_id: str | None = None  # null for a test
    status: str
    created_at: datetime
    due_at: float = Field(sa_type=Double)  # by the database's clock; while it is being sent, its lease
    attempts: int
    failures: int  # since it was last sent by hand
    last_attempt_at: datetime | None = None
    response_status: int | None = None
    cause: str | None = None
