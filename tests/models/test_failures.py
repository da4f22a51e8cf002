"""Every way in which a provider fails has one right consequence."""

import asyncio
import json
import socket
import threading
import time
from dataclasses import replace
from email.utils import formatdate

import pytest
from support import model_answers
from support.model_calls import HELLO, PROTOCOLS, pool_of, reply_to, scripted
from support.model_server import HANG_UP, KEY, ModelServer, Raw, error, say

from benchwright.common.errors import Outage, RunStopped
from benchwright.models import transport
from benchwright.models.failures import retry_after
from benchwright.models.messages import ContextFull, Message, Request
from benchwright.models.throttle import Throttle

pytestmark = pytest.mark.usefixtures("waits")
SCHEMA = {"type": "object", "properties": {"met": {"type": "boolean"}}}


def half_a_stream(protocol, ending=""):
    events = model_answers.events(protocol, model_answers.whole(protocol, say("half an answer")))
    return Raw(200, model_answers.sse(protocol, events[:3]).removesuffix("data: [DONE]\n\n") + ending)


TRANSIENT = [
    *(error(status) for status in (408, 409, 429, 500, 502, 503, 504, 529)),
    error(200, "The server had an error", type="server_error"),
    error(200, "Provider returned error", code=502),
    error(429, "You exceeded your current quota. Please retry in 3s.", status_text="RESOURCE_EXHAUSTED"),
    error(429, "Too many tokens per minute: reduce the length of the prompt or see /settings/billing"),
    Raw(200, {"choices": [], "output": [], "content": []}),
    Raw(200, {"choices": [None], "output": [None], "content": [None]}),
    Raw(200, ""),
    Raw(200, "<html>Bad gateway</html>"),
    Raw(200, "[" * 100_000),
    Raw(502, b"\xff\xfe"),
    HANG_UP,
]


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_transient_failures_are_retried_visibly(protocol, waits):
    overloaded = 'event: error\ndata: {"type": "error", "error": {"type": "overloaded_error"}}\n\n'
    broken = [half_a_stream(protocol, end) for end in ("", overloaded, 'data: {"cut', "error: oops\n\n")]
    failures, delays = TRANSIENT + broken, []
    answers = [answer for failure in failures for answer in (failure, say("fine"))]
    async with scripted(*answers, protocol=protocol) as (model, server):
        for number, failure in enumerate(failures, 1):
            reply = await model.complete(replace(HELLO, on_delay=lambda *delay: delays.append(delay)))
            assert (reply.message.text, len(server.requests)) == ("fine", 2 * number), failure
    assert len(set(waits)) == len(delays) == len(failures)  # jitter makes every wait different
    assert all(seconds >= wait > 0 for (seconds, _), wait in zip(delays, waits, strict=True))
    assert delays[0][1] == "HTTP 408: scripted failure"


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_a_lasting_failure_is_an_outage_in_the_providers_words(protocol):
    failure = {"error": {"type": "invalid_request_error", "message": "No such \x1b[31mthing"}}
    in_stream = half_a_stream(protocol, f"data: {json.dumps(failure)}\n\n")
    for answer in (Raw(200, failure), Raw(400, failure), Raw(404, [failure]), in_stream):
        async with scripted(answer, protocol=protocol) as (model, server):
            with pytest.raises(Outage, match=r"No such \\x1b\[31mthing"):
                await model.complete(HELLO)
        assert len(server.requests) == 1


async def test_a_failed_response_in_a_stream_keeps_its_meaning():
    failed = {"status": "failed", "error": {"code": "context_length_exceeded", "message": "Too long"}}
    stream = model_answers.sse("responses", [{"type": "response.failed", "response": failed}])
    with pytest.raises(ContextFull):
        await reply_to(Raw(200, stream), protocol="responses")


