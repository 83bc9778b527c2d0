"""Sends one request to an OpenAI-compatible server. Retries belong to the caller, which keeps the ledger."""

import json
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from email.utils import parsedate_to_datetime

import httpx2
import openai

from loandesk.domain.errors import Invalid
from loandesk.domain.values import Json
from loandesk.llm.breaker import Breaker
from loandesk.llm.connections import Connections
from loandesk.llm.exchange import Outcome, Reply, Request, Usage
from loandesk.llm.prices import Prices
from loandesk.llm.wire import read_reply
from loandesk.settings import Settings

_MAX_OPEN_CALLS = 4096
_CHARACTERS_A_TOKEN = 3
# Parameters that we can do without, and the words in which servers refuse them.
_OPTIONAL = {
    "temperature": "temperature",
    "max_tokens": "max_tokens",
    "max_completion_tokens": "max_completion_tokens",
    "stream_options": "stream_options",
    "stream": r"\bstream(ing)?\b",
    "response_format": "response_format|json_schema",
    "tools": r"\btools?\b|tool_choice|function.calling",
}


class Gateway:
    def __init__(self, settings: Settings, model: str) -> None:
        self.model = model
        self.prices = Prices(settings, model)
        self.breaker = Breaker()
        if settings.uses_openai and not settings.key_for_model():
            raise Invalid(
                "bad_settings",
                "LOANDESK_MODEL needs LOANDESK_MODEL_KEY, OPENAI_API_KEY or LOANDESK_MODEL_URL.",
            )
        self._timeout_s = settings.model_timeout_s
        self._max_tokens = settings.model_max_tokens
        self._unsupported = {"max_tokens"} if settings.uses_openai else set()
        self._senders = ThreadPoolExecutor(_MAX_OPEN_CALLS, thread_name_prefix="model")
        self._connections = Connections(settings, model)

    @property
    def supports_tools(self) -> bool:
        return "tools" not in self._unsupported

    def most_it_can_cost(self, request: Request) -> int:
        """A generous estimate in nano-dollars, held against the budget until the real cost is known."""
        tokens = len(json.dumps(self._body(request))) // _CHARACTERS_A_TOKEN
        price = self.prices.of(Usage(input_tokens=tokens, output_tokens=self._max_tokens))
        return price.nano_usd if price else 0

    def send(self, request: Request, on_text: Callable[[str], None]) -> Reply:
        """Returns within the timeout, by the wall clock, whatever the server does."""
        deadline = time.monotonic() + self._timeout_s
        # The client's own timeout is per read, so a dripping reply would outlive it.
        sending = self._senders.submit(self._exchange, self._body(request), on_text, deadline)
        try:
            reply = sending.result(self._timeout_s)
        except TimeoutError:
            reply = Reply(outcome="timeout")
        # A 400 is about this request, and a 429 asks for patience. Neither shows that the server is down.
        if reply.outcome != "rate_limited":
            self.breaker.record(answered=reply.answered or reply.http_status in (400, 413, 422))
        return reply

    def _body(self, request: Request) -> Json:
        cap = "max_completion_tokens" if "max_tokens" in self._unsupported else "max_tokens"
        body: Json = {
            "messages": [{"role": "system", "content": request.prompt.body}, *request.messages],
            "temperature": 0,
            cap: self._max_tokens,
        }
        if "stream" not in self._unsupported:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        if request.schema:
            schema = dict(request.schema)
            named = {"name": schema.pop("title"), "strict": True, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": named}
        if request.tools:
            body["tools"] = list(request.tools)
        return {name: value for name, value in body.items() if name not in self._unsupported}

    def _exchange(self, body: Json, on_text: Callable[[str], None], deadline: float) -> Reply:
        # ChatOpenAI.stream drops the raw usage and the refusal, and builds several objects for each token,
        # so the reply is read straight from its client.
        try:
            with (
                self._connections.borrowed() as client,
                client.chat.completions.with_streaming_response.create(
                    model=self.model, messages=(), stream=body.get("stream", False), extra_body=body
                ) as response,
            ):
                streamed = "event-stream" in response.headers.get("content-type", "")
                return read_reply(_pieces(response.http_response), streamed, on_text, deadline)
        except openai.APIStatusError as error:
            return Reply(
                outcome=self._outcome_of(error, body),
                http_status=error.status_code,
                retry_after_s=_retry_after(error.response.headers),
                never_ran=True,
            )
        except (openai.APITimeoutError, httpx2.TimeoutException):
            return Reply(outcome="timeout")
        except (openai.APIError, httpx2.HTTPError) as error:
            return Reply(outcome="error", never_ran=isinstance(error.__cause__, httpx2.ConnectError))

    def _outcome_of(self, error: openai.APIStatusError, body: Json) -> Outcome:
        said = error.message[:2000].lower()
        if error.status_code == 429:
            return "rejected" if "insufficient_quota" in said else "rate_limited"
        if error.status_code in (400, 422) and re.search(
            "support|unknown|unrecogni|not (permitted|allowed)|requires", said
        ):
            for name, words in _OPTIONAL.items():
                if name in body and re.search(words, said):
                    self._unsupported.add(name)
                    return "unsupported"
        return "error" if error.status_code >= 500 or error.status_code in (408, 409) else "rejected"


def _pieces(response: httpx2.Response) -> Iterator[bytes]:
    try:
        yield from response.iter_bytes()
    except httpx2.TimeoutException:
        raise TimeoutError from None
    except httpx2.HTTPError:
        raise ConnectionError from None


def _retry_after(headers: httpx2.Headers) -> float | None:
    given = headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", given):
        return float(given)
    try:
        return max(0.0, parsedate_to_datetime(given).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
