"""Building blocks shared by the domain's models."""

import re
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

Json = dict[str, Any]

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def storable(text: str) -> str:
    if _UNSTORABLE.search(text):
        raise ValueError("must not contain a NUL character or an unpaired surrogate")
    return text


def escape_unstorable(text: str) -> str:
    """For text that has to be kept whatever it holds, such as a model's reply."""
    return _UNSTORABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


Storable = AfterValidator(storable)
ShortText = Annotated[str, StringConstraints(strict=True, max_length=200), Storable]
MAX_NOTE = 4000
Note = Annotated[str, StringConstraints(strict=True, max_length=MAX_NOTE), Storable]


def to_decimal(number: float) -> Decimal:
    """The number as it was written, not its binary approximation."""
    return Decimal(number) if isinstance(number, int) else Decimal(repr(number))


def to_number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def now() -> datetime:
    return datetime.now(UTC)


def in_utc(moment: datetime) -> datetime:
    """A time with no zone is taken to be in UTC."""
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("is too far from today") from None


UtcTime = Annotated[datetime, AfterValidator(in_utc)]


def rfc3339(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
