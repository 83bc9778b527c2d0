"""Who may call, and what they have asked for before."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class KeyTable(SQLModel, table=True):
    __tablename__ = "api_keys"

    id: str = Field(primary_key=True)
    name: str
    role: str
    secret_hash: str = Field(unique=True)
    created_at: datetime
    revoked_at: datetime | None = None


class SessionTable(SQLModel, table=True):
    """A console session, or a one-time link that can be traded for one."""

    __tablename__ = "sessions"

    secret_hash: str = Field(primary_key=True)
    key_id: str = Field(foreign_key="api_keys.id")
    one_time: bool
    expires_at: datetime = Field(index=True)


class IdempotencyTable(SQLModel, table=True):
    __tablename__ = "idempotency_keys"

    caller_id: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    fingerprint: str
    resource_id: str = Field(index=True)
