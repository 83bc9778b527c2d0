"""A job as server-sent events. Steps always come from the database; only the text is live."""

import asyncio
import json
from collections.abc import AsyncIterator
from functools import partial

from fastapi import Request
from fastapi.responses import StreamingResponse
from fastapi.sse import format_sse_event

from loandesk.broker.live import News, Progress, Text
from loandesk.domain.access.roles import Caller
from loandesk.domain.errors import Unavailable
from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.usecases.jobs import JobAddress, steps_since
from loandesk.web.state import WebState, state_of
from loandesk.web.watching import Inbox

_KEEP_ALIVE_S = 15
_NO_STEPS = 2**31 - 1


async def event_stream(
    request: Request, caller: Caller, address: JobAddress, after: int
) -> StreamingResponse:
    state = state_of(request)
    # An unknown job has to be refused before the stream begins.
    await state.watchers.read(partial(steps_since, state.services, caller, address, _NO_STEPS))
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(_events(state, caller, address, after), 200, headers, "text/event-stream")


async def _events(state: WebState, caller: Caller, address: JobAddress, after: int) -> AsyncIterator[bytes]:
    watchers, told_status = state.watchers, None
    finished: set[str] = set()
    with watchers.watching(address.id, with_text=True) as inbox:
        news: News | None = Progress(ended=False)
        while not watchers.closing:
            if news is None:
                yield format_sse_event(comment="waiting")
            elif isinstance(news, Text):
                if news.step_key not in finished:
                    yield _token(news)
            else:
                try:
                    status, steps = await watchers.read(
                        partial(steps_since, state.services, caller, address, after)
                    )
                except Unavailable:
                    watchers.missed(inbox)
                else:
                    finished.update(steps)
                    for step in steps.values():
                        after = step.seq
                        yield format_sse_event(event="step", id=str(after), data_str=step.model_dump_json())
                    if status != told_status:
                        told_status = status
                        yield format_sse_event(event="status", data_str=json.dumps({"status": status}))
                    if status in ENDED_STATUSES:
                        return
            news = await _next(inbox)


async def _next(inbox: Inbox) -> News | None:
    try:
        async with asyncio.timeout(_KEEP_ALIVE_S):
            return await inbox.get()
    except TimeoutError:
        return None


def _token(text: Text) -> bytes:
    data = {"agent": text.agent, "attempt": text.attempt, "offset": text.offset, "text": text.text}
    return format_sse_event(event="token", data_str=json.dumps(data))
