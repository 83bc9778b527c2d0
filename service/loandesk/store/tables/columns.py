"""Kinds of column that several tables have."""

from typing import Any

from sqlalchemy import BigInteger
from sqlmodel import Field

from loandesk.store.packing import Packed


def big(**options: Any) -> Any:
    return Field(sa_type=BigInteger, **options)


def packed(**options: Any) -> Any:
    return Field(sa_type=Packed, **options)
