"""Says what the SDK complains of in our own words, once a minute. Its own words quote headers and URLs."""

import logging

from loandesk.logs import LineLimit, log

_EXPORTER = "opentelemetry.exporter.otlp.proto.http.trace_exporter"
_QUEUE = "opentelemetry.sdk._shared_internal"
# By the logger that complains of them.
_VARIABLES = {
    "opentelemetry.util.re": "OTEL_EXPORTER_OTLP_HEADERS",
    "opentelemetry.sdk.trace.sampling": "OTEL_TRACES_SAMPLER or OTEL_TRACES_SAMPLER_ARG",
    "opentelemetry.sdk.resources": "OTEL_RESOURCE_ATTRIBUTES",
    "opentelemetry.sdk.trace.export": "an OTEL_BSP_* variable",
    "opentelemetry.exporter.otlp.proto.http._common": "the OTLP timeout or compression",
}


def take_over_sdk_log() -> None:
    logger = logging.getLogger("opentelemetry")
    logger.handlers, logger.propagate = [_InOurWords(logging.WARNING)], False


class _InOurWords(logging.Handler):
    def __init__(self, level: int) -> None:
        super().__init__(level)
        self._limit = LineLimit(1)

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == _EXPORTER and record.levelno < logging.ERROR:
            return  # it will try again
        if not self._limit.admits(record.name):
            return
        if record.name == _EXPORTER:
            status = next((part for part in record.args or () if type(part) is int), None)
            detail = "The collector didn't take some spans. Check its endpoint, headers and certificate."
            log.warning("traces_not_sent", cause="export_failed", http_status=status, detail=detail)
        elif record.name == _QUEUE:
            detail = "Spans are dropped, since the collector can't keep up. Mend it, or sample fewer."
            log.warning("traces_not_sent", cause="queue_full", detail=detail)
        elif variable := _VARIABLES.get(record.name):
            log.warning("trace_setting_ignored", detail=f"Some of {variable} can't be read.")
        else:
            log.warning("trace_sdk_warning", at=f"{record.name}:{record.lineno}")
