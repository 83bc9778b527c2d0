"""A call's cost is right, or it is shown as unknown."""

import re

import genai_prices
import pytest

from loandesk.network import is_private
from tests.support import providers
from tests.support.model_server import Answer
from tests.support.processes import REPOSITORY
from tests.support.providers import HOSTED_URL, capable


@pytest.fixture
def cost_at(new_desk, model):
    def review(name, url=HOSTED_URL, panel=False, **settings):
        desk = new_desk(model=name, model_url=url, start=False, **settings)
        desk.variables["HTTP_PROXY"] = model.url.removesuffix("/v1")
        cost = desk.start().review(panel=panel)["cost"]
        return cost["usd"], cost["unpriced_calls"]

    return review


def using(**usage):
    return lambda asked: Answer(
        capable(asked).content, usage={"prompt_tokens": 1000, "completion_tokens": 100} | usage
    )


def test_thinking_that_is_counted_only_in_the_total_is_paid_for(model, cost_at):
    model.script = providers.gemini

    # Five calls of 758 tokens at $0.50 a million, and 967 at $3.
    assert cost_at("gemini-3-flash-preview", panel=True) == ("0.0164", 0)


@pytest.mark.parametrize(
    ("usage", "rates", "usd"),
    [
        ({"prompt_tokens_details": {"cache_write_tokens": 800}}, None, "0.00051"),
        ({"cache_creation_input_tokens": 800}, None, "0.00051"),
        ({"prompt_tokens_details": {"cache_write_tokens": 800}}, "1,2", "0.0042"),
        ({"prompt_tokens_details": {"cache_write_tokens": 800}}, "1,2,0.1,2", "0.006"),
    ],
)
def test_writing_to_a_cache_has_its_own_rate(model, cost_at, usage, rates, usd):
    model.script = using(**usage)

    assert cost_at("gpt-6-luna", model_rates=rates) == (usd, 0)


@pytest.mark.parametrize(
    ("usage", "rates", "cost"),
    [
        ({"cost": 0.00123}, None, ("0.00369", 0)),
        (
            {"cost": 0.001, "is_byok": True, "cost_details": {"upstream_inference_cost": 0.02}},
            None,
            ("0.063", 0),
        ),
        ({"cost": 0.00123}, "1,2", ("0.0036", 0)),
        ({"cost": -1}, None, ("0", 3)),
        ({"cost": float("nan")}, None, ("0", 3)),
    ],
)
def test_a_provider_s_own_figure_is_taken_unless_there_are_rates(model, cost_at, usage, rates, cost):
    model.script = using(**usage)

    assert cost_at("acme/unlisted", model_rates=rates) == cost


@pytest.mark.parametrize(
    ("settings", "cost"),
    [
        ({}, ("0", 3)),
        ({"model_rates": "listed"}, ("0.000495", 0)),
        ({"daily_budget_usd": 5}, ("0.000495", 0)),
    ],
)
def test_a_private_address_has_no_hosted_price_unless_it_is_said_to(model, cost_at, settings, cost):
    assert cost_at("mistral-nemo", model.url, **settings) == cost


@pytest.mark.parametrize(
    "host",
    [
        "localhost",
        "127.1",
        "[::1]",
        "10.1.2.3",
        "192.168.0.9",
        "100.64.0.1",
        "[fd00::1]",
        "ollama",
        "gpu.corp.internal",
    ],
)
def test_private_addresses_are_recognised(host):
    assert is_private(f"http://{host}:11434/v1")


def test_each_hosted_recipe_in_the_manual_has_a_listed_price():
    manual = (REPOSITORY / "docs/operator/providers.md").read_text()
    recipes = re.findall(r"^\| [^|]+ \| `(https://[^`]+)` \| `([^`]+)` \|", manual, re.MULTILINE)

    assert len(recipes) == 7
    for url, name in recipes:
        used = genai_prices.Usage(input_tokens=1000, output_tokens=100)
        listed = genai_prices.calc_price(used, name, provider_api_url=url)
        assert (listed.total_price > 0, bool(listed.model.deprecated)) == (True, False), name
