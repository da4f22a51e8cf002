"""What the gateway lets through, and what it records."""

import asyncio
import io

import aiohttp
import pytest
from support.gateways import PROTOCOLS, bare_world, gateway_to
from support.model_answers import whole
from support.model_server import ModelServer, Raw, call, error, say

from benchwright.common.errors import Outage
from benchwright.evidence.events import Action
from benchwright.models.messages import ToolSpec
from benchwright.tasks.spec import Limits
from benchwright.world.gateway import server as gateway_server
from benchwright.world.gateway.exchange import LimitReached
from benchwright.world.gateway.vocabulary import Vocabulary
from benchwright.world.parts.network import Network
from benchwright.world.tools import Tool, ToolResult

PATHS = {"chat": "v1/chat/completions", "responses": "v1/responses", "anthropic": "v1/messages"}
HELLO = [{"role": "user", "content": "Hello"}]
TOOLS = {
    "chat": [{"type": "function", "function": {"name": "sh"}}, {"type": "web_search"}],
    "responses": [{"type": "function", "name": "sh"}, {"type": "web_search"}],
    "anthropic": [{"name": "sh", "input_schema": {}}, {"type": "web_search_20250305", "name": "web_search"}],
}
WORDS = Vocabulary(
    {"sh": ("run", "{cmd}"), "patch": ("write", "{input}")}, mcp_prefix="task_", script_tool="exec"
)


async def post(gateway, protocol, messages=HELLO, headers=None, **fields):
    body = {"model": "dearer", "input" if protocol == "responses" else "messages": messages, **fields}
    async with aiohttp.request("POST", f"{gateway.url}/{PATHS[protocol]}", json=body, headers=headers) as got:
        return got.status, await got.json()


