"""The embedded model's whole life, with the real Ollama and a toy model from a stand-in Hub."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import aiohttp
import pytest
from support.needs import need
from support.tiny_hub import CONTEXT, TinyHub

from benchwright.common.errors import BenchwrightError
from benchwright.common.machine import cache_dir
from benchwright.models.local import source, weights
from benchwright.models.local.server import LocalServer
from benchwright.models.messages import ContextFull, Message, Request
from benchwright.models.pool import ModelPool
from benchwright.models.settings import Settings

SERVE = """
import asyncio
from benchwright.models.local.server import LocalServer

async def main():
    server = LocalServer("tiny/model")
    print(await server.start(), flush=True)
    await asyncio.sleep(600)

asyncio.run(main())
"""


@pytest.fixture
def hub(tmp_path, monkeypatch):
    need(find_spec("rattler") and find_spec("huggingface_hub"), "the local extra")
    (tmp_path / "conda").symlink_to(cache_dir("conda"))
    with TinyHub() as hub:
        monkeypatch.setenv("BENCHWRIGHT_CACHE", str(tmp_path))
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        monkeypatch.delenv("HF_TOKEN", raising=False)
        yield hub
        hub.flowing.set()
        hub.shutdown()


@asynccontextmanager
async def serving(progress=None):
    server = LocalServer("tiny/model", progress)
    try:
        yield (await server.start())[0]
    finally:
        await server.stop()


async def chat(url, **fields):
    body = {"model": "embedded", "messages": [{"role": "user", "content": "hi"}], "max_tokens": 3, **fields}
    async with (
        aiohttp.ClientSession() as session,
        session.post(f"{url}/chat/completions", json=body) as reply,
    ):
        return await reply.json()


async def answer(url):
    return (await chat(url))["choices"][0]["message"]["content"]


def helpers(cache):
    """Command lines of the live processes, other than benchwright itself, that use this cache."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (process / "cmdline").read_text()
            if f"{cache}/local" in command + (process / "environ").read_text(errors="replace"):
                found.append(command.replace("\0", " "))
    return found


async def until(condition):
    async with asyncio.timeout(300):
        while not condition():
            await asyncio.sleep(0.05)


def kept(cache):
    return sorted(
        path.name for path in (cache / "local").rglob("*") if path.is_file() and path.stat().st_size
    )


@pytest.mark.parametrize("name", ["gpt2", "a/b/c", "../x", "a/..", "a--b/c", "a/b c", "-a/b", "a/b\n"])
def test_a_malformed_id_is_refused(name):
    with pytest.raises(BenchwrightError, match="Write local/OWNER/NAME"):
        LocalServer(name)


def test_the_constructor_touches_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("BENCHWRIGHT_CACHE", str(tmp_path))
    assert LocalServer(None, None).context_tokens == 8192
    assert not list(tmp_path.iterdir())


def test_a_disk_too_small_is_found_before_the_download(tmp_path):
    with pytest.raises(BenchwrightError, match="BENCHWRIGHT_CACHE"):
        source.require_space(tmp_path, 10**18)


async def test_two_at_once_share_one_download_and_leave_one_copy(hub, tmp_path):
    lines = []

    async def use():
        async with serving(lines.append) as url:
            assert url.startswith("http://127.0.0.1:")
            return await answer(url)

    assert await asyncio.gather(use(), use()) == ["aaa", "aaa"]
    assert hub.fetched.count("model.safetensors") == 1
    assert "pytorch_model.bin" not in hub.fetched
    assert "Downloading tiny/model" in lines
    assert kept(tmp_path) == ["model.gguf", "model.json"]
    await until(lambda: not helpers(tmp_path))

    hub.fetched.clear()
    assert await use() == "aaa"
    assert not hub.fetched

    next(tmp_path.glob("local/models/*/model.gguf")).write_bytes(b"cut")
    with pytest.raises(BenchwrightError, match="damaged"):
        await use()
    assert await use() == "aaa"


