"""Kinds of column that several tables have."""

from typing import Any

from sqlalchemy import BigInteger
from sqlmodel import Field


def big(**options: Any) -> Any:
    return Field(sa_type=BigInteger, **options)