async def test_a_dead_endpoint_is_given_up_within_seconds(waits):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        async with pool_of(m={"model": "openai/x", "base_url": url}) as pool:
            with pytest.raises(Outage, match=f"try 5.*{url}"):
                await pool.get("m").complete(HELLO)
    assert waits == sorted(waits)
    assert sum(waits) < 8


@pytest.mark.parametrize(
    ("status", "settings", "variable", "tries"),
    [(500, {}, "", 5), (429, {}, "", 13), (500, {"retries": 1}, "", 2), (429, {"retries": 9}, "0", 1)],
)
async def test_retries_are_bounded(monkeypatch, status, settings, variable, tries):
    monkeypatch.setenv("BENCHWRIGHT_RETRIES", variable)
    async with scripted(error(status), **settings) as (model, server):
        with pytest.raises(Outage, match="scripted failure"):
            await model.complete(HELLO)
    assert len(server.requests) == tries


async def test_a_silent_server_times_out():
    release = threading.Event()
    with pytest.raises(Outage, match="timed out"):
        await reply_to(lambda request: release.wait() and "late", timeout_seconds=0.05, retries=0)
    release.set()


async def test_an_endless_answer_is_cut_short(monkeypatch):
    monkeypatch.setattr(transport, "LARGEST_ANSWER", 1000)
    with pytest.raises(Outage, match="larger than 1,000 bytes"):
        await reply_to(say("x" * 2000))


@pytest.mark.parametrize(
    ("headers", "seconds"), [({"Retry-After": "7"}, 7), ({"Retry-After": "9", "retry-after-ms": "2500"}, 2.5)]
)
async def test_retry_after_is_obeyed(waits, headers, seconds):
    async with scripted(error(503, headers=headers), "fine") as (model, _):
        await model.complete(HELLO)
    assert seconds < waits[0] < seconds + 0.1


def test_retry_after_as_a_date_or_nonsense(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_000_000)
    assert retry_after({"retry-after": formatdate(1_000_040, usegmt=True)}) == 40
    assert retry_after({"retry-after": formatdate(5, usegmt=True)}) == 0
    assert retry_after({}, '[{"retryDelay": "12s"}]') == 12
    assert {retry_after({"retry-after": value}) for value in ("soon", "-1", "nan", "inf", "")} == {None}


async def test_a_wait_of_hours_is_an_outage(waits):
    with pytest.raises(Outage, match="wait of 7,200 s"):
        await reply_to(error(429, headers={"retry-after": "7200"}))
    assert not waits


@pytest.mark.parametrize(
    "answer",
    [
        error(401, "Who are you?"),
        error(402, "Insufficient Balance"),
        error(429, "You exceeded your current quota, please check your plan", code="insufficient_quota"),
        error(429, "You exceeded your current quota. Please retry in 3s.", quotaId="RequestsPerDay"),
        error(429, "This workspace has reached its monthly spend limit", {"retry-after": "1"}),
        error(400, "Your credit balance is too low to access the Anthropic API."),
        error(400, "You have reached your specified API usage limits."),
        error(400, "API key not valid. Please pass a valid API key."),
        error(200, "No credits", code=402),
    ],
)
async def test_a_refused_key_or_spent_quota_stops_the_run_at_once(answer, waits):
    with pytest.raises(RunStopped, match=answer.body["error"]["message"][:20]):
        await reply_to(answer)
    assert not waits


