"""Prices usage in whole nano-dollars. An unknown price is None, never zero."""

from decimal import Decimal
from typing import NamedTuple

import genai_prices
from genai_prices.types import ModelPrice, TieredPrices

from loandesk.domain.costs import NANO
from loandesk.domain.errors import Invalid
from loandesk.llm.exchange import Reply, Usage
from loandesk.logs import log
from loandesk.network import is_private
from loandesk.settings import Rates, Settings

_CACHE_WRITE_TO_INPUT = Decimal("1.25")  # what OpenAI and Anthropic charge
_RATE_NAMES = {
    "input_mtok": "input",
    "output_mtok": "output",
    "cache_read_mtok": "cached",
    "cache_write_mtok": "cache_write",
}


class Price(NamedTuple):
    nano_usd: int
    rates: dict[str, str] | None  # dollars a million tokens; None for a provider's own figure


class Prices:
    """By the operator's rates, else by the cost that the provider reports, else by the listed price."""

    def __init__(self, settings: Settings, model: str) -> None:
        self._model = model
        self._own: ModelPrice | None = None
        self._provider: str | None = None
        if isinstance(rates := settings.model_rates, Rates):
            if rates.cache_write is None:
                rates = rates._replace(cache_write=rates.input * _CACHE_WRITE_TO_INPUT)
            self._own = ModelPrice(**dict(zip(_RATE_NAMES, rates, strict=True)))
        else:
            self._provider = _provider_of(model, settings)
        if not (self._own or self._provider):
            if settings.daily_budget_usd is not None:
                detail = "LOANDESK_DAILY_BUDGET_USD needs a model with a price; set LOANDESK_MODEL_RATES."
                raise Invalid("bad_settings", detail)
            if rates == "listed":
                detail = "LOANDESK_MODEL_RATES: no price is listed for this model; give its rates instead."
                raise Invalid("bad_settings", detail)

    def of_reply(self, reply: Reply) -> Price | None:
        """No provider bills a request that it turned away for its form or its rate."""
        return Price(0, None) if reply.outcome in ("unsupported", "rate_limited") else self.of(reply.usage)

    def of(self, usage: Usage | None) -> Price | None:
        if usage is None:
            return None
        if usage.reported_nano_usd is not None and not self._own:
            return Price(usage.reported_nano_usd, None)
        tokens = genai_prices.Usage(
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cache_read_tokens=usage.cached_tokens,
            cache_write_tokens=usage.cache_write_tokens,
        )
        if self._own:
            rates, dollars = self._own, self._own.calc_price(tokens)["total_price"]
        elif self._provider:
            context = {"service_tier": usage.service_tier} if usage.service_tier else None
            listed = genai_prices.calc_price(
                tokens, self._model, provider_id=self._provider, price_context=context
            )
            rates, dollars = listed.model_price, listed.total_price
        else:
            return None
        used = {
            ours: str(_rate_at(rate, usage.input_tokens))
            for theirs, ours in _RATE_NAMES.items()
            if (rate := vars(rates).get(theirs)) is not None
            and (ours != "cache_write" or usage.cache_write_tokens)
        }
        return Price(round(dollars * NANO), used)


def _rate_at(rate: Decimal | TieredPrices, input_tokens: int) -> Decimal:
    if not isinstance(rate, TieredPrices):
        return rate
    return next((tier.price for tier in reversed(rate.tiers) if input_tokens > tier.start), rate.base)


def _provider_of(model: str, settings: Settings) -> str | None:
    """By the server's address where that is a known provider's, else by the model's name."""
    if by_address := _listed(model, settings.model_url):
        return by_address
    by_name = _listed(model, None)
    # Local models share names with hosted ones. A budget says that this one is paid for.
    is_paid_for = settings.model_rates == "listed" or settings.daily_budget_usd is not None
    if by_name and not is_paid_for and is_private(settings.model_url):
        detail = "A private address gets no hosted price. For a gateway, set LOANDESK_MODEL_RATES=listed."
        log.info("model_unpriced", detail=detail)
        return None
    return by_name


def _listed(model: str, address: str | None) -> str | None:
    nothing = genai_prices.Usage(input_tokens=0, output_tokens=0)
    try:
        return genai_prices.calc_price(nothing, model, provider_api_url=address).provider.id
    except LookupError:
        return None
