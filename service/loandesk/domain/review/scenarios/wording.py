"""Values, lists and rules in words. Labels and units are the policy's."""

import re
from collections.abc import Sequence
from decimal import Decimal

from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS
from loandesk.domain.application.describing import describe_as, in_unit
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Value
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.limits import ALIASES
from loandesk.domain.policy.policy import OUTPUT_PREFIX, LoanPolicy
from loandesk.domain.policy.trace import Trace
from loandesk.domain.values import to_number

_NAME = re.compile(r"\b(?:(?:attributes|outputs)\.)?[A-Za-z]\w*")
_FUNCTIONS = ("years_since", "months_since", "year_of", "round_down")
_ONE_DECIMAL = re.compile(r"[0-9]+\.[0-9]%")


def label_of(evaluation: Evaluation, name: str) -> str:
    return evaluation.loan.declaration_of(name).label


def shown(evaluation: Evaluation, name: str, value: Value) -> str:
    """`INR 4,500,000`, `8.125%`, `20 years (240 months)`, `USD 60,000 or more`."""
    declared, currency = evaluation.loan.declaration_of(name), evaluation.currency
    if not isinstance(value, Decimal) or declared.is_share:
        text = describe_as(declared, value)
    elif name == "term_months" and value > 12:
        years, months = divmod(to_number(value), 12)
        more = f" and {in_unit('months', Decimal(months))}" if months else ""
        text = f"{in_unit('years', Decimal(years))}{more} ({in_unit('months', value)})"
    elif declared.unit == "money":
        text = f"{value:,.2f}".removesuffix(".00")
    else:
        is_fine = name.endswith("rate") or name in evaluation.loan.declarations
        text = in_unit(declared.unit, value, places=4 if is_fine else 2)
    return f"{currency} {text}" if currency and declared.unit == "money" and text != "unknown" else text


def value_shown(evaluation: Evaluation, name: str) -> str:
    """What the name comes to. A ratio has two decimals, or more if rounding would cross a limit."""
    declared = evaluation.loan.declaration_of(name)
    if declared.formula and declared.unit == "percent":
        text = Trace(evaluation).describe(name)
        return text.replace("%", "0%") if _ONE_DECIMAL.fullmatch(text) else text
    return shown(evaluation, name, evaluation.values[name])


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def with_labels(text: str, loan: LoanPolicy) -> str:
    """For text that quotes the policy: `credit_score >= 750` becomes `credit score >= 750`."""
    choices = {choice for each in loan.declarations.values() for choice in each.choices}

    def labelled(found: re.Match[str]) -> str:
        written = found[0]
        if "_" not in written and "." not in written:
            return written
        for name in (ALIASES.get(written, written), OUTPUT_PREFIX + written):
            if name in loan.declarations or name in FACT_KINDS or name in RECORD_FIELDS:
                return loan.declaration_of(name).label
        if written.startswith(ATTRIBUTE_PREFIX):
            return loan.declaration_of(written).label
        return written.replace("_", " ") if written in choices or written in _FUNCTIONS else written

    return _NAME.sub(labelled, text)
