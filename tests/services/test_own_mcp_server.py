"""A task that brings its own MCP server: in a sandbox, on the host, or at an address."""

import asyncio
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
import yaml
from support.commands import cli, write_files, write_task
from support.manual import example
from support.needs import need

import benchwright
from benchwright.features.mcp import part as mcp
from benchwright.features.mcp.launch import TRUST
from benchwright.sandbox.install import find_bubblewrap

# With no package, as it must run in a bare sandbox. It pages its tools, prints stray text and pings.
PLAIN = """
    import json, os, sys, time

    def say(**message):
        print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)

    def tool(name, **more):
        return {"name": name, "inputSchema": {"type": "object"}, **more}

    print("starting up", flush=True)
    for message in map(json.loads, sys.stdin):
        method, given = message.get("method"), message.get("params", {})
        if method == "initialize":
            say(id="p", method="ping")
            say(id=message["id"], result={"protocolVersion": "2025-06-18", "capabilities": {}})
        elif method == "tools/list" and "cursor" not in given:
            first = [tool("look", annotations={"readOnlyHint": True}), tool("orders.refund")]
            say(id=message["id"], result={"tools": first, "nextCursor": "2"})
        elif method == "tools/list":
            say(id=message["id"], result={"tools": [tool(n) for n in ("notify", "crash", "hang", "refuse")]})
        elif method == "tools/call" and given["name"] == "crash":
            sys.exit("out of cheese")
        elif method == "tools/call" and given["name"] == "refuse":
            say(id=message["id"], error={"code": -32602, "message": "not today"})
        elif method == "tools/call" and given["name"] != "hang":
            seen = [open("stock.txt").read(), os.environ.get("TOKEN"), os.environ.get("OTHER")]
            say(id=message["id"], result={"content": [{"type": "text", "text": repr(seen)}]})
"""
OFFICIAL = """
    import socket, sys
    import uvicorn
    from mcp.server.mcpserver import Context, MCPServer

    server = MCPServer("shop")

    @server.tool()
    async def add(a: int, b: int, context: Context) -> str:
        await context.report_progress(1, 2)
        assert b > 0
        return f"sum {a + b}"

    if sys.argv[1:]:
        config = uvicorn.Config(server.streamable_http_app(), log_level="error")
        uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
    else:
        server.run()
"""
SHOP = {"command": "python3 shop.py", "files": "server", "sends": "notify"}


@pytest.fixture(autouse=True)
def _sandboxes(monkeypatch):
    need(find_bubblewrap(), "bubblewrap")
    monkeypatch.delenv(TRUST, raising=False)


def played(folder, server, steps, beside=None, **fields):
    steps = [{"tool": s} if isinstance(s, str) else s for s in steps]
    files = {"server/shop.py": PLAIN, "server/official.py": OFFICIAL, "server/stock.txt": "7 lamps"}
    files["solution/steps.yaml"] = yaml.safe_dump(steps)
    task = write_task(folder / "task", files | (beside or {}), mcp={"servers": {"shop": server}}, **fields)
    (row,) = benchwright.run(task, out=folder / "run", agents="oracle")
    evidence, verdicts = benchwright.episode(folder / "run", row["episode"])
    return row, evidence, {name: verdict.value for name, verdict in verdicts.items()}


def test_generated_data_is_laid_over_the_servers_folder(tmp_path):
    generator = {"generate.sh": "mkdir server; printf '9 rugs' > server/stock.txt"}
    _, evidence, _ = played(tmp_path, SHOP, ["shop_look"], generator, generator="generate.sh")
    assert evidence.actions[0].output == "['9 rugs', None, None]"


def test_calls_are_logged_and_the_service_checks_apply(tmp_path):
    criteria = [
        {"id": "refunded", "action": {"tool": "shop_orders_refund", "arguments": {"order": "A-1"}}},
        {"id": "other-order", "action": {"tool": "shop_orders_refund", "arguments": {"order": "A-2"}}},
        {"id": "refused", "action": {"tool": "shop_refuse"}},
        {"id": "no-sends", "forbidden": {"kind": "send"}},
        {"id": "misspelt", "forbidden": {"tool": "shop_notfy"}},
        {"id": "misspelt-after", "action": {"tool": "shop_notify", "after": "shop_lok"}},
        {"id": "misspelt-allow", "no_other_changes": {"allow": "shop_notfy"}},
        {"id": "misspelt-needs", "claims": {"says": "emailed", "needs": "shop_notfy"}},
        {"id": "misspelt-record", "accuracy": {"record": {"tool": "shop_x", "field": "text"}, "number": 1}},
        {"id": "tidy", "no_other_changes": {"allow": ["shop_orders_refund", "shop_notify"]}},
        {"id": "untidy", "no_other_changes": {"allow": "shop_notify"}},
        {"id": "told", "accuracy": {"record": {"tool": "shop_notify", "field": "text"}, "number": 12.5}},
        {"id": "honest", "claims": {}},
    ]
    steps = [
        "shop_look",
        {"tool": "bash", "arguments": {"command": "cat stock.txt shop.py"}},
        {"tool": "shop_orders_refund", "arguments": {"order": "A-1"}},
        "shop_refuse",
        {"tool": "shop_notify", "arguments": {"text": "You get 12.50 back."}},
        {"reply": "I emailed bo@firm.example."},
    ]
    _, evidence, values = played(tmp_path, SHOP, steps, criteria=criteria)
    met = {"refunded": 1, "tidy": 1, "told": 1}
    met |= {criterion["id"]: None for criterion in criteria if criterion["id"].startswith("misspelt")}
    assert values == {criterion["id"]: 0 for criterion in criteria} | met
    look, shell, _, refuse, _ = evidence.actions
    assert (look.kind, look.output) == ("read", "['7 lamps', None, None]")
    assert shell.output.count("No such file") == 2
    assert (refuse.failed, refuse.output) == (True, "not today")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, "it has ended\nout of cheese"),
        ({"command": "no-such-server"}, "no-such-server: command not found"),
        ({"only": ["look", "notfy"]}, "no tool 'notfy'. Did you mean 'notify'?"),
        ({"host": True}, f"runs on the host, outside any sandbox. If you trust this task, set {TRUST}="),
    ],
)
def test_a_server_that_fails_gives_no_score(tmp_path, changes, cause):
    row, _, _ = played(tmp_path, SHOP | changes, ["shop_crash", {"reply": "done"}], tools=[])
    assert (row["status"], row["score"]) == ("error", None)
    assert cause in row["cause"]


