"""What the scores have in common."""

from decimal import Decimal
from typing import Literal

from loandesk.domain.costs import NANO, Cost, usd
from loandesk.domain.values import Frozen

MissKind = Literal["missed", "wrong", "invented"]


class Score(Frozen):
    model: str | None
    fell_back: dict[str, int]  # examples that the rules had to answer, by reason
    cost: Cost


class Miss(Frozen):
    line: int
    kind: MissKind
    expected: float | str | None
    found: float | str | None
    text: str


class Extra(Frozen):
    """What the model caught and the rules did not. The whole run's cost is shared among those catches."""

    catches: int
    calls_each: float | None
    usd_each: str | None  # also None if any call is unpriced, since the cost would then be understated


def extra_of(score: Score, catches: int) -> Extra | None:
    if score.model is None:
        return None
    if not catches:
        return Extra(catches=0, calls_each=None, usd_each=None)
    cost = score.cost
    usd_each = None if cost.unpriced_calls else usd(round(Decimal(cost.usd) * NANO / catches))
    return Extra(catches=catches, calls_each=round(cost.model_calls / catches, 2), usd_each=usd_each)
