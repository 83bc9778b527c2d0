"""How the tools put values and lists into words. Labels and units are the policy's."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from loandesk.agents.review.case import Case
from loandesk.domain.application.describing import describe_as, in_unit
from loandesk.domain.application.facts import Value
from loandesk.domain.values import to_number

MOST_CHARACTERS = 1500  # of one list of the policy's parts
ORDINALS = ("first", "second", "third", "fourth", "fifth")


def shown(case: Case, name: str, value: Value) -> str:
    """`INR 4,500,000`, `8.125%`, `20 years (240 months)`, `USD 60,000 or more`."""
    declared, currency = case.evaluation.loan.declaration_of(name), case.evaluation.currency
    if not isinstance(value, Decimal) or declared.is_share:
        text = describe_as(declared, value)
    elif name == "term_months" and value > 12 and not value % 12:
        text = f"{to_number(value / 12)} years ({in_unit('months', value)})"
    elif declared.unit == "money":
        text = f"{value:,.2f}".removesuffix(".00")
    else:
        is_fine = name.endswith("rate") or name in case.evaluation.loan.declarations
        text = in_unit(declared.unit, value, places=4 if is_fine else 2)
    return f"{currency} {text}" if currency and declared.unit == "money" and text != "unknown" else text


def value_shown(case: Case, name: str) -> str:
    """What the name comes to in this case."""
    return shown(case, name, case.evaluation.values[name])


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def bounded(parts: Iterable[str], most: int = MOST_CHARACTERS) -> list[str]:
    """As many as fit, each one whole, since half a rule says something else. Then how many are left out."""
    kept, waiting = [], list(parts)
    for part in waiting:
        if (most := most - len(part) - 2) < 0:
            break
        kept.append(part)
    left = len(waiting) - len(kept)
    return [*kept, f"({left} more left out for length)"] if left else kept
