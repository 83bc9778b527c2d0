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
    expires_at: datetime | None = None
    last_used_at: datetime | None = None


class PersonTable(SQLModel, table=True):
    """No row is ever removed, so no name passes to another person."""

    __tablename__ = "people"

    id: str = Field(primary_key=True)
    issuer: str
    subject: str
    name: str
    plain_name: str = Field(unique=True)  # as `person_named` gives it
    role: str | None = None
    created_at: datetime
    signed_in_at: datetime


class SignOnMarkTable(SQLModel, table=True):
    """What may not happen again for a while: the use of a state, or the logging of a person's refusal."""

    __tablename__ = "sign_on_marks"

    hash: str = Field(primary_key=True)
    expires_at: datetime


class SessionTable(SQLModel, table=True):
    """A console session of a key or of a person, or a one-time link that can be traded for one."""

    __tablename__ = "sessions"

    secret_hash: str = Field(primary_key=True)
    key_id: str | None = Field(None, foreign_key="api_keys.id")
    person_id: str | None = Field(None, foreign_key="people.id")
    one_time: bool
    expires_at: datetime = Field(index=True)


class IdempotencyTable(SQLModel, table=True):
    __tablename__ = "idempotency_keys"

    caller_id: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    fingerprint: str
    resource_id: str = Field(index=True)