async def test_context_overflow_in_each_servers_words():
    answers = [
        error(400, "Too much", code="context_length_exceeded"),
        error(400, "Your input exceeds the context window of this model."),
        error(400, "prompt is too long: 210000 tokens > 200000 maximum"),
        error(400, "input length and `max_tokens` exceed context limit: 199000 + 8192 > 200000"),
        Raw(400, {"object": "error", "message": "This model's maximum context length is 4096 tokens."}),
        error(400, "The decoder prompt (length 9000) is longer than the maximum model length of 4096."),
        error(400, "The input (9000 tokens) is longer than the model's context length (4096 tokens)."),
        error(500, "the request exceeds the available context size, try increasing it"),
        Raw(400, {"error": "the input length exceeds the context length"}),
        Raw(400, [{"error": {"message": "The input token count (9) exceeds the maximum number of tokens"}}]),
        error(400, "This model's maximum prompt length is 131072 but the request contains 200000 tokens."),
        error(400, "Please reduce the length of the messages or completion."),
        error(422, "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4097."),
        error(400, "Input is too long for requested model."),
        error(400, "Your request exceeded model token limit: 8192"),
        error(200, "Provider returned error", code=400, metadata={"raw": "prompt is too long"}),
    ]
    async with scripted(*answers) as (model, server):
        for _ in answers:
            with pytest.raises(ContextFull):
                await model.complete(HELLO)
    assert len(server.requests) == len(answers)


@pytest.mark.parametrize(
    "words",
    [
        "'max_tokens' is too large: {}. This model's maximum context length is 4096 tokens",
        "maximum context length is 4096 tokens (200 in the messages, {} in the completion)",
        "maximum context length is 4096 tokens (200 of text input, {} in the output)",
        "maximum context length of 4096 tokens: 200 tokens from the input and {} tokens for the completion",
        "input length and `max_tokens` exceed context limit: 200 + {} > 4096",
    ],
)
async def test_an_answer_limit_that_can_never_fit_is_not_blamed_on_the_agent(words):
    with pytest.raises(Outage):
        await reply_to(error(400, words.format(8192)))
    with pytest.raises(ContextFull):
        await reply_to(error(400, words.format(4000)))


async def test_a_stated_context_size_is_kept_for_servers_that_would_cut_silently():
    async with scripted(say("ok", tokens=(900, 50)), context_tokens=1000) as (model, server):
        so_far = [*HELLO.messages, (await model.complete(HELLO)).message]
        await model.complete(Request([*so_far, Message("user", "word " * 10)]))
        with pytest.raises(ContextFull, match="context of 1,000"):
            await model.complete(Request([*so_far, Message("user", "word " * 100)]))
    assert len(server.requests) == 2


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_an_echoed_key_is_redacted(monkeypatch, protocol):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    causes = []
    answers = error(500, f"bad {KEY}"), say(f"it is {KEY}"), error(401, f"{'x' * 585} {KEY}")
    async with scripted(*answers, protocol=protocol, stream=True) as (model, _):
        reply = await model.complete(replace(HELLO, on_delay=lambda _, cause: causes.append(cause)))
        with pytest.raises(RunStopped) as raised:
            await model.complete(HELLO)
    assert reply.message.text == "it is [hidden]"
    assert KEY[:8] not in repr([causes, raised.value, reply.message.native, model.endpoint])


async def test_credentials_in_an_address_are_sent_but_never_shown():
    with ModelServer(
        lambda request: error(400, f"{request.path} {request.headers['authorization']}")
    ) as server:
        url = server.url.replace("//", "//me:pass%20word@") + "?api-key=sesame"
        async with pool_of(m={"model": "openai/x", "base_url": url}) as pool:
            with pytest.raises(Outage, match=r"api-key=\[hidden\] Basic \[hidden\]"):
                await pool.get("m").complete(HELLO)
    assert server.requests[0].headers["authorization"] == "Basic bWU6cGFzcyB3b3Jk"


async def test_a_redirect_is_not_followed():
    with ModelServer(lambda request: "here") as elsewhere, pytest.raises(Outage, match="redirected to"):
        await reply_to(Raw(307, "", {"location": f"{elsewhere.url}/messages"}), protocol="anthropic")
    assert not elsewhere.requests


