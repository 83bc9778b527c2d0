"""Loads the console when its first page is asked for. It is slow to load, and many processes serve none."""

from fastapi.concurrency import run_in_threadpool
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

CONSOLE_FOLDERS = ("console", "apply")
_FOLDERS = tuple(f"/{folder}" for folder in CONSOLE_FOLDERS)


class ConsoleOnDemand:
    def __init__(self, app: ASGIApp, routes: list[BaseRoute]) -> None:
        self._app, self._routes = app, routes
        self._is_added = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._is_added and scope["type"] == "http" and _is_for_console(scope["path"]):
            loaded = await run_in_threadpool(_load)  # the API answers meanwhile
            if not self._is_added:  # another request may have been quicker
                self._routes.extend(loaded)
                self._is_added = True
        await self._app(scope, receive, send)


def _is_for_console(path: str) -> bool:
    return path == "/" or path.startswith(_FOLDERS)


def _load() -> list[BaseRoute]:
    from loandesk.console.routers import console_routes

    return console_routes()
