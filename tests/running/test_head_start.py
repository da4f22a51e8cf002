"""A sandbox starts while the model thinks, and counts for nothing until a tool needs it."""

import asyncio
import threading

import pytest
from support.commands import write_task
from support.model_server import ModelServer, call, say

import benchwright
from benchwright.common.errors import Outage
from benchwright.common.files import Files
from benchwright.sandbox.backends.bubblewrap import Bubblewrap
from benchwright.sandbox.protocol import SandboxSpec
from benchwright.world.head_start import HeadStart


class Box:
    def __init__(self, spec):
        self.spec, self.closed = spec, False

    async def close(self):
        self.closed = True


@pytest.fixture
async def early():
    """A head start whose first sandbox has been asked for, and is made once `go` is set."""
    boxes, asked, go = [], asyncio.Event(), asyncio.Event()

    async def start(spec):
        asked.set()
        await go.wait()
        boxes.append(Box(spec))
        return boxes[-1]

    head_start = HeadStart(start)
    head_start.begin(SandboxSpec)
    await asked.wait()
    return head_start, boxes, go


async def test_the_early_sandbox_is_the_one_taken(early):
    head_start, boxes, go = early
    go.set()
    assert [await head_start.take(SandboxSpec())] == boxes
    await head_start.discard()
    assert not boxes[0].closed


async def test_one_that_lacks_files_given_since_is_closed_and_replaced(early):
    head_start, boxes, go = early
    go.set()
    await asyncio.sleep(0)
    wanted = SandboxSpec(Files.of({"late": "1"}))
    assert (await head_start.take(wanted)).spec == wanted
    assert [box.closed for box in boxes] == [True, False]


async def test_one_whose_taker_is_cancelled_is_closed(early):
    head_start, boxes, go = early
    taking = asyncio.create_task(head_start.take(SandboxSpec()))
    await asyncio.sleep(0)
    go.set()
    taking.cancel()
    await asyncio.wait([taking])
    await head_start.discard()
    assert [box.closed for box in boxes] == [True]


@pytest.mark.parametrize(("answer", "status"), [(say("ok"), "scored"), (call("bash", command=":"), "error")])
def test_a_failed_start_matters_only_to_an_agent_that_uses_it(tmp_path, monkeypatch, answer, status):
    tried = threading.Event()

    async def fail(self, spec):
        tried.set()
        raise Outage("no room")

    monkeypatch.setattr(Bubblewrap, "start", fail)
    write_task(tmp_path / "t", criteria=[{"id": "said", "reply": {"contains": "ok"}}])
    with ModelServer(lambda request: tried.wait(60) and answer) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        benchwright.run(tmp_path / "t", models=["openai/m"], out=tmp_path / "run")
    assert tried.is_set() and [row["status"] for row in benchwright.results(tmp_path / "run")] == [status]