async def test_kill_9_while_downloading_or_serving_leaves_nothing_running(hub, tmp_path):
    hub.flowing.clear()
    with subprocess.Popen([sys.executable, "-c", SERVE]) as command:
        try:
            await until(lambda: "model.safetensors" in hub.fetched)
            assert helpers(tmp_path)
        finally:
            command.kill()
    await until(lambda: not helpers(tmp_path))

    hub.flowing.set()
    with subprocess.Popen([sys.executable, "-c", SERVE], stdout=subprocess.PIPE) as command:
        try:
            assert b"/v1" in await asyncio.to_thread(command.stdout.readline)
            assert any(" runner " in line for line in helpers(tmp_path))
        finally:
            command.kill()
    await until(lambda: not helpers(tmp_path))

    async with serving() as url:
        assert await answer(url) == "aaa"
    assert kept(tmp_path) == ["model.gguf", "model.json"]


async def test_an_interrupted_import_keeps_the_download(hub, monkeypatch):
    def interrupt(*_):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
        patch.setattr(weights, "_keep", interrupt)
        await LocalServer("tiny/model").start()
    async with serving() as url:
        assert await answer(url) == "aaa"
    assert hub.fetched.count("model.safetensors") == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.safetensors", None, "no config.json with model"),
        ("tokenizer_config.json", b"{}", "not a chat model"),
        ("tokenizer_config.json", b'{"chat_template": "[INST]"}', "none of ChatML"),
        ("config.json", b"{", "config.json is not JSON"),
    ],
)
async def test_an_unsuitable_model_is_refused_before_its_weights_arrive(hub, name, content, cause):
    hub.files = {key: value for key, value in {**hub.files, name: content}.items() if value}
    with pytest.raises(BenchwrightError, match=f"Cannot serve tiny/model: .*{cause}"):
        await LocalServer("tiny/model").start()
    assert "model.safetensors" not in hub.fetched


async def test_an_unknown_model_or_architecture_is_named(hub, tmp_path):
    with pytest.raises(BenchwrightError, match="tiny/other: the Hub does not offer it"):
        await LocalServer("tiny/other").start()
    hub.files["config.json"] = b'{"architectures": ["Novel"]}'
    with pytest.raises(BenchwrightError, match=r"cannot import it: .*architecture"):
        await LocalServer("tiny/model").start()
    assert not kept(tmp_path)


@pytest.mark.parametrize("protocol", ["chat", "responses", "anthropic"])
async def test_nothing_is_truncated_silently(hub, protocol):
    long, short = Message("user", "x" * CONTEXT), Message("user", "hi")
    overflowing = [
        Request([long]),
        Request([long, Message("assistant", "ok"), short]),
        Request([Message("user", "x" * (CONTEXT - 30))]),  # fits, but not with its answer
    ]
    table = {"model": "local/tiny/model", "protocol": protocol, "max_tokens": 20}
    async with ModelPool(Settings.model_validate({"models": {"tiny": table}})) as pool:
        model = pool.get("tiny")
        await model.prepare()
        assert model.context_tokens == CONTEXT
        for request in overflowing:
            with pytest.raises(ContextFull):
                await model.complete(request)
        assert (await model.complete(Request([short]))).message.text == "a" * 20


async def test_the_prompt_shows_tools_as_json_and_keeps_calls_and_results(hub):
    schema = {"type": "object", "required": ["a"], "properties": {"a": {"type": "string"}}}
    call = {"id": "1", "type": "function", "function": {"name": "f", "arguments": '{"a": "b"}'}}
    tools = [{"type": "function", "function": {"name": "f", "description": "d", "parameters": schema}}]
    messages = [
        {"role": "user", "content": "hi"},
        {"role": "assistant", "content": "", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "out"},
    ]
    hub.files["config.json"] = json.dumps(
        {**json.loads(hub.files["config.json"]), "max_position_embeddings": 1024}
    ).encode()
    async with serving() as url:
        reply = await chat(url, messages=messages, tools=tools, _debug_render_only=True)
    prompt = reply["_debug_info"]["rendered_template"]
    assert json.loads(prompt.partition("<tools>")[2].partition("</tools>")[0]) == tools[0]["function"]
    assert '<tool_call>{"name": "f", "arguments": {"a":"b"}}</tool_call><|im_end|>' in prompt
    assert "returned:\nout\n" in prompt
    assert prompt.endswith("<|im_start|>assistant\n")
