"""What a bubblewrap sandbox cannot see or touch, and what must still run in it."""

import os
import socket
import sys
from pathlib import Path

import pytest
from support.needs import need
from support.sandboxes import LONG, starter

from benchwright.common.errors import BenchwrightError
from benchwright.common.files import Files
from benchwright.common.machine import cache_dir
from benchwright.evidence.blobs import Blobs
from benchwright.sandbox import remedies, system
from benchwright.sandbox.backends import bubblewrap
from benchwright.sandbox.choose import choose_backend
from benchwright.sandbox.programs import how_to_get, missing_programs
from benchwright.tasks.spec import Environment, Limits


@pytest.fixture(params=["bubblewrap", "bubblewrap uncloned"])
async def start(request):
    async with starter(request.param) as start:
        yield start


@pytest.fixture(params=["shell", "execute"])
def way(request):
    return request.param


async def test_an_ordinary_user_with_no_rights(start, way):
    run = getattr(await start(), way)
    status = (await run("cat /proc/self/status", LONG)).text
    assert "Uid:\t1000\t1000" in status and "NoNewPrivs:\t1" in status
    assert all(f"Cap{kind}:\t{0:016}" in status for kind in ("Inh", "Prm", "Eff", "Amb"))
    assert (await run("unshare -U true", LONG)).status
    assert (await run("ls /proc/self/fd", LONG)).text.split() == ["0", "1", "2", "3"]
    assert len((await run("echo /proc/[0-9]*", LONG)).text.split()) <= 3


async def test_only_its_own_folders_are_writable(start, way, tmp_path):
    folders = "/ /usr /etc /dev /home /proc/self/comm /proc/sys/kernel/core_pattern /grading /m"
    own = ["/workspace", "/tmp", "/var/tmp", "/home/agent", "/dev/shm"]
    for given in ({}, {"files": {"/grading": Files.of({"a": ""})}, "mounts": {"/m": tmp_path}}):
        run = getattr(await start(**given), way)
        output = await run(f"for p in {folders} {' '.join(own)}; do test -w $p && echo $p; done", LONG)
        assert output.text.split() == own


async def test_its_mounts_cannot_be_lifted(start, way):
    lift = (
        "import ctypes; print(*(ctypes.CDLL(None).umount2(p, 2) for p in (b'/proc', b'/dev/pts', b'/tmp')))"
    )
    assert (await getattr(await start(), way)(f'python3 -c "{lift}"', LONG)).text == "-1 -1 -1\n"


async def test_the_host_is_out_of_sight(start, way, tmp_path):
    run = getattr(await start(), way)
    for path in (tmp_path, cache_dir(), __file__, system.__file__, "/etc/shadow", "/sys"):
        assert (await run(f"test -e {path}", LONG)).status == 1, path
    assert (await run("python3 -c 'import benchwright'", LONG)).status == 1
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert (await run(f"echo >/dev/tcp/127.0.0.1/{server.getsockname()[1]}", LONG)).status
    assert (await run("tail -n +3 /proc/net/dev | grep -o 'lo:\\|eth'", LONG)).text == "lo:\n"


async def test_sandboxes_share_neither_files_nor_ports(start):
    one, two = await start(), await start()
    await one.shell("touch /tmp/a ~/a /dev/shm/a a", LONG)
    assert (await two.shell("find /tmp ~ /dev/shm . -name a", LONG)).text == ""
    with await one.listen(8000), await two.listen(8000):
        pass
    await one.shell("exec 7<>/dev/ptmx; ipcmk -Q", LONG)
    look = "ls /dev/pts; ipcs -q | grep -c agent"
    assert [(await box.shell(look, LONG)).text.split() for box in (one, two)] == [
        ["0", "ptmx", "1"],
        ["ptmx", "0"],
    ]


async def test_hidden_paths_are_masked_under_mounts(start, tmp_path):
    Files.of({"suite/task/answer": "42", "key": "42", "open": "seen"}).write_to(tmp_path)
    hidden = [tmp_path / name for name in ("suite", "suite/task", "key", "absent")] + [Path("/usr/share")]
    assert (await (await start(hidden=hidden)).shell("ls -A /usr/share", LONG)).text == ""
    box = await start(mounts={"/m": tmp_path}, hidden=hidden)
    assert (await box.shell("grep -rhs . /m; ls -A /usr/share", LONG)).text == "seen\n"


async def test_links_do_not_lead_the_host_out(start, tmp_path):
    (tmp_path / "secret").write_text("secret")
    box = await start()
    await box.shell(
        f"ln -s {tmp_path} out; ln -s ../../../..{tmp_path} up; ln -s /proc/self/root magic", LONG
    )
    for path in ("out/secret", "up/secret", f"magic{tmp_path}/secret", f"../../..{tmp_path}/secret"):
        with pytest.raises(OSError):
            await box.read(path, 100)
    await box.write("out/secret", b"inside")
    assert (await box.shell("cat out/secret", LONG)).text == "inside"
    assert (tmp_path / "secret").read_text() == "secret"
    with pytest.raises(OSError, match="Read-only"):
        await box.write("/etc/new", b"")


