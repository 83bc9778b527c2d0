"""Prices usage in whole nano-dollars. An unknown price is None, never zero."""

from decimal import Decimal
from typing import NamedTuple

import genai_prices
from genai_prices.types import ModelPrice, TieredPrices

from loandesk.domain.costs import NANO
from loandesk.domain.errors import Invalid
from loandesk.llm.exchange import Usage
from loandesk.settings import Settings

_RATE_NAMES = {"input_mtok": "input", "output_mtok": "output", "cache_read_mtok": "cached"}


class Price(NamedTuple):
    nano_usd: int
    rates: dict[str, str]  # dollars a million tokens


class Prices:
    def __init__(self, settings: Settings, model: str) -> None:
        self._model = model
        self._own: ModelPrice | None = None
        self._provider: str | None = None
        if rates := settings.model_rates:
            self._own = ModelPrice(
                input_mtok=rates.input, output_mtok=rates.output, cache_read_mtok=rates.cached
            )
        else:
            self._provider = _provider_of(model, settings.model_url)
        if settings.daily_budget_usd is not None and not self.known:
            detail = "LOANDESK_DAILY_BUDGET_USD needs a model with a price; set LOANDESK_MODEL_RATES."
            raise Invalid("bad_settings", detail)

    @property
    def known(self) -> bool:
        return bool(self._own or self._provider)

    def of(self, usage: Usage | None) -> Price | None:
        if usage is None or not self.known:
            return None
        tokens = genai_prices.Usage(
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cache_read_tokens=usage.cached_tokens,
        )
        if self._own:
            rates, dollars = self._own, self._own.calc_price(tokens)["total_price"]
        else:
            context = {"service_tier": usage.service_tier} if usage.service_tier else None
            listed = genai_prices.calc_price(
                tokens, self._model, provider_id=self._provider, price_context=context
            )
            rates, dollars = listed.model_price, listed.total_price
        used = {
            ours: str(_rate_at(rate, usage.input_tokens))
            for theirs, ours in _RATE_NAMES.items()
            if (rate := vars(rates).get(theirs)) is not None
        }
        return Price(round(dollars * NANO), used)


def _rate_at(rate: Decimal | TieredPrices, input_tokens: int) -> Decimal:
    if not isinstance(rate, TieredPrices):
        return rate
    return next((tier.price for tier in reversed(rate.tiers) if input_tokens > tier.start), rate.base)


def _provider_of(model: str, url: str) -> str | None:
    """By the server's address where that is a known provider's, else by the model's name."""
    nothing = genai_prices.Usage(input_tokens=0, output_tokens=0)
    for address in (url, None):
        try:
            return genai_prices.calc_price(nothing, model, provider_api_url=address).provider.id
        except LookupError:
            continue
    return None
