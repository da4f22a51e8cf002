import os
import subprocess
import sys
from dataclasses import astuple
from datetime import UTC, datetime

import genai_prices
import pytest
from support import model_answers
from support.model_calls import PROTOCOLS, pool_of, reply_to
from support.model_server import Raw, say

from benchwright.evidence.events import Usage
from benchwright.models.prices import listed_tariff
from benchwright.models.providers import PROVIDERS

PRICE = {"input": 2, "output": 10, "cached": 0.5, "cache_write": 4}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BENCHWRIGHT_CACHE", str(tmp_path))
    listed_tariff.cache_clear()


def with_usage(protocol, usage):
    return Raw(200, model_answers.whole(protocol, say("ok")) | {"usage": usage})


def chat_usage(read, written, reasoning=0, **more):
    details = {"prompt_tokens_details": {"cached_tokens": 600, "cache_write_tokens": 100}}
    details["completion_tokens_details"] = {"reasoning_tokens": reasoning}
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": 1050} | details | more


USAGES = {
    "openai": ("chat", chat_usage(1000, 50, 30)),
    "reasoning beside output": ("chat", chat_usage(1000, 20, 30)),
    "reasoning only in the total": ("chat", chat_usage(1000, 20)),
    "no total": ("chat", chat_usage(1000, 20, 30, total_tokens=None)),
    "cache beside input": ("chat", chat_usage(300, 50, 30)),
    "other names": (
        "chat",
        chat_usage(1000, 50, 30, prompt_tokens_details=None)
        | {"prompt_cache_hit_tokens": 600, "cache_creation_input_tokens": 100},
    ),
    "responses": (
        "responses",
        {"input_tokens": 1000, "output_tokens": 50, "total_tokens": 1050}
        | {"input_tokens_details": {"cached_tokens": 600, "cache_write_tokens": 100}}
        | {"output_tokens_details": {"reasoning_tokens": 30}},
    ),
    "anthropic": (
        "anthropic",
        {"input_tokens": 300, "cache_read_input_tokens": 600, "cache_creation_input_tokens": 100}
        | {"output_tokens": 50, "output_tokens_details": {"thinking_tokens": 30}},
    ),
}


@pytest.mark.parametrize(("protocol", "usage"), USAGES.values(), ids=USAGES)
async def test_every_way_of_counting_gives_the_same_buckets(protocol, usage):
    reply = await reply_to(with_usage(protocol, usage), protocol=protocol, price=PRICE)
    cost = (300 * 2 + 600 * 0.5 + 100 * 4 + 50 * 10) / 1e6
    assert astuple(reply.usage) == pytest.approx((1000, 600, 100, 50, 30, cost))


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("stream", [False, True])
async def test_missing_usage_or_price_is_an_unknown_cost(protocol, stream):
    async def cost(tokens, **settings):
        reply = await reply_to(say("ok", tokens=tokens), protocol=protocol, stream=stream, **settings)
        return reply.usage.cost_usd

    assert await cost(None, price=PRICE) is None
    assert await cost((0, 0), price=PRICE) is None
    assert await cost((100, 10)) is None
    assert await cost(None, price={"input": 0, "output": 0}) == 0


async def test_openrouters_own_bill_is_used_unless_the_settings_have_a_price():
    answer = with_usage("chat", chat_usage(1000, 50, cost=0.25))
    assert (await reply_to(answer, model="openrouter/a/b")).usage.cost_usd == 0.25
    assert (await reply_to(answer, model="openrouter/a/b", price=PRICE)).usage.cost_usd < 0.01


@pytest.mark.parametrize(
    ("seller", "model"),
    [
        ("anthropic", "claude-sonnet-4-5"),
        ("openai", "gpt-5"),
        ("google", "gemini-2.5-pro"),
        ("deepseek", "deepseek-chat"),
        ("perplexity", "sonar-deep-research"),
    ],
)
def test_list_prices_equal_the_librarys_own_sums(seller, model):
    fresh = listed_tariff(seller, model)
    listed_tariff.cache_clear()
    kept = listed_tariff(seller, model)
    for size in (10_000, 200_000, 200_001):
        for hour in (0, 12, 20):
            at = datetime.now(UTC).replace(hour=hour, minute=10)
            theirs = genai_prices.Usage(
                input_tokens=size,
                cache_read_tokens=5000,
                cache_write_tokens=2000,
                output_tokens=700,
                output_reasoning_tokens=300,
            )
            expected = genai_prices.calc_price(theirs, model, provider_id=seller, genai_request_timestamp=at)
            costs = [
                tariff.cost(Usage(size, 5000, 2000, 700, 300), at.timestamp()) for tariff in (fresh, kept)
            ]
            assert costs == pytest.approx([float(expected.total_price)] * 2)


def test_every_providers_price_list_exists():
    from genai_prices.data import providers

    assert {provider.price_list for provider in PROVIDERS.values()} - {""} <= {
        known.id for known in providers
    }


def test_which_models_have_a_price():
    pool = pool_of(
        proxied={"model": "openai/gpt-5", "base_url": "http://a.test"},
        borrowed={"model": "openai/deepseek-chat", "base_url": "https://api.deepseek.com"},
        own={"model": "openai/gpt-oss-120b", "base_url": "http://a.test"},
    )
    priced = [
        "openai/gpt-5",
        "gemini/gemini-2.5-pro",
        "litellm/anthropic/claude-sonnet-4-5",
        "proxied",
        "borrowed",
    ]
    assert all(pool.get(name).priced for name in priced)
    assert not any(pool.get(name).priced for name in ("openai/unheard-of", "ollama/llama3", "own"))
    assert pool.get("openai/gpt-5").context_tokens == 400_000


def test_the_library_is_loaded_only_for_a_price_that_is_not_on_disk(tmp_path):
    listed_tariff("openai", "gpt-5")
    program = (
        "import sys; from benchwright.models.pool import ModelPool, Settings; pool = ModelPool(Settings());"
        "print(pool.get('openai/gpt-5').priced, pool.get('openai/mock').priced,"
        " 'genai_prices' in sys.modules)"
    )
    variables = os.environ | {"OPENAI_BASE_URL": "http://a.test"}
    assert subprocess.check_output([sys.executable, "-c", program], env=variables) == b"True False False\n"
    for file in (tmp_path / "prices").iterdir():
        file.write_text('{"stamp"')
    listed_tariff.cache_clear()
    assert listed_tariff("openai", "gpt-5")


def test_a_service_tier_has_its_own_price():
    pool = pool_of(flex={"model": "openai/gpt-5", "parameters": {"service_tier": "flex"}})
    flex, usual = (pool.get(name).tariff.cost(Usage(1000, output=100)) for name in ("flex", "openai/gpt-5"))
    assert flex == pytest.approx(usual / 2)
