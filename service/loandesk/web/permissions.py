"""How a route says who may call it. Its router's route class enforces that."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, params
from fastapi.routing import APIRoute

from loandesk.domain.access.roles import Caller, Permission


@dataclass(frozen=True)
class _Needs:
    permission: Permission

    async def __call__(self) -> None:
        """Only a marker."""


def needs(permission: Permission) -> list[params.Depends]:
    """For a route's `dependencies`. A guarded route without one can't be declared."""
    return [params.Depends(_Needs(permission))]


def permission_of(route: APIRoute) -> Permission:
    [marker] = [used.dependency for used in route.dependencies if isinstance(used.dependency, _Needs)]
    return marker.permission


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


TheCaller = Annotated[Caller, Depends(_caller)]
