"""Our spans, made with OpenTelemetry's SDK. It is imported only when traces are on."""

from contextvars import ContextVar
from types import TracebackType
from typing import Any, Self

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from structlog.contextvars import bind_contextvars, reset_contextvars

from loandesk.tracing.origins import Origin, RemoteSpan
from loandesk.tracing.spans import Attributes, Kind, NotAFailure, Span, current_span

_chosen_trace_id: ContextVar[int | None] = ContextVar("chosen_trace_id", default=None)


class ChosenIds(RandomIdGenerator):
    """The SDK has no other way to begin a trace with a given id."""

    def generate_trace_id(self) -> int:
        return _chosen_trace_id.get() or super().generate_trace_id()


class SdkRecorder:
    def __init__(self, tracer: trace.Tracer) -> None:
        self._tracer = tracer

    def start(self, name: str, kind: Kind, attributes: Attributes, origin: Origin | None) -> Span:
        chosen = _chosen_trace_id.set(origin.trace_id if origin else None)
        try:
            started = self._tracer.start_span(
                name,
                trace.set_span_in_context(_parent(origin), Context()),
                trace.SpanKind[kind.upper()],
                _given(attributes),
                [trace.Link(_context_of(origin.link))] if origin and origin.link else None,
            )
        finally:
            _chosen_trace_id.reset(chosen)
        return _SdkSpan(started, is_outermost=origin is not None)


class _SdkSpan(Span):
    def __init__(self, inner: trace.Span, is_outermost: bool) -> None:
        self.inner, self._is_outermost = inner, is_outermost

    @property
    def traceparent(self) -> str:
        context = self.inner.get_span_context()
        return RemoteSpan(context.trace_id, context.span_id, context.trace_flags).traceparent

    def set(self, attributes: Attributes) -> None:
        self.inner.set_attributes(_given(attributes))

    def rename(self, name: str) -> None:
        self.inner.update_name(name)

    def fail(self, error_type: str) -> None:
        self.inner.set_attribute("error.type", error_type)
        self.inner.set_status(trace.StatusCode.ERROR)

    def __enter__(self) -> Self:
        self._before = current_span.set(self)
        if self._is_outermost:
            self._in_logs = bind_contextvars(trace_id=f"{self.inner.get_span_context().trace_id:032x}")
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None
    ) -> None:
        if isinstance(error, Exception) and not isinstance(error, NotAFailure):
            self.fail(type(error).__name__)  # its message may quote a record
        self.inner.end()
        if self._is_outermost:
            reset_contextvars(**self._in_logs)
        current_span.reset(self._before)


def _parent(origin: Origin | None) -> trace.Span:
    if origin is None:
        current = current_span.get()
        return current.inner if isinstance(current, _SdkSpan) else trace.INVALID_SPAN
    return trace.NonRecordingSpan(_context_of(origin.parent)) if origin.parent else trace.INVALID_SPAN


def _context_of(remote: RemoteSpan) -> trace.SpanContext:
    return trace.SpanContext(remote.trace_id, remote.span_id, True, trace.TraceFlags(remote.flags))


def _given(attributes: Attributes) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if value is not None}
