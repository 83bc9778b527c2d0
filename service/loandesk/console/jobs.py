"""A job's events, for a page that is signed in by its cookie."""

import re

from fastapi import Request, Response

from loandesk.usecases.jobs import JobAddress
from loandesk.web.events import event_stream


async def job_events(request: Request, address: JobAddress) -> Response:
    seen = request.headers.get("last-event-id", "")
    after = int(seen) if re.fullmatch("[0-9]{1,9}", seen) else 0
    return await event_stream(request, request.state.caller, address, after)
