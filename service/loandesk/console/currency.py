"""An amount with no currency of its own is in the policy's."""

from loandesk.services import Services
from loandesk.usecases.policies import get_policy


def policy_currency(services: Services, version: int | None = None) -> str | None:
    """None is the active policy."""
    return services.policy(version or get_policy(services).version).currency
