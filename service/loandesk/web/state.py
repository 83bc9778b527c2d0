"""What one API process holds, and how a route reaches it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from loandesk.services import Services
from loandesk.web.rate_limit import RateLimit
from loandesk.web.watching import Watchers


@dataclass(frozen=True)
class WebState:
    services: Services
    watchers: Watchers
    rate_limit: RateLimit

    @classmethod
    def around(cls, services: Services) -> "WebState":
        return cls(services, Watchers(services), RateLimit(services.settings.rate_limit_per_minute))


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
