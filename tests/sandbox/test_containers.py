"""What containers do beyond the conformance test."""

import asyncio
import os
import shutil

import pytest
from support.commands import cli, exported, write_task
from support.containers import small_image
from support.sandboxes import LONG, starter

from benchwright.common.errors import BenchwrightError, Outage
from benchwright.common.files import Files
from benchwright.evidence.blobs import Blobs
from benchwright.sandbox.backends.bubblewrap import Bubblewrap
from benchwright.sandbox.choose import choose_backend
from benchwright.sandbox.containers.engine import Engine
from benchwright.sandbox.containers.images import qualified
from benchwright.tasks.spec import Environment, Limits


@pytest.fixture
async def start():
    async with starter("podman") as start:
        yield start


async def test_without_an_image_it_is_as_closed_as_bubblewrap(start, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "secret").touch()
    tmp_path.chmod(0o755)
    box = await start(
        files={"/grading": Files.of({"a": "1"})},
        mounts={"/opt/tool": tmp_path},
        hidden=[tmp_path / "run"],
        limits=Limits(disk_mb=1, memory_mb=64),
        environment=Environment(setup="mkdir bin; echo 'echo set up' >bin/made; chmod +x bin/made"),
    )
    look = "id -u; ls /sys/class/net /opt/tool/run; grep CapEff /proc/self/status; made"
    said = (await box.shell(look, LONG)).text.split()
    assert said == ["1000", "/opt/tool/run:", "/sys/class/net:", "lo", "CapEff:", "0" * 16, "set", "up"]
    refused = [">/grading/a", ">/usr/a", ">/opt/tool/a", "ls /proc/1/fd", "head -c 2M /dev/zero >big"]
    for command in (*refused, "python3 -c 'b\"x\" * (200 << 20)'"):
        assert (await box.execute(command, LONG)).status, command
    await box.execute("kill -9 -1 1", LONG)
    assert (await box.shell("echo alive", LONG)).text == "alive\n"


async def test_an_image_is_built_once_and_only_changes_are_stored(start, tmp_path, monkeypatch):
    dockerfile = f'FROM {small_image()}\nCOPY old /app/\nENV FROM=image\nENTRYPOINT ["env", "sh", "/app/old"]'
    context = Files.of({"Dockerfile": dockerfile, "old": "echo entered >/tmp/entry"})
    environment = Environment(dockerfile="Dockerfile", workdir="/app").with_context(context)
    await start(environment=environment)
    asked, ask = [], Engine.ask
    monkeypatch.setattr(Engine, "ask", lambda *words, **more: asked.append(words[1]) or ask(*words, **more))
    await asyncio.sleep(2)  # change times count in seconds
    async with starter("podman") as start_again:
        box = await start_again(environment=environment)
        command = "until [ -s /tmp/entry ]; do :; done; echo $FROM $HOME $PWD $(id -u) $(cat /tmp/entry) >new"
        await box.shell(command, LONG)
        frozen = await box.freeze(Blobs(tmp_path))
    assert "build" not in asked and "image" in asked
    assert {path: entry.read() for path, entry in frozen.items()} == {"new": b"image /root /app 0 entered\n"}
    with pytest.raises(Outage, match="no user 'nobody-here'"):
        await start(environment=Environment(image=small_image(), user="nobody-here"))


async def test_large_streams_cross_a_relayed_socket_intact(start):
    box, data = await start(), os.urandom(3 << 20)

    async def echo(reader, writer):
        writer.write(data)
        writer.close()

    async with await asyncio.start_server(echo, sock=await box.listen(4000)):
        await box.shell("cat </dev/tcp/127.0.0.1/4000 >got", LONG)
    assert await box.read("got", 1 << 30) == data


def test_a_task_with_a_dockerfile_gets_a_container_unasked(tmp_path):
    files = {
        "image/Dockerfile": f"FROM {small_image()}\nENV MARK=built\n",
        "solution/solve.sh": "cp given copy; echo $MARK",
    }
    criteria = [
        {"id": "said", "reply": {"contains": "built"}},
        {"id": "copied", "script": {"run": "grep -q 1 copy && [ $MARK = built ]"}},
    ]
    environment = {"dockerfile": "image/Dockerfile"}
    write_task(tmp_path / "a", files, environment=environment, criteria=criteria, files={"given": "1"})
    cli("run", tmp_path / "a", "-a", "oracle", "--out", tmp_path / "run", status=0)
    assert exported(tmp_path / "run")[0]["score"] == 1


@pytest.mark.parametrize(
    ("environment", "said"),
    [
        ({"dockerfile": "Dockerfile"}, "would see the task's grading"),
        ({"dockerfile": "image/Dockerfile"}, "there is no file image/Dockerfile"),
        ({"dockerfile": "image/Dockerfile", "image": "a"}, "either an image or a dockerfile"),
        ({"user": "root"}, "user needs an image"),
    ],
)
def test_faults_in_an_environment(tmp_path, environment, said):
    assert said in cli("check", write_task(tmp_path, environment=environment), status=2).err


async def test_where_bubblewrap_cannot_run_an_engine_takes_over(monkeypatch):
    async def refuse(self, environment):
        raise BenchwrightError("The bubblewrap sandbox needs Linux.")

    monkeypatch.setattr(Bubblewrap, "prepare", refuse)
    monkeypatch.setenv("BENCHWRIGHT_IMAGE", small_image())
    notes = []
    backend = choose_backend(None, notes.append)
    await backend.prepare(Environment())
    await backend.close()
    assert backend.name == "podman"
    assert notes == ["Using podman, since bubblewrap cannot run. The bubblewrap sandbox needs Linux."]
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(BenchwrightError, match=r"(?s)needs Linux.*podman is not installed.*docker is not"):
        await choose_backend(None).prepare(Environment())


def test_short_image_names_mean_what_they_do_to_docker():
    names = ["ubuntu:24.04", "some/image", "localhost/a", "registry.example:5000/a"]
    assert list(map(qualified, names)) == [
        "docker.io/library/ubuntu:24.04",
        "docker.io/some/image",
        *names[2:],
    ]