def actions(world):
    return [event for event in world.events if isinstance(event, Action)]


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_settings_win_and_only_known_fields_pass(protocol, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-the-real-key")
    limit = "max_output_tokens" if protocol == "responses" else "max_tokens"
    fields = {"temperature": 1, "top_p": 0.5, limit: 64_000, "service_tier": "priority", "n": 9}
    headers = {"authorization": "Bearer theirs", "x-api-key": "theirs", "anthropic-beta": "new-thing"}
    with ModelServer(lambda seen: "Hi") as server:
        async with gateway_to(server, protocol, max_tokens=700, parameters={"temperature": 0}) as (
            gateway,
            _,
        ):
            await post(gateway, protocol, headers=headers, tools=TOOLS[protocol], **fields)
    [seen] = server.requests
    assert (seen.model, seen.tools, seen.body[limit]) == ("pinned", ["sh"], 700)
    assert (seen.body["temperature"], seen.body["top_p"]) == (0, 0.5)
    assert not {"service_tier", "n"} & seen.body.keys()
    assert "sk-the-real-key" in str(seen.headers) and "theirs" not in str(seen.headers)
    assert seen.headers["anthropic-beta"] == "new-thing"


@pytest.mark.parametrize("protocol", ["responses", "anthropic"])
async def test_a_provider_tool_that_the_task_allows_passes_and_its_use_is_recorded(protocol):
    answer, query = whole(protocol, say("Found.")), {"query": "tides"}
    if protocol == "responses":
        answer["output"].insert(0, {"type": "web_search_call", "id": "w", "action": query})
    else:
        answer["content"].insert(
            0, {"type": "server_tool_use", "id": "w", "name": "web_search", "input": query}
        )
    world = bare_world(parts={"network": Network(provider_tools="web_search")})
    with ModelServer(lambda seen: Raw(200, answer)) as server:
        async with gateway_to(server, protocol, world) as (gateway, _):
            await post(gateway, protocol, tools=TOOLS[protocol])
    assert server.requests[0].body["tools"] == TOOLS[protocol]
    assert [(a.tool, a.arguments, a.failed) for a in actions(world)] == [("web_search", query, False)]


async def test_a_task_without_a_shell_withholds_the_harness_s_shell():
    with ModelServer(lambda seen: call("sh", cmd="ls")) as server:
        async with gateway_to(server, "chat", bare_world(tools=()), WORDS) as (gateway, world):
            _, answer = await post(gateway, "chat", tools=TOOLS["chat"], tool_choice="required")
    assert not {"tools", "tool_choice"} & server.requests[0].body.keys()
    assert answer["choices"][0]["message"]["tool_calls"][0]["function"]["name"] == "unavailable_sh"
    assert [action.rejected for action in actions(world)] == [True]


async def test_requests_made_at_once_stay_within_the_turn_limit():
    with ModelServer(lambda seen: "Hi") as server:
        async with gateway_to(server, "chat", bare_world(limits=Limits(turns=3))) as (gateway, world):
            answers = await asyncio.gather(*(post(gateway, "chat") for _ in range(8)))
            assert isinstance(gateway.ended.result(), LimitReached)
    assert sorted(status for status, _ in answers) == [200] * 3 + [403] * 5
    assert len(server.requests) == world.turns == 3


async def test_a_server_that_refuses_the_harness_s_own_request_gets_a_plain_one():
    def respond(seen):
        return error(400, "unknown field") if "context_management" in seen.body else "Hi"

    with ModelServer(respond) as server:
        async with gateway_to(server, "anthropic") as (gateway, _):
            answers = [await post(gateway, "anthropic", context_management={}) for _ in range(2)]
    assert [answer["content"][0]["text"] for _, answer in answers] == ["Hi", "Hi"]
    assert len(server.requests) == 3


@pytest.mark.parametrize(("words", "ending"), [("prompt is too long", LimitReached), ("invalid", Outage)])
async def test_a_harness_cannot_be_refused_for_ever(words, ending):
    with ModelServer(lambda seen: error(400, words)) as server:
        async with gateway_to(server, "chat") as (gateway, _):
            statuses = [(await post(gateway, "anthropic"))[0] for _ in range(21)]
            assert isinstance(gateway.ended.result(), ending)
    assert (statuses, len(server.requests)) == ([400] * 19 + [403] * 2, 20)


def picture(part):
    return {"messages": [{"role": "user", "content": [part]}]}


@pytest.mark.parametrize(
    ("protocol", "fields", "words"),
    [
        ("chat", {"messages": []}, "no messages"),
        ("chat", {"messages": [{"content": "x"}]}, "'role' is missing"),
        ("chat", picture({"type": "image_url", "image_url": {"url": "https://a.example/x"}}), "inline"),
        ("anthropic", picture({"type": "document", "source": {"type": "url", "url": "x"}}), "inline"),
        ("responses", picture({"type": "input_file", "file_url": "https://a.example/x"}), "inline"),
        ("responses", {"previous_response_id": "resp_1"}, "stores no responses"),
    ],
)
async def test_bad_requests_are_explained_and_reach_no_provider(protocol, fields, words):
    with ModelServer(lambda seen: "Hi") as server:
        async with gateway_to(server, protocol) as (gateway, _):
            status, answer = await post(gateway, protocol, **fields)
            assert not gateway.ended.done()
    assert (status, server.requests) == (400, [])
    assert words in answer["error"]["message"]


async def test_size_and_address_are_checked(monkeypatch):
    monkeypatch.setattr(gateway_server, "LARGEST_REQUEST", 1000)
    with ModelServer(lambda seen: "Hi") as server:
        async with gateway_to(server, "chat") as (gateway, _):
            for root, data, status in [
                (gateway.url, b" " * 2000, 413),
                (gateway.url, b"[\xff", 400),
                (gateway.url.rpartition("/")[0], b"{}", 404),
            ]:
                async with aiohttp.request("POST", f"{root}/{PATHS['chat']}", data=io.BytesIO(data)) as got:
                    assert got.status == status
    assert server.requests == []


async def test_a_task_tool_is_recorded_once_whether_or_not_the_harness_ran_it():
    async def find(arguments):
        return ToolResult("found")

    world = bare_world()
    world.add_tool(Tool(ToolSpec("find", "", {}), "call", find))
    with ModelServer(
        lambda seen: "Hi" if seen.turn else call("task_find", q=1) + call("task_find", q=2)
    ) as server:
        async with gateway_to(server, "chat", world, WORDS) as (gateway, _):
            said = (await post(gateway, "chat"))[1]["choices"][0]["message"]
            await world.call("find", {"q": 1})
            ids = [each["id"] for each in said["tool_calls"]]
            results = [{"role": "tool", "tool_call_id": each, "content": "seen"} for each in ids]
            await post(gateway, "chat", [*HELLO, said, *results])
    assert [(a.tool, a.arguments, a.call_id, a.rejected) for a in actions(world)] == [
        ("find", {"q": 1}, ids[0], False),
        ("find", {"q": 2}, ids[1], True),
    ]


@pytest.mark.parametrize(
    ("tool", "text", "meanings"),
    [
        ("sh", "sed -n '1,200p' ~/s/pdf/SKILL.md", [("read", "~/s/pdf/SKILL.md")]),
        ("sh", "cat pdf/SKILL.md; rm x", [("run", ...), ("read", "pdf/SKILL.md")]),
        ("sh", "echo pdf/SKILL.md", [("run", ...)]),
        ("sh", "cat mypdf/SKILL.md", [("run", ...)]),
        ("patch", "*** Add File: a\n+x\n*** Delete File: b c\n", [("write", "a"), ("write", "b c")]),
        ("exec", r"""tools.sh({cmd: 'echo \'tools.x\'\n', wait: 1})""", [("run", "echo 'tools.x'\n")]),
        ("exec", "tools.sh({cmd: `ls`}); tools.sh({cmd: `rm ${x}`})", [("run", ...), ("run", "ls")]),
        ("exec", "tools.sh({cmd: 'r' + 'm'})", [("run", ...)]),
        ("exec", "tools['sh']({cmd: 'rm'})", [("run", ...)]),
        ("exec", "tools.task_find({})", [("call", "")]),
    ],
)
def test_what_a_call_means(tool, text, meanings):
    expected = [(kind, text if target is ... else target) for kind, target in meanings]
    assert WORDS.meanings(tool, {"cmd": text, "input": text}, ["pdf"]) == expected