@pytest.mark.parametrize(
    ("protocol", "field"),
    [("chat", "response_format"), ("responses", "text"), ("anthropic", "output_config")],
)
async def test_a_rejected_schema_is_left_out_from_then_on(protocol, field):
    def respond(request):
        return error(400, "unavailable now") if field in request.body else "fine"

    async with scripted(respond, protocol=protocol) as (model, server):
        for _ in range(2):
            assert (await model.complete(replace(HELLO, schema=SCHEMA))).message.text == "fine"
    assert [field in request.body for request in server.requests] == [True, False, False]


async def test_an_unrelated_rejection_does_not_turn_the_schema_off():
    async with scripted(error(400), error(400), "fine") as (model, server):
        with pytest.raises(Outage):
            await model.complete(replace(HELLO, schema=SCHEMA))
        await model.complete(replace(HELLO, schema=SCHEMA))
    assert "response_format" in server.requests[-1].body


@pytest.mark.parametrize(
    ("protocol", "words", "gone", "kept"),
    [
        ("chat", "Extra inputs are not permitted: stream_options", "stream_options", "reasoning_effort"),
        ("chat", "Use 'max_completion_tokens' instead.", '"max_tokens"', '"max_completion_tokens": 4000'),
        ("responses", "Encrypted content is not supported with this model.", "include", "effort"),
        (
            "anthropic",
            "adaptive thinking is not supported on this model",
            "adaptive",
            '"budget_tokens": 2048',
        ),
    ],
)
async def test_a_rejected_extra_is_dropped_but_the_effort_never_is(protocol, words, gone, kept):
    settings = {"protocol": protocol, "stream": True, "effort": "low", "max_tokens": 4000}
    async with scripted(error(400, words), "fine", **settings) as (model, server):
        await model.complete(HELLO)
        await model.complete(HELLO)
    bodies = [json.dumps(request.body) for request in server.requests]
    assert [gone in body for body in bodies] == [True, False, False]
    assert kept in bodies[-1]


async def test_a_burst_of_429s_halves_one_models_concurrency_once():
    together = threading.Barrier(16)

    def respond(request):
        if not any(request is early for early in server.requests[:16]):
            return "fine"
        together.wait()
        return error(429)

    with ModelServer(respond) as server:
        both = {name: {"model": f"openai/{name}", "base_url": server.url} for name in "ab"}
        async with pool_of(**both) as pool:
            await asyncio.gather(*(pool.get("a").complete(HELLO) for _ in range(16)))
            limits = [pool.get(name).transport.retrier.throttle.limit for name in "ab"]
    assert 8 <= limits[0] <= 10
    assert limits[1] == float("inf")


async def test_the_throttle_queues_recovers_and_survives_cancelling(monkeypatch):
    monkeypatch.setattr("benchwright.models.throttle._REPORT_SECONDS", None)
    throttle, delays = Throttle(2), []
    throttle.slow_down(await throttle.enter(None))
    cancelled, admitted_late, served = (
        asyncio.create_task(throttle.enter(lambda _, cause: delays.append(cause))) for _ in range(3)
    )
    await asyncio.sleep(0)
    cancelled.cancel()
    await asyncio.wait([cancelled])
    throttle.leave()
    admitted_late.cancel()
    await served
    assert (throttle.limit, len(delays)) == (1, 1)
    for _ in range(5):
        throttle.speed_up()
    assert throttle.limit == 2
    await throttle.enter(None)


async def test_hundreds_of_requests_are_in_flight_at_once():
    together = threading.Barrier(300, timeout=120)
    async with scripted(lambda request: str(together.wait())) as (model, _):
        replies = await asyncio.gather(*(model.complete(HELLO) for _ in range(300)))
    assert len({reply.message.text for reply in replies}) == 300


async def test_a_schema_refused_with_a_server_error_is_not_retried(waits):
    async with scripted(Raw(500, {"error": "invalid JSON schema in format"}), "fine") as (model, server):
        await model.complete(replace(HELLO, schema=SCHEMA))
    assert (waits, "response_format" in server.requests[1].body) == ([], False)
