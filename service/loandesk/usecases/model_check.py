"""Makes one call of each kind to the configured model, with invented text, and says how each went."""

import secrets
from collections.abc import Callable
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, ValidationError

from loandesk.domain.costs import Cost, usd
from loandesk.domain.values import Frozen, Json
from loandesk.llm.causes import ADVICE
from loandesk.llm.dialect import Draft
from loandesk.llm.exchange import Reply, Request
from loandesk.llm.gateway import Gateway
from loandesk.llm.prompts import parse_prompt
from loandesk.llm.structured import find_object, schema_of
from loandesk.network import proxy_for
from loandesk.settings import Settings

LONG_PROMPT_WORDS = 4500  # each is at least one token, and Ollama cuts a prompt at 4,096 by default
_LONG_PROMPT_TIMEOUT_S = 60  # a model on a CPU can take many minutes over it
_MOST_CHARACTERS_SHOWN = 500
_PROMPT = parse_prompt("model_check", "You help a lender to test its connection to you. Be brief.")
_SHAPE_IN_WORDS = '{"loan_type": "auto" or "home", "purposes": [one or two texts], "employer": text or null}'


class CheckAnswer(BaseModel):
    """Its schema has every keyword that an agent's can have."""

    loan_type: Literal["auto", "home"]
    purposes: list[str] = Field(min_length=1, max_length=2)
    employer: str | None


class Check(Frozen):
    name: str
    result: Literal["works", "limited", "fails"]  # Loandesk can be used with a model that is limited
    detail: str
    cause: str | None = None
    http_status: int | None = None
    server_said: str | None = None


class ModelReport(Frozen):
    ok: bool
    model: str
    server: str
    proxy: str | None
    checks: list[Check]
    dropped: list[str]
    max_tokens: int
    cost: Cost


def check_model(settings: Settings, model: str, on_check: Callable[[Check], None]) -> ModelReport:
    prober, checks = _Prober(settings, model), []
    for probe in (prober.structured_answer, prober.long_prompt, prober.price):
        checks.append(probe())
        on_check(checks[-1])
        if checks[-1].result == "fails":
            break
    proxy, dialect = proxy_for(settings.model_url), prober.gateway.dialect
    return ModelReport(
        ok=checks[-1].result != "fails",
        model=model,
        server=_host_and_port(settings.model_url),
        proxy=proxy and _host_and_port(proxy),
        checks=checks,
        dropped=[name for name, _ in dialect.learned],
        max_tokens=dialect.cap,
        cost=prober.cost(),
    )


def _host_and_port(url: str) -> str:
    """Without any password or query, which may hold a secret."""
    return urlsplit(url).netloc.rpartition("@")[2]


class _Prober:
    def __init__(self, settings: Settings, model: str) -> None:
        self.gateway, self._key = Gateway(settings, model), (settings.key_for_model() or "").strip()
        timeout_s = min(settings.model_timeout_s, _LONG_PROMPT_TIMEOUT_S)
        self._impatient = Gateway(settings.model_copy(update={"model_timeout_s": timeout_s}), model)
        self._replies: list[Reply] = []

    def structured_answer(self) -> Check:
        name = "structured_answer"
        asked = f"An applicant needs a loan to buy a used car. Reply with one JSON object: {_SHAPE_IN_WORDS}"
        reply = self._send(Request(_PROMPT, (_user(asked),), schema_of(CheckAnswer)))
        if reply.cause:
            return self._failure(name, reply)
        try:
            CheckAnswer.model_validate(find_object(reply.text))
        except ValidationError:
            cause = "not_the_shape_asked_for" if reply.outcome == "ok" else reply.outcome
            detail = (
                "The reply was not the JSON object that was asked for, so agents would fall back to rules."
            )
            return Check(
                name=name, result="fails", detail=detail, cause=cause, server_said=self._shown(reply.text)
            )
        return Check(name=name, result="works", detail="The reply fitted its schema.")

    def long_prompt(self) -> Check:
        name = "long_prompt"
        # A new first word keeps any cache from lowering the count.
        filler = " ".join([secrets.token_hex(4), *["the loan is for a car"] * (LONG_PROMPT_WORDS // 6)])
        reply = self._send(
            Request(_PROMPT, (_user(f"{filler}\n\nReply with the one word: done"),)), self._impatient
        )
        if reply.cause == "timeout":
            detail = (
                "The model was too slow over it, so it can't be told whether the server cuts long prompts."
            )
            return self._failure(name, reply, detail)
        if reply.cause:
            detail = f"{ADVICE[reply.cause]} A review with very long notes may fall back to rules."
            return self._failure(name, reply, detail)
        if reply.usage is None:
            return Check(name=name, result="limited", detail="It can't be told whether all of it was read.")
        counted = f"The server counted {reply.usage.input_tokens:,} tokens in {LONG_PROMPT_WORDS:,} words"
        if reply.usage.input_tokens < LONG_PROMPT_WORDS:
            detail = f"{counted}, so it cuts long prompts in silence. Give it a context of 16,000 or more."
            return Check(name=name, result="limited", detail=detail, cause="prompt_cut")
        return Check(name=name, result="works", detail=f"{counted}.")

    def price(self) -> Check:
        used = [reply.usage for reply in self._replies if reply.answered]
        if not all(used):
            detail = "The server doesn't always report its usage, so those calls have no price."
            return Check(name="price", result="limited", detail=detail, cause="no_usage")
        if not all(map(self.gateway.prices.of, used)):
            detail = "No price is known at this address. LOANDESK_MODEL_RATES sets one."
            return Check(name="price", result="limited", detail=detail, cause="no_price")
        return Check(name="price", result="works", detail="Every answer has a price.")

    def cost(self) -> Cost:
        """A request that was refused outright cost nothing, so it is not counted as unpriced."""
        ran = [reply.usage for reply in self._replies if not reply.never_ran]
        prices = [self.gateway.prices.of(usage) for usage in ran]
        return Cost(
            model_calls=len(self._replies),
            input_tokens=sum(usage.input_tokens for usage in ran if usage),
            output_tokens=sum(usage.output_tokens for usage in ran if usage),
            usd=usd(sum(price.nano_usd for price in prices if price)),
            unpriced_calls=prices.count(None),
        )

    def _send(self, request: Request, gateway: Gateway | None = None) -> Reply:
        """It adapts as a job does, but tries nothing twice: a passing fault is worth showing."""
        draft = Draft(self.gateway.dialect, request)
        while True:
            self._replies.append(reply := (gateway or self.gateway).send(draft, lambda piece: None))
            if not draft.has_changed:
                return reply
            draft.refresh()

    def _failure(self, name: str, reply: Reply, limited_to: str | None = None) -> Check:
        assert reply.cause
        return Check(
            name=name,
            result="limited" if limited_to else "fails",
            detail=limited_to or ADVICE[reply.cause],
            cause=reply.cause,
            http_status=reply.http_status,
            server_said=self._shown(reply.complaint),
        )

    def _shown(self, said: str) -> str | None:
        """These requests hold no applicant's data, but a server may repeat the key."""
        return (said.replace(self._key, "[the key]") if self._key else said)[:_MOST_CHARACTERS_SHOWN] or None


def _user(text: str) -> Json:
    return {"role": "user", "content": text}
