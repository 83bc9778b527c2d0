"""Sends one request to an OpenAI-compatible server. Retries belong to the caller, which keeps the ledger."""

import json
import math
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import httpx2

from loandesk.domain.errors import Invalid
from loandesk.domain.values import Json
from loandesk.llm.breaker import Breaker
from loandesk.llm.connections import Connections
from loandesk.llm.dialect import Dialect, Draft
from loandesk.llm.exchange import Reply, Usage
from loandesk.llm.failures import no_reply, refusal_in
from loandesk.llm.pacer import Pacer
from loandesk.llm.prices import Prices
from loandesk.llm.wire import read_reply
from loandesk.settings import Settings

_MAX_OPEN_CALLS = 4096
_CHARACTERS_A_TOKEN = 3
_TIMED_OUT = Reply(outcome="timeout", cause="timeout")


class Gateway:
    def __init__(self, settings: Settings, model: str) -> None:
        self.model = model
        self.prices = Prices(settings, model)
        self.dialect, self.breaker, self.pacer = Dialect(settings), Breaker(), Pacer()
        if settings.uses_openai and not settings.key_for_model():
            raise Invalid(
                "bad_settings",
                "LOANDESK_MODEL needs LOANDESK_MODEL_KEY, OPENAI_API_KEY or LOANDESK_MODEL_URL.",
            )
        self._timeout_s = settings.model_timeout_s
        self._senders = ThreadPoolExecutor(_MAX_OPEN_CALLS, thread_name_prefix="model")
        self._connections = Connections(settings)

    def most_it_can_cost(self, draft: Draft) -> int:
        """A generous estimate in nano-dollars, held against the budget until the real cost is known."""
        tokens = len(json.dumps(draft.body)) // _CHARACTERS_A_TOKEN
        price = self.prices.of(Usage(input_tokens=tokens, output_tokens=draft.cap))
        return price.nano_usd if price else 0

    def send(self, draft: Draft, on_text: Callable[[str], None], within_s: float = math.inf) -> Reply:
        """Returns in time, whatever the server does. A refusal may change the draft."""
        sent_at, within_s = self.pacer.sending(), min(within_s, self._timeout_s)
        reply = self._in_time(lambda: self._exchange(draft.body, on_text, sent_at + within_s), within_s)
        if reply.answered:
            draft.accepted()
        elif reply.cause == "rate_limited":
            self.pacer.limited(sent_at, reply.retry_after_s)
        elif reply.cause == "reasoning_filled_cap":
            draft.accepted()
            draft.has_changed = draft.raise_cap()
        elif reply.cause == "request_refused":
            draft.has_changed = draft.adapt(reply.complaint)
            if draft.has_changed:
                reply = reply.model_copy(update={"outcome": "unsupported", "cause": "parameter_refused"})
            elif draft.names_an_option(reply.complaint):
                reply = reply.model_copy(update={"cause": "option_refused"})
        return reply

    def _in_time(self, exchange: Callable[[], Reply], within_s: float) -> Reply:
        """On a thread, since the client's own timeout is per read and a dripping reply would outlive it."""
        unsent = threading.Lock()

        def once() -> Reply:
            return exchange() if unsent.acquire(blocking=False) else _TIMED_OUT

        try:
            sending = self._senders.submit(once)
        except RuntimeError:  # no thread could be started, but the work stays in the pool's queue
            return once()
        try:
            return sending.result(within_s)
        except TimeoutError:
            return _TIMED_OUT

    def _exchange(self, body: Json, on_text: Callable[[str], None], deadline: float) -> Reply:
        try:
            with self._connections.posting({"model": self.model, "stream": False} | body) as response:
                if not response.is_success:
                    response.read()
                    return refusal_in(response)
                streamed = "event-stream" in response.headers.get("content-type", "")
                return read_reply(_pieces(response), streamed, on_text, deadline)
        except (httpx2.HTTPError, OSError) as error:
            return no_reply(error, through_proxy=self._connections.proxy is not None)


def _pieces(response: httpx2.Response) -> Iterator[bytes]:
    try:
        yield from response.iter_bytes()
    except httpx2.TimeoutException:
        raise TimeoutError from None
    except httpx2.HTTPError:
        raise ConnectionError from None
