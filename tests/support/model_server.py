"""A scripted OpenAI-compatible server over real HTTP. It keeps its own log of requests."""

import contextlib
import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.review_script import sensible

USAGE = {"prompt_tokens": 1000, "completion_tokens": 100, "prompt_tokens_details": {"cached_tokens": 200}}
_CHARACTERS_A_TOKEN = 4


@dataclass
class Asked:
    body: dict
    headers: dict
    path: str = ""  # the whole URL when it was asked as a proxy
    at: float = field(default_factory=time.monotonic)

    @property
    def shape(self):
        """The name of the schema that the answer must fit, if any."""
        return self.body.get("response_format", {}).get("json_schema", {}).get("name")

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def said(self):
        """Every message after the system prompt, as one text."""
        return "\n".join(str(message.get("content") or "") for message in self.body["messages"][1:])

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools", [])]

    def field(self, name):
        return self.body["response_format"]["json_schema"]["schema"]["properties"][name]


@dataclass
class Answer:
    """A script may give one of these, or just the content: text, or a dict to send as JSON."""

    content: str | dict = ""
    tool_calls: list = field(default_factory=list)  # of (name, arguments)
    refusal: str | None = None
    finish_reason: str | None = None
    usage: dict | None = field(default_factory=lambda: USAGE)
    usage_unasked: bool = False  # a stream has it even without `include_usage`
    status: int = 200  # with any other, the content is the error's message
    error: dict | list | None = None  # the error's whole body, in place of OpenAI's form
    headers: dict = field(default_factory=dict)
    in_message: dict = field(default_factory=dict)  # a provider's own fields
    between_tokens_s: float = 0
    before_end: threading.Event | None = None  # the stream's end waits for it


class ScriptedModel:
    """Set `script` to a function from an `Asked` to an answer. Each runs on its own thread, and may wait."""

    def __init__(self, script=sensible, port=0, tls=None):
        self.script, self.requests, self.connections = script, [], 0
        self._server = _Server(("127.0.0.1", port), _Handler)
        self._server.model = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def reset(self):
        self.script, self.requests = sensible, []

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self):
        self.server.model.connections += 1
        with contextlib.suppress(ConnectionError):  # tests kill its clients
            super().handle()

    def finish(self):
        with contextlib.suppress(ConnectionError):
            super().finish()

    def log_message(self, *_):
        pass

    def do_POST(self):
        length = int(self.headers["content-length"])
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionError
        asked = Asked(
            json.loads(body), {name.lower(): value for name, value in self.headers.items()}, self.path
        )
        self.server.model.requests.append(asked)
        answer = self.server.model.script(asked)
        answer = answer if isinstance(answer, Answer) else Answer(answer)
        if answer.status != 200:
            self._send_whole(answer, answer.error or {"error": {"message": answer.content}})
        elif asked.body.get("stream"):
            self._stream(asked, answer)
        else:
            message = {"role": "assistant", "content": _text(answer)} | _extras(answer)
            choice = {"index": 0, "message": message, "finish_reason": _finish_reason(answer)}
            self._send_whole(answer, _envelope(asked, "chat.completion", [choice], answer.usage))

    def _begin(self, answer, headers):
        self.send_response(answer.status)
        for name, value in (headers | answer.headers).items():
            self.send_header(name, str(value))
        self.end_headers()

    def _send_whole(self, answer, document):
        body = json.dumps(document).encode()
        self._begin(answer, {"content-type": "application/json", "content-length": len(body)})
        self.wfile.write(body)

    def _stream(self, asked, answer):
        def event(delta=None, finish_reason=None, usage=None):
            choices = [] if usage else [{"index": 0, "delta": delta or {}, "finish_reason": finish_reason}]
            return f"data: {json.dumps(_envelope(asked, 'chat.completion.chunk', choices, usage))}\n\n"

        def send(events):
            data = "".join(events).encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

        self._begin(answer, {"content-type": "text/event-stream", "transfer-encoding": "chunked"})
        text, events = _text(answer), [event({"role": "assistant"})]
        for start in range(0, len(text), _CHARACTERS_A_TOKEN):
            events.append(event({"content": text[start : start + _CHARACTERS_A_TOKEN]}))
            if answer.between_tokens_s or answer.before_end:
                send(events)
                events = []
                self.wfile.flush()
                time.sleep(answer.between_tokens_s)
        if answer.before_end:
            answer.before_end.wait(120)
        events.append(event(_extras(answer), _finish_reason(answer)))
        if answer.usage and (
            answer.usage_unasked or asked.body.get("stream_options", {}).get("include_usage")
        ):
            events.append(event(usage=answer.usage))
        send([*events, "data: [DONE]\n\n"])
        send([])


def _envelope(asked, kind, choices, usage):
    usage = usage and {"total_tokens": usage["prompt_tokens"] + usage.get("completion_tokens", 0)} | usage
    named = {"id": "scripted", "object": kind, "created": 0, "model": asked.body["model"]}
    return named | {"choices": choices, "usage": usage}


def _text(answer):
    return answer.content if isinstance(answer.content, str) else json.dumps(answer.content)


def _extras(answer):
    calls = [
        {
            "index": index,
            "id": f"call_{time.monotonic_ns()}_{index}",
            "type": "function",
            "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for index, (name, given) in enumerate(answer.tool_calls)
    ]
    extras = {"tool_calls": calls, "refusal": answer.refusal} | answer.in_message
    return {name: value for name, value in extras.items() if value}


def _finish_reason(answer):
    return answer.finish_reason or ("tool_calls" if answer.tool_calls else "stop")
