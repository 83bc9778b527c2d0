"""What one API process holds, and how a route reaches it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, Request

from loandesk.services import Services
from loandesk.usecases.key_uses import KeyUses
from loandesk.web.rate_limit import RateLimit
from loandesk.web.watching import Watchers

if TYPE_CHECKING:
    from loandesk.sign_on.provider import Provider


@dataclass(frozen=True)
class WebState:
    services: Services
    watchers: Watchers
    rate_limit: RateLimit
    key_uses: KeyUses

    @classmethod
    def around(cls, services: Services) -> "WebState":
        rate_limit = RateLimit(services.settings.rate_limit_per_minute)
        return cls(services, Watchers(services), rate_limit, KeyUses(services))

    @cached_property
    def provider(self) -> "Provider | None":
        """Of single sign-on. Its import is slow, so it waits for the first sign-in."""
        if self.services.settings.oidc_issuer is None:
            return None
        from loandesk.sign_on.provider import Provider

        return Provider(self.services.settings)


def state_of(request: Request) -> WebState:
    state: WebState = request.app.state.loandesk
    return state


def base_url(request: Request) -> str:
    """For links that leave the service."""
    return state_of(request).services.settings.public_url or str(request.base_url).rstrip("/")


def prefix_of(request: Request) -> str:
    return state_of(request).services.settings.path_prefix


async def _services(request: Request) -> Services:
    return state_of(request).services


TheServices = Annotated[Services, Depends(_services)]
