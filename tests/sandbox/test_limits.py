"""A runaway ends only its own processes, and nothing outlives benchwright."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.sandboxes import LONG, nap, running, starter, until

from benchwright.sandbox.backends import none
from benchwright.sandbox.cgroups import cgroup_parents
from benchwright.tasks.spec import Limits


@pytest.fixture(params=["cgroups where there are any", "off"])
async def start(request, monkeypatch):
    monkeypatch.setenv("BENCHWRIGHT_CGROUPS", request.param)
    async with starter("bubblewrap") as start:
        yield start


@pytest.mark.parametrize("way", ["shell", "execute"])
async def test_memory(start, way):
    box, neighbour = await start(limits=Limits(memory_mb=64)), await start()
    hog = "python3 -c 'import time; kept = b\"x\" * (200 << 20); time.sleep({})'"
    assert (await getattr(box, way)(hog.format(1000), LONG)).status == 137
    assert (await box.shell("echo alive", LONG)).text == "alive\n"
    assert (await neighbour.shell(hog.format(0.2), LONG)).status == 0


@pytest.mark.parametrize("way", ["shell", "execute"])
async def test_processes(start, way):
    box, sleep = await start(limits=Limits(processes=20)), nap()
    forker = f"import subprocess as s\nfor job in [s.Popen({sleep.split()}) for _ in range(60)]: job.wait()"
    await box.write("fork.py", forker.encode())
    output = await getattr(box, way)("python3 fork.py", LONG)
    assert output.status and not output.timed_out
    await until(lambda: running(sleep) < 20)
    assert (await box.shell("echo alive", LONG)).text == "alive\n"


async def test_disk(start):
    box = await start(limits=Limits(disk_mb=2))
    for folder in ("/workspace", "/tmp", "~", "/dev/shm"):
        assert "No space left" in (await box.shell(f"head -c 3M /dev/zero >{folder}/full", LONG)).text
    with pytest.raises(OSError, match="No space"):
        await box.write("more", b"x" * 10_000)
    assert (await box.shell("rm full; echo ok >small; cat small", LONG)).text == "ok\n"


async def test_files_that_fill_the_memory_can_still_be_removed(start):
    box = await start(limits=Limits(memory_mb=32, disk_mb=64))
    fill = "head -c 101M /dev/zero"
    assert (await box.shell(f"{fill} >full; exit", LONG)).status
    # The kernel may kill the shell first, and its command would then fill the room made for the next.
    await until(lambda: not running(fill))
    assert (await box.shell("rm full && echo removed", LONG)).text.endswith("removed\n")


async def test_without_proc_the_unisolated_back_end_kills_process_groups(monkeypatch):
    monkeypatch.setattr(none, "_HAS_PROC", False)
    async with starter("none") as start:
        box, sleep = await start(), nap()
        for run in (box.shell, box.execute):
            assert (await run(f"{sleep}; {sleep}", 0.3)).timed_out
            await until(lambda: not running(sleep))
        await box.shell(f"{sleep} &", LONG)
        await box.close()
        await until(lambda: not running(sleep))


HOLDER = """
import asyncio, sys
from benchwright.sandbox.choose import choose_backend
from benchwright.sandbox.protocol import Files, SandboxSpec

async def main(name, sleep):
    box = await choose_backend(name).start(SandboxSpec(files={"/grading": Files.of({"a": "b"})}))
    await box.execute(f"setsid {sleep} &", 1000)
    await box.shell(f"setsid {sleep} & {sleep}", 1000)

asyncio.run(main(*sys.argv[1:]))
"""


def cgroups_of(scratch):
    return [path for parent in cgroup_parents().values() for path in Path(parent).glob(f"{scratch.name}*")]


async def hold(name, folder, sleep):
    variables = os.environ | {"BENCHWRIGHT_CACHE": str(folder), "TMPDIR": str(folder)}
    holder = subprocess.Popen([sys.executable, "-c", HOLDER, name, sleep], env=variables)
    await until(lambda: running(sleep) == 3 or holder.poll() is not None)
    (lock,) = folder.glob("*/benchwright-*/lock")
    return holder, lock.parent


@pytest.mark.parametrize("name", ["bubblewrap", "none"])
async def test_nothing_outlives_kill_9(name, tmp_path):
    sleep = nap()
    holder, scratch = await hold(name, tmp_path, sleep)
    holder.kill()
    holder.wait()
    await until(lambda: not running(sleep) and not scratch.exists())
    assert not cgroups_of(scratch)
    assert str(tmp_path) not in Path("/proc/self/mounts").read_text()


async def test_the_next_run_tidies_up_after_a_killed_launcher(tmp_path, monkeypatch):
    sleep = nap()
    holder, scratch = await hold("bubblewrap", tmp_path, sleep)
    (launcher,) = Path(f"/proc/{holder.pid}/task/{holder.pid}/children").read_text().split()
    os.kill(int(launcher), signal.SIGKILL)
    holder.kill()
    holder.wait()
    await until(lambda: not running(sleep))
    monkeypatch.setenv("BENCHWRIGHT_CACHE", str(tmp_path))
    async with starter("bubblewrap") as start:
        await start()
    assert not scratch.exists() and not cgroups_of(scratch)


async def test_a_start_that_is_given_up_leaves_no_process():
    mark = nap().replace(" ", "-")

    def marked():
        return subprocess.run(
            ["grep", "-lsa", f"{mark[:-1]}[{mark[-1]}]", *Path("/proc").glob("[0-9]*/cmdline")],
            capture_output=True,
        ).stdout

    async with starter("bubblewrap") as start:
        await start()
        for _ in range(10):
            starting = asyncio.create_task(start(variables={"MARK": mark}))
            await asyncio.sleep(0)
            starting.cancel()
            await asyncio.gather(starting, return_exceptions=True)
        await start()
    await until(lambda: not marked())


@pytest.mark.parametrize("name", ["bubblewrap", "bubblewrap uncloned"])
async def test_no_process_inside_holds_a_file_of_the_host_s_cgroups(name):
    async with starter(name) as start:
        look = "while ls -l /proc/2/fd 2>&1 | grep -q benchwright-; do :; done; ls -l /proc/[0-9]*/fd"
        held = (await (await start()).shell(look, LONG)).text
        assert "/proc/1/fd" in held and "benchwright-" not in held