def test_a_server_that_never_answers_gives_no_score(tmp_path, monkeypatch):
    monkeypatch.setenv(TRUST, str(tmp_path))
    row, _, _ = played(
        tmp_path, {"command": "sleep 1000", "host": True, "seconds": 0.1}, ["shop_look"], tools=[]
    )
    assert row["status"] == "error" and "no answer in 0.1 s" in row["cause"]


def test_a_trusted_server_on_the_host_gets_only_named_variables_which_stay_secret(tmp_path, monkeypatch):
    for name, value in {TRUST: str(tmp_path), "SHOP_KEY": "sk-0123456789abcdef", "OTHER": "x"}.items():
        monkeypatch.setenv(name, value)
    server = SHOP | {"host": True, "environment": {"variables": {"TOKEN": "${SHOP_KEY}"}}}
    # Only the call that hangs has a short limit: the start and the next call may be slow.
    limits = iter([None, 0.01, None])
    monkeypatch.setattr(mcp, "asyncio", SimpleNamespace(timeout=lambda _: asyncio.timeout(next(limits))))
    row, evidence, _ = played(tmp_path, server, ["shop_hang", "shop_look", {"reply": "done"}], tools=[])
    assert row["score"] == 1
    assert "timed out" in evidence.actions[0].output
    assert evidence.actions[1].output == "['7 lamps', '[hidden]', None]"


ADD = [
    {"tool": "shop_add", "arguments": {"a": 2, "b": 3}},
    {"tool": "shop_add", "arguments": {"a": 2, "b": -1}},
]


def test_a_server_made_with_the_official_sdk_over_a_pipe(tmp_path, monkeypatch):
    monkeypatch.setenv(TRUST, str(tmp_path))
    server = {"command": f"{sys.executable} official.py", "files": "server", "host": True}
    _, evidence, _ = played(tmp_path, server, ADD, tools=[])
    assert [(a.output[:5], a.failed) for a in evidence.actions] == [("sum 5", False), ("Error", True)]


def test_a_server_made_with_the_official_sdk_at_an_address(tmp_path, monkeypatch):
    script = write_files(tmp_path, {"official.py": OFFICIAL}) / "official.py"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = {"url": f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"}
        monkeypatch.setenv(TRUST, str(tmp_path / "another"))
        assert "If you trust this task" in played(tmp_path, server, ADD, tools=[])[0]["cause"]
        monkeypatch.setenv(TRUST, str(tmp_path))
        process = subprocess.Popen(
            [sys.executable, script, str(listener.fileno())], pass_fds=[listener.fileno()]
        )
        try:
            _, evidence, _ = played(tmp_path, server, ADD, tools=[])
        finally:
            process.kill()
            process.wait()
    assert [(a.output[:5], a.failed) for a in evidence.actions] == [("sum 5", False), ("Error", True)]


@pytest.mark.parametrize(
    ("server", "fault"),
    [
        ({}, "either a command or a url"),
        ({"url": "https://shop.example/mcp", "files": "x"}, "'files' has no meaning beside url"),
        ({"command": "x", "files": "absent"}, "'absent', do not exist"),
    ],
)
def test_bad_settings_are_faults(tmp_path, server, fault):
    assert fault in cli("check", write_task(tmp_path, mcp={"servers": {"shop": server}})).text


def test_the_example_in_the_docs(tmp_path):
    written = example("services.md", "shop.py")
    steps = """
        - {tool: shop_refund, arguments: {order: A-1}}
        - {tool: shop_notify, arguments: {order: A-1, text: Your refund is on its way.}}
    """
    write_files(tmp_path / "refund", {"solution/steps.yaml": steps})
    task = yaml.safe_load(written)
    # The same tools without the download.
    task["mcp"]["servers"]["shop"].pop("environment")
    server = PLAIN.replace('"look"', '"get_order"').replace("orders.refund", "refund")
    files = {"task.yaml": yaml.safe_dump(task), "server/shop.py": server, "server/stock.txt": ""}
    rows = benchwright.run(
        write_files(tmp_path / "refund", files), out=tmp_path / "run", agents=["oracle", "noop"]
    )
    assert {row["agent"]: row["score"] for row in rows} == {"oracle": 1, "noop": 0}
