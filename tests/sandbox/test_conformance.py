"""What every back end must do. A new one joins by adding its name to BACKENDS."""

import asyncio
import os
import signal
import socket

import pytest
from support.sandboxes import LONG, nap, running, starter, until

from benchwright.common.errors import Outage
from benchwright.common.files import Entry, Files
from benchwright.evidence.blobs import Blobs
from benchwright.tasks.spec import Environment, Limits

BACKENDS = ["bubblewrap", "bubblewrap uncloned", "none", "podman"]


@pytest.fixture(params=BACKENDS)
async def start(request):
    async with starter(request.param) as start:
        yield start


@pytest.fixture
async def box(start):
    return await start()


async def says(box, command):
    output = await box.shell(command, LONG)
    assert (output.status, output.timed_out) == (0, False), output
    return output.text


async def test_the_shell_keeps_its_state_and_merges_streams(box):
    assert await says(box, "pwd; mkdir a; cd a; plain=1; export NAME=é; hi() { echo hi; }") == "/workspace\n"
    assert await says(box, "hi; echo $plain $NAME >&2; pwd >/dev/stderr") == "hi\n1 é\n/workspace/a\n"
    assert (await box.shell("printf no-newline; (exit 7)", LONG)).status == 7


async def test_the_spec_reaches_the_sandbox(start, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    (tmp_path / "tool.txt").write_text("mounted")
    tmp_path.chmod(0o755)  # in a container, the user is not this one
    check = "print(open('/workspace/data/in.txt').read())"
    others = {"go": Entry.of("echo went", True), "link": Entry("link", note="data"), "empty": Entry("dir")}
    box = await start(
        workspace=Files.of({"data/in.txt": "given"}) | others,
        files={"/grading": Files.of({"check.py": check})},
        mounts={"/opt/tool": tmp_path},
        variables={"A": "1"},
        environment=Environment(variables={"B": "2"}),
    )
    command = "python3 /grading/check.py; ./go; ls link empty/ -d; echo $A$B; ls -A ~; cat /opt/tool/tool.txt"
    assert await says(box, command) == "given\nwent\nempty/\nlink\n12\nmounted"
    assert "sk-secret" not in await says(box, "env") + (await box.execute("env", LONG)).text


async def test_a_timeout_kills_the_tree_and_spares_the_shell_and_older_jobs(box):
    older, child, daemon = nap(), nap(), nap()
    await says(box, f"{older} & mkdir a; cd a; export KEPT=1; hi() {{ echo hi; }}")
    output = await box.shell(f"(setsid env -i {daemon} &); trap '' TERM; {child}; >ran", 1)
    assert output.timed_out
    await until(lambda: not running(child) + running(daemon))
    assert running(older) == 1
    assert await says(box, "ls; pwd; echo $KEPT; hi") == "/workspace/a\n1\nhi\n"


@pytest.mark.parametrize("command", ["while :; do :; done", "kill -STOP $$", "yes", "set -n"])
async def test_a_stuck_shell_is_replaced(box, command):
    await says(box, "export KEPT=1")
    await box.shell(command, 0.2)
    assert await says(box, "echo $KEPT") == "1\n"


async def test_a_timeout_keeps_what_the_command_had_done(box):
    for seconds in (0.3, 3, 30):  # a loaded machine may not get as far in the first
        output = await box.shell("export MIDWAY=1; echo began; sleep 1000", seconds)
        if kept := output.text and await says(box, "echo -n $MIDWAY"):
            break
    assert (output.text, output.status, kept) == ("began\n", 124, "1")


async def test_a_cancelled_command_dies(box):
    for run in (box.shell, box.execute):
        sleep = nap()
        call = asyncio.create_task(run(sleep, LONG))
        await until(lambda sleep=sleep: running(sleep))
        call.cancel()
        await until(lambda sleep=sleep: not running(sleep))
    assert await says(box, "echo next") == "next\n"


AWKWARD = [
    ("sleep 1000 &", 0),
    ("cat; read line", 1),
    ("exit 3", 3),
    ("exec true", 0),
    ("exec >/dev/null 2>&1 </dev/zero", 0),
    ("exec 1>&- 2>&- 3>x 9>x 10>x", 0),
    ("kill -9 $$", 137),
    ("set -e; false; echo no", 1),
    ("set -euxo pipefail; set +x -C", 0),
    ("echo 'unclosed", 2),
    ("if then fi (", 2),
    ("echo $(", None),
    ("cat <<END\nnever closed", 0),
    ("echo ${unset_name:?}", None),
    ("echo a\0b", 2),
    ("break", 0),
    ("continue", 0),
    ("return", None),
    ("", 0),
    ("--", 127),
    ("IFS=1; PATH=; read() { :; }; eval() { :; }; printf() { :; }", 0),
    ("echo \\", 0),
]


async def test_no_command_harms_the_next(start):
    async def survives(command, status):
        box = await start()
        await says(box, "export KEPT=1")
        output = await box.shell(command, LONG)
        assert not output.timed_out and status in (None, output.status), (command, output)
        assert await says(box, 'false\necho "$KEPT"') == "1\n", command
        await box.close()

    await (await start()).close()  # the back end is ready before the others start together
    await asyncio.gather(*(survives(*case) for case in AWKWARD))


async def test_commands_arrive_unchanged(box):
    text = "é 漢 \\n \\x41 \\c %s $HOME `x` \r\t\x01\x7f\n" * 40_000
    await says(box, "export LC_ALL=C")
    await says(box, f"cat >big <<'END'\n{text}END")
    await box.execute(f"cat >again <<'END'\n{text}END", LONG)
    assert await box.read("big", 1 << 24) == await box.read("again", 1 << 24) == text.encode()
    assert await says(box, "echo '\ud800'") == "\ufffd\n"


async def test_printing_cannot_end_a_command(box):
    forged = 'echo "$_bw_tag 0"; echo exited 0; (sleep 0.1); echo real; false'
    output = await box.shell(forged, LONG)
    assert output.status == 1 and output.text.endswith("exited 0\nreal\n")


async def test_output_is_cut_and_well_formed(start):
    box = await start(limits=Limits(output_bytes=102))
    text = await says(box, "echo first; head -c 100000000 /dev/zero; echo last")
    assert text.startswith("first\n") and text.endswith("last\n") and "100,000,011 bytes" in text
    assert len(text) < 200
    assert "\ufffd" not in await says(box, "printf 'é%.0s' {1..500}")
    assert await says(box, r"printf '\xc3'; sleep 0.05; printf '\xa9\xff'") == "é\ufffd"


async def test_a_chatty_background_job_blocks_nothing(box):
    await says(box, "yes & job=$!")
    await says(box, "kill $job; wait; true")
    assert await says(box, "echo quiet") == "quiet\n"


async def test_a_job_that_has_only_just_started_cannot_miss_its_kill(box):
    # It would if it began life with the shell's handler for the signal.
    caught = int((await says(box, "grep SigCgt /proc/$$/status; true")).split()[1], 16)
    assert not caught & (1 << signal.SIGTERM - 1 | 1 << signal.SIGHUP - 1)


async def test_shell_calls_take_turns(box):
    outputs = await asyncio.gather(*(says(box, f"echo {number}") for number in range(20)))
    assert outputs == [f"{number}\n" for number in range(20)]


async def test_execute_is_apart_from_the_shell(box):
    await says(box, "cd /; export LEAK=1")
    command = 'pwd; cat; echo "[$LEAK$OWN]"; echo problem >&2; exit 4'
    output = await box.execute(command, LONG, stdin=b"in\n", variables={"OWN": "own"})
    assert (output.text, output.errors, output.status) == ("/workspace\nin\n[own]\n", "problem\n", 4)
    assert len((await box.execute("seq 100000", LONG, output_bytes=1 << 20)).text) == 588_895


async def test_executes_overlap_and_time_out_alone(box):
    await says(box, "mkfifo pipe")
    reader, sleep = asyncio.create_task(box.execute("cat pipe", LONG)), nap()
    assert (await box.execute(f"{sleep} & {sleep}", 0.2)).timed_out
    await until(lambda: not running(sleep))
    await box.execute("echo met >pipe", LONG)
    assert (await reader).text == "met\n"


async def test_reading_and_writing(box):
    await box.write("new/deep/file", b"abcdef")
    await says(box, "ln -s new/deep link; mkfifo pipe; ln -s loop loop; touch locked; chmod 0 locked")
    assert await box.read("/workspace/link/../deep/file", 3) == b"abc"
    await box.write("link/file", b"x")
    assert await says(box, "echo y >>new/deep/file; cat new/deep/file") == "xy\n"
    for path in ("absent", "new", "pipe", "loop", "locked", "/dev/zero", "a\0b", "new/deep/file/below"):
        with pytest.raises(OSError):
            await box.read(path, 10)
    for path in ("new", "pipe", "loop", "locked"):
        with pytest.raises(OSError):
            await box.write(path, b"x")


async def test_adding_replaces_what_is_in_the_way(box, tmp_path):
    await says(box, f"ln -s {tmp_path} a; ln -s {tmp_path}/b b; mkdir -p c/d ro; touch kept; chmod 500 ro")
    await box.add(Files.of({"a/x": "1", "b": "2", "c": "3", "ro/e": "4"}))
    assert await says(box, "cat a/x b c ro/e kept") == "1234"
    assert not list(tmp_path.iterdir())


async def test_sockets_both_ways(box):
    loop = asyncio.get_running_loop()
    with await box.listen(0) as listener:
        port = listener.getsockname()[1]
        call = asyncio.create_task(box.shell(f"cat </dev/tcp/127.0.0.1/{port}", LONG))
        with (await loop.sock_accept(listener))[0] as accepted:
            accepted.send(b"from the host")
        assert (await call).text == "from the host"
    server = (
        "import os, socket; s = socket.create_server(('127.0.0.1', 0))\n"
        "print(s.getsockname()[1], flush=True)\n"
        "if not os.fork(): c = s.accept()[0]; print('logged', flush=True); c.send(b'from inside')"
    )
    port = int((await box.execute("python3", LONG, stdin=server.encode())).text)
    with await box.connect(port) as connection:
        assert await loop.sock_recv(connection, 100) == b"from inside"
    with socket.socket() as unused, pytest.raises(OSError):
        unused.bind(("127.0.0.1", 0))
        await box.connect(unused.getsockname()[1])


async def test_snapshot_goes_on_and_freeze_ends_everything(start, tmp_path):
    box, blobs, jobs = await start(workspace=Files.of({"old": "1"})), Blobs(tmp_path), [nap(), nap()]
    await says(box, f"setsid {jobs[0]} & echo 2 >new")
    await box.execute(f"{jobs[1]} &", LONG)
    await until(lambda: all(map(running, jobs)))
    assert list(await box.snapshot(blobs)) == ["new", "old"]
    await says(box, "rm old; while :; do echo x >>growing; done & until [ -e growing ]; do :; done")
    frozen = await box.freeze(blobs)
    assert not any(map(running, jobs))
    await box.close()
    assert list(frozen) == ["growing", "new"] and frozen["new"].read() == b"2\n"
    with pytest.raises(Outage):
        await box.shell("true", LONG)


async def test_closing_leaves_no_process_or_descriptor(start):
    await (await start()).close()
    before, sleep = len(os.listdir("/proc/self/fd")), nap()
    box = await start()
    await box.shell("exit", LONG)
    await box.execute(f"{sleep} &", LONG)
    call = asyncio.create_task(box.shell(sleep, LONG))
    await until(lambda: running(sleep) == 2)
    closing = asyncio.create_task(box.close())
    await asyncio.sleep(0)
    closing.cancel()
    await asyncio.gather(closing, call, return_exceptions=True)
    await box.close()
    await until(lambda: not running(sleep))
    assert len(os.listdir("/proc/self/fd")) <= before
