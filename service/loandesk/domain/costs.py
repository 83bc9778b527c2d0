"""What model calls cost. Money is counted in whole nano-dollars, and shown as a decimal string."""

from collections.abc import Sequence
from decimal import Decimal

from pydantic import Field

from loandesk.domain.values import Frozen

NANO = 10**9


def usd(nano_usd: int) -> str:
    return f"{(Decimal(nano_usd) / NANO).normalize():f}"


class Cost(Frozen):
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    usd: str = Field("0", description="The sum of the priced calls, as a decimal string.")
    unpriced_calls: int = Field(0, description="Calls whose usage or price is unknown. They are not free.")

    @classmethod
    def of_all(cls, costs: Sequence["Cost"]) -> "Cost":
        counts = {
            name: sum(getattr(each, name) for each in costs) for name in cls.model_fields if name != "usd"
        }
        return cls(**counts, usd=usd(sum(int(Decimal(each.usd) * NANO) for each in costs)))
