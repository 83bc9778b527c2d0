"""Sets up the SDK, which reads most of the variables itself. It is imported only when traces are on."""

import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version

from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, ConsoleSpanExporter, SpanExporter

from loandesk.logs import log
from loandesk.tracing.recorder import ChosenIds, SdkRecorder

_FLUSH_WITHIN_S = 3


class Provider:
    """Never the global one, through which FastAPI and LangSmith would export bodies and prompts."""

    def __init__(self, exporters: Sequence[str], command: str) -> None:
        self._sdk = TracerProvider(
            resource=_resource(command), id_generator=ChosenIds(), shutdown_on_exit=False
        )
        for name in exporters:
            self._sdk.add_span_processor(BatchSpanProcessor(_exporter(name)))
        self.recorder = SdkRecorder(self._sdk.get_tracer("loandesk", version("loandesk")))

    def close(self) -> None:
        """Sends the spans that are left. The SDK alone would wait half a minute for a silent collector."""
        flushing = threading.Thread(target=self._sdk.shutdown, name="last-spans", daemon=True)
        with suppress(RuntimeError):  # no thread could be started
            flushing.start()
            flushing.join(_FLUSH_WITHIN_S)
        if flushing.is_alive():
            detail = f"The collector didn't take the last spans within {_FLUSH_WITHIN_S} s."
            log.warning("traces_not_sent", cause="stopped", detail=detail)


def _resource(command: str) -> Resource:
    given = Resource.create()
    if str(given.attributes["service.name"]).startswith("unknown_service"):
        given = given.merge(Resource({"service.name": "loandesk"}))
    return Resource({"service.version": version("loandesk"), "loandesk.command": command}).merge(given)


def _exporter(name: str) -> SpanExporter:
    if name == "console":
        return ConsoleSpanExporter(out=sys.stdout, formatter=lambda span: span.to_json(indent=None) + "\n")
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

    return OTLPSpanExporter()
