"""Looks up what a policy needs to know about stored applications, besides their records."""

import json
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.values import to_decimal, to_number
from loandesk.store.applicants import ApplicantRow


def customers_of(rows: Iterable[ApplicantRow]) -> set[str]:
    return {row.customer_id for row in rows if row.customer_id}


class Loans:
    """Some customers' open and approved loans. One with no currency yet is in the policy's."""

    def __init__(self, rows: Iterable[ApplicantRow], policy_currency: str | None) -> None:
        self._policy_currency = policy_currency
        self._ids: set[str] = set()
        self._totals: dict[str | None, dict[str | None, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
        for row in rows:
            currency, amount = self._loan(row)
            self._totals[row.customer_id][currency] += amount
            self._ids.add(row.id)

    def besides(self, row: ApplicantRow) -> int | float | None:
        """The total of the same customer's others. None if one is in another currency."""
        currency, amount = self._loan(row)
        totals = self._totals.get(row.customer_id, {})
        if currency and any(other not in (None, currency) for other in totals):
            return None
        return to_number(sum(totals.values(), Decimal()) - (amount if row.id in self._ids else 0))

    def _loan(self, row: ApplicantRow) -> tuple[str | None, Decimal]:
        record = json.loads(row.record)
        currency = record.get("currency") or row.assumed_currency or self._policy_currency
        return currency, to_decimal(record["requested_amount"])


def circumstances_of(row: ApplicantRow, loans: Loans | None) -> Circumstances:
    return Circumstances(
        first_stored=row.created_at.date(),
        assumed_currency=row.assumed_currency,
        other_loans=loans.besides(row) if loans else None,
    )
