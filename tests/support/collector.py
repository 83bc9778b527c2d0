"""An OTLP/HTTP collector on loopback. It keeps every byte that it is sent, and decodes the spans."""

import contextlib
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1 import trace_pb2

from tests.support.processes import wait_until


@dataclass
class Span:
    name: str
    kind: str
    trace_id: str
    id: str
    parent_id: str
    links: list  # of (trace id, span id)
    failed: bool
    attributes: dict
    resource: dict
    library: str

    def __getitem__(self, name):
        return self.attributes.get(name)


class Collector:
    """Set `status` to have it refuse, or clear `answering` to have it hang."""

    def __init__(self):
        self.requests, self.spans = [], []  # a request is its path, its headers and its body
        self.status, self.answering = 200, threading.Event()
        self.answering.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.collector = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def trace(self, trace_id, *names):
        """Its spans, once one of each name has come. A process sends a span after its children."""

        def complete():
            found = [span for span in self.spans if span.trace_id == trace_id]
            return (
                all(names.count(name) <= [span.name for span in found].count(name) for name in names)
                and found
            )

        return wait_until(complete, f"the spans {names}", 30)

    def close(self):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        collector = self.server.collector
        body = self.rfile.read(int(self.headers["content-length"]))
        collector.requests.append((self.path, self.headers, body))
        collector.answering.wait(120)
        if collector.status == 200:
            collector.spans.extend(list(_spans_in(body)))
        with contextlib.suppress(ConnectionError):  # its client may have given up
            # As some gateways do, it repeats the credentials that it refuses.
            self.send_response(collector.status, self.headers.get("authorization"))
            self.send_header("content-length", "0")
            self.end_headers()


def _spans_in(body):
    for of_resource in ExportTraceServiceRequest.FromString(body).resource_spans:
        for of_library in of_resource.scope_spans:
            for span in of_library.spans:
                yield Span(
                    name=span.name,
                    kind=trace_pb2.Span.SpanKind.Name(span.kind).removeprefix("SPAN_KIND_").lower(),
                    trace_id=span.trace_id.hex(),
                    id=span.span_id.hex(),
                    parent_id=span.parent_span_id.hex(),
                    links=[(link.trace_id.hex(), link.span_id.hex()) for link in span.links],
                    failed=span.status.code == trace_pb2.Status.STATUS_CODE_ERROR,
                    attributes=_as_dict(span.attributes),
                    resource=_as_dict(of_resource.resource.attributes),
                    library=of_library.scope.name,
                )


def _as_dict(pairs):
    return {pair.key: _value_of(pair.value) for pair in pairs}


def _value_of(value):
    kind = value.WhichOneof("value")
    return list(map(_value_of, value.array_value.values)) if kind == "array_value" else getattr(value, kind)
