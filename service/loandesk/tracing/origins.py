"""Where a request or a job belongs among traces, and the W3C `traceparent` that carries that."""

import re
from typing import NamedTuple

_TRACEPARENT = re.compile(r"(?!ff)([0-9a-f]{2})-([0-9a-f]{32})-([0-9a-f]{16})-([0-9a-f]{2})(-.*)?")
_TRACE_ID = re.compile(r"[0-9a-f]{32}")
_LINK = "link "


class RemoteSpan(NamedTuple):
    trace_id: int
    span_id: int
    flags: int

    @property
    def traceparent(self) -> str:
        return f"00-{self.trace_id:032x}-{self.span_id:016x}-{self.flags:02x}"


class Origin(NamedTuple):
    parent: RemoteSpan | None = None
    link: RemoteSpan | None = None
    trace_id: int | None = None  # for a span with no parent; otherwise it gets a random one


def remote_span(traceparent: str) -> RemoteSpan | None:
    """None if it is malformed. Only a later version than 00 may have more fields."""
    found = _TRACEPARENT.fullmatch(traceparent)
    if found is None or (found[1] == "00" and found[5]):
        return None
    span = RemoteSpan(int(found[2], 16), int(found[3], 16), int(found[4], 16))
    return span if span.trace_id and span.span_id else None


def context_to_store(traceparent: str | None, as_link: bool) -> str | None:
    """For a job's row."""
    return _LINK + traceparent if traceparent and as_link else traceparent


def origin_of_job(job_id: str, stored: str | None) -> Origin:
    """A job with no parent uses its own id for its trace, so that every run of it lands in the same one."""
    stored = stored or ""
    if parent := remote_span(stored):
        return Origin(parent)
    trace_id = int(job_id, 16) if _TRACE_ID.fullmatch(job_id) else None
    return Origin(link=remote_span(stored.removeprefix(_LINK)), trace_id=trace_id)
