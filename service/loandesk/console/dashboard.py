"""The first page."""

from fastapi import Request, Response

from loandesk.console.access import console_router, needs
from loandesk.console.pages import render

router = console_router()


@router.get("", dependencies=needs("read"))
def dashboard(request: Request) -> Response:
    return render(request, "layout.html")