async def test_killing_everything_inside_leaves_the_sandbox_working(start):
    box = await start()
    for command in ("kill -9 -1 $$", "kill -INT 1 0; kill -9 1 $$", "kill -INT 1; kill -TERM 1 $$"):
        await box.shell(command, LONG)
        assert (await box.shell("echo alive", LONG)).text == "alive\n"


async def test_a_python_outside_the_system_folders_is_borrowed_without_its_packages(monkeypatch):
    own = Path(sys.base_prefix, "bin", f"python3.{sys.version_info.minor}").resolve()
    monkeypatch.setattr(system, "python", lambda: own)
    async with starter("bubblewrap") as start:
        box = await start()
        output = await box.shell("python3 -c 'import sqlite3, ssl, sys; print(sys.version)'", LONG)
        assert output.text == f"{sys.version}\n"
        if not own.is_relative_to("/usr"):
            assert (await box.shell(f"ls -A {sys.base_prefix}/lib/python3.*/site-packages", LONG)).text == ""


PROGRAMS = {
    "cc": (
        "echo 'int main(){char*p=__builtin_malloc(1);return p[1];}' >a.c; cc -fsanitize=address a.c; ./a.out",
        "heap-buffer-overflow",
    ),
    "node": ("node -p '6 * 7'", "42"),
    "git": ("git init -q; git commit -q --allow-empty -m first; git log", "first"),
    "chromium": (
        "echo '<script>document.write(6 * 7 + \"!\")</script>' >a.html;"
        "chromium --headless --no-sandbox --disable-gpu --dump-dom a.html 2>/dev/null",
        "42!",
    ),
    "soffice": ("echo a,b >a.csv; soffice --headless --convert-to xlsx a.csv; ls", "a.xlsx\n"),
}


@pytest.mark.parametrize("program", PROGRAMS)
async def test_real_programs_run(start, program):
    need(not missing_programs([program]), program)
    command, expected = PROGRAMS[program]
    assert expected in (await (await start()).shell(command, LONG)).text


@pytest.mark.parametrize("overlays", [True, False, None], ids=["new", "old", "old and fetched"])
async def test_a_large_workspace_is_shared_capped_and_not_hashed_again(overlays, tmp_path, monkeypatch):
    monkeypatch.setattr(bubblewrap, "OVERLAY_WEIGHT", 0)
    real = bubblewrap.find_bubblewrap()
    newest = (overlays and bubblewrap.fetched_bubblewrap()) or real
    if not overlays:
        old = tmp_path / "bwrap"
        old.write_text(f'#!/bin/bash\n[[ "$*" != *--overlay* ]] && exec {real} "$@"\n')
        old.chmod(0o755)
        monkeypatch.setattr(bubblewrap, "find_bubblewrap", lambda: old)
        monkeypatch.setattr(bubblewrap, "fetched_bubblewrap", lambda: real if overlays is None else None)
    given = Files.of({"big": b"x" * 3_000_000, "same-size": "old", "gone/file": "", "dir/kept": "k"})
    blobs = Blobs(tmp_path / "blobs")
    blobs.save(given)
    async with starter("bubblewrap") as start:
        one, two = [await start(workspace=given, limits=Limits(disk_mb=1)) for _ in range(2)]
        shared = "overlay" in (await one.shell("stat -f -c %T .", LONG)).text
        assert shared == (overlays is not False and b"--overlay" in newest.read_bytes())
        edit = "touch -r same-size /tmp/t; printf new >same-size; touch -r /tmp/t same-size; rm -r gone"
        assert (await one.shell(edit, LONG)).status == 0
        assert "No space" in (await one.execute("head -c 2M /dev/zero >z; rm z", LONG)).errors
        await one.write("dir/more", b"m")
        assert await one.freeze(blobs) == Files.of(
            {"big": given["big"].read(), "same-size": "new", "dir/kept": "k", "dir/more": "m"}
        )
        if shared:
            monkeypatch.setattr(blobs, "put", None)
        assert await two.freeze(blobs) == given


async def test_missing_isolation_is_explained_and_never_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("BENCHWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    backend = choose_backend(None)
    assert backend.isolated and not (tmp_path / "cache").exists()
    with pytest.raises(BenchwrightError, match=r"(?s)install bubblewrap.*--sandbox none"):
        await backend.prepare(Environment())
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied'; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    for setting, value, remedy in (
        ("kernel.apparmor_restrict_unprivileged_userns", "1", "apparmor_parser"),
        ("user.max_user_namespaces", "0", "sysctl user.max_user_namespaces"),
    ):
        monkeypatch.setattr(remedies, "_setting", {setting: value}.get)
        with pytest.raises(BenchwrightError, match=rf"(?s)uid map.*{remedy}.*--sandbox none"):
            await backend.prepare(Environment())
    assert not os.listdir(tmp_path / "cache" / "scratch")


async def test_a_program_outside_the_system_folders_counts_as_missing(start, tmp_path, monkeypatch):
    (tmp_path / "only-mine").touch(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert missing_programs(["bash", "python3", "only-mine"]) == ["only-mine"]
    assert str(tmp_path) in how_to_get("only-mine")
    with pytest.raises(BenchwrightError, match="only-mine"):
        await start(environment=Environment(programs=["only-mine"]))
