"""Spans as the rest of the code sees them. While traces are off, each is one object that does nothing."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from types import TracebackType
from typing import Literal, Protocol, Self

from loandesk.tracing.origins import Origin

# Only our own words, counts and ids may go in. A None is left out.
Attributes = Mapping[str, str | bool | int | float | Sequence[str] | None]
Kind = Literal["internal", "server", "consumer", "client"]


class NotAFailure(Exception):
    """It ends the spans that it passes through without marking them as failed."""


class Span:
    """Use it in `with`. An exception that leaves it is recorded by its type alone."""

    @property
    def traceparent(self) -> str | None:
        return None

    def set(self, attributes: Attributes) -> None:
        pass

    def rename(self, name: str) -> None:
        pass

    def fail(self, error_type: str) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None
    ) -> None:
        pass


class Recorder(Protocol):
    def start(self, name: str, kind: Kind, attributes: Attributes, origin: Origin | None) -> Span: ...


NO_SPAN = Span()
# Not OpenTelemetry's own context, so no library can add to our spans or pass them on to another server.
current_span: ContextVar[Span] = ContextVar("current_span", default=NO_SPAN)
_recorder: Recorder | None = None


def record_with(recorder: Recorder | None) -> None:
    global _recorder
    _recorder = recorder


def is_on() -> bool:
    return _recorder is not None


def start_span(name: str, kind: Kind, attributes: Attributes, origin: Origin | None = None) -> Span:
    """With no origin, it is a child of the current span."""
    recorder = _recorder
    return recorder.start(name, kind, attributes, origin) if recorder else NO_SPAN
