"""Loan types and loan arithmetic."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

_SYNONYMS = {
    "mortgage": "home",
    "housing": "home",
    "house": "home",
    "home_mortgage": "home",
    "home_purchase": "home",
    "car": "auto",
    "vehicle": "auto",
    "automobile": "auto",
}

_CENT = Decimal("0.01")
# A policy may name any loan type. One that is nearly among these is probably a slip.
COMMON_LOAN_TYPES = (
    *("home", "auto", "personal", "student", "education", "business", "commercial", "construction"),
    *("home_equity", "heloc", "home_improvement", "refinance", "consolidation", "debt_consolidation"),
    *("credit_card", "overdraft", "equipment", "agricultural", "agriculture", "medical", "motorcycle"),
    *("motor", "boat", "gold", "secured", "unsecured", "consumer", *_SYNONYMS),
)


@lru_cache(maxsize=1024)
def loan_type_key(text: str) -> str:
    """`Home Loan`, `home_loan`, `HomeLoan` and `mortgage` all give `home`."""
    text = unicodedata.normalize("NFKC", text)
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    key = "_".join([word for word in words if word not in ("loan", "loans")] or words)
    key = key.removesuffix("loan") or key
    return _SYNONYMS.get(key, key)


def monthly_payment(amount: Decimal, annual_rate_percent: Decimal, months: int) -> Decimal:
    rate, growth, gain = _compounding(str(annual_rate_percent), months)
    return (amount * rate * growth / gain if gain else amount / months).quantize(_CENT)


# A lender has few rates and terms, and a power is slow. So is hashing a Decimal, hence the text.
@lru_cache(maxsize=4096)
def _compounding(annual_rate_percent: str, months: int) -> tuple[Decimal, Decimal, Decimal]:
    rate = Decimal(annual_rate_percent) / 1200
    growth = (1 + rate) ** months
    return rate, growth, growth - 1
