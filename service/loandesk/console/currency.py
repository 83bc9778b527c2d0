"""Which currency labels a record's amounts. A later policy never relabels them."""

from datetime import datetime
from typing import NamedTuple

from loandesk.domain.policy.policy import Policy
from loandesk.domain.review.review import ReviewInput
from loandesk.services import Services
from loandesk.usecases.applicants import StoredApplicant
from loandesk.usecases.policies import get_policy


class PolicyInForce(NamedTuple):
    version: int
    policy: Policy
    published_at: datetime

    def currency_of(self, applicant: StoredApplicant) -> str | None:
        return applicant.currency or self.currency_assumed_for(applicant)

    def currency_assumed_for(self, applicant: StoredApplicant) -> str | None:
        """Whoever stored a record before this policy was published can't have meant its currency."""
        came_first = self.published_at <= applicant.created_at
        return applicant.assumed_currency or (self.policy.currency if came_first else None)


def policy_in_force(services: Services) -> PolicyInForce:
    active = get_policy(services)
    return PolicyInForce(active.version, services.policy(active.version), active.published_at)


def currency_as_reviewed(accepted: ReviewInput, policy: Policy) -> str | None:
    """`policy` is the review's own."""
    assumed: str | None = accepted.get("circumstances", {}).get("assumed_currency")
    return accepted["applicant"].get("currency") or assumed or policy.currency
