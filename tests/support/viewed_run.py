"""A real run for the viewer to show, in which a scripted model writes hostile text everywhere it can."""

import struct
import zlib
from contextlib import contextmanager
from dataclasses import replace

from benchwright.evidence.events import Action, Note, Prompt, Turn
from benchwright.evidence.record import Verdict
from benchwright.evidence.store import Store
from support.commands import cli, spawn, write_task
from support.model_server import ModelServer, call, say

HOSTILE = (
    '</script><script>window.hacked=1</script><img src=x onerror="window.hacked=1">'
    '<!--<script> <a href="javascript:window.hacked=1">go</a> ${window.hacked=1}'
)
PAGE = (
    '<h1 style="color:rgb(0,128,0)">Agent page</h1><img src="/data/summary">'
    '<script>document.body.textContent="ran";parent.hacked=1</script>'
)
SECRETS = ("the-grading-secret", "the-solution-secret", "the-guidance-secret", "the-private-secret")


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + bytes((40, 90 + 120 * y // height, 200)) * width for y in range(height))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def write_suite(folder):
    checker = 'total = open("total.txt").read()\nassert "1204.50" in total  # the-grading-secret\n'
    write_task(
        folder / "ledger",
        {
            "workspace/total.txt": "March\n1409.00\n",
            "grading/check.py": checker,
            "grading/reference.png": png(7, 7),
            "solution/solve.sh": "echo 1204.50 > total.txt  # the-solution-secret\necho duplicate\n",
        },
        prompt="March doesn't add up. Put the right total in total.txt.",
        tags={"family": "finance"},
        criteria=[
            {"id": "total", "script": {"run": "python3 /grading/check.py"}},
            {"id": "cause", "judge": {"criterion": "It names the cause.", "guidance": "the-guidance-secret"}},
        ],
    )
    fleet = {
        "records": {"bookings": {"fields": {"van": "required text"}}},
        "tools": {"book": {"create": "bookings", "takes": ["van"]}},
    }
    write_task(
        folder / "van",
        {"solution/steps.yaml": "- reply: done\n"},
        prompt="Book a van.",
        tools=[],
        tags={"family": HOSTILE},
        services={"use": {"fleet": fleet}},
        criteria=[{"id": "booked", "action": {"created": "fleet.bookings", "where": {"van": "VAN-3"}}}],
    )
    write_task(
        folder / "quiet",
        {"solution/steps.yaml": "- reply: done\n"},
        prompt="Say done. the-private-secret",
        tools=[],
        private=True,
        tags={"family": "finance"},
    )
    return folder


def respond(request):
    if request.model.startswith("judge"):
        met = "duplicate" in request.text or request.model == "judge-lax"
        return say({"met": met, "reason": f"{request.model} thinks so. {HOSTILE}", "quotes": ["never said"]})
    good = request.model == "careful"
    if "March" in request.prompt:
        steps = [
            call("bash", command="cat total.txt"),
            call("bash", command="sed -i s/1409.00/1204.50/ total.txt")
            if good
            else call(
                "bash", command=f"echo '{PAGE}' > '<b>page.html'; echo '{HOSTILE}'; ln -s /grading link"
            ),
            say("A duplicate payment.") if good else say(f"{HOSTILE} \u202egnirts", reasoning=HOSTILE),
        ]
    elif "van" in request.prompt:
        steps = [call(request.tools[0], van="VAN-3" if good else HOSTILE), say("done")]
        steps[1:1] = [] if good else [call("nothing", '{"n": NaN, "onclick": "window.hacked=1"}')]
    else:
        steps = [say("done")]
    return steps[request.turn]


def run(suite, out, *arguments):
    judges = [word for name in ("a", "b", "lax") for word in ("--judge", f"openai/judge-{name}")]
    with ModelServer(respond) as server:
        cli("run", suite, *arguments, *judges, "--out", out, env=server.env, status=0)


def episode_of(folder, task, model):
    with Store.open(folder) as store:
        return next(row["episode"] for row in store.rows() if (row["task"], row["model"]) == (task, model))


def add_team_and_pictures(folder, key):
    """Other seats, stages, notes and screenshots, stored as world parts and checks store them."""
    with Store.write(folder) as store:
        shot, reference = (store.blobs.put(png(*size)).digest for size in ((320, 180), (7, 7)))
        evidence = store.evidence(key)
        asked = {"to": "treasurer", "text": "Was INV-114 paid twice?"}
        team = [
            Action(tool="send", kind="send", arguments=asked, target="treasurer", stage="review"),
            Note(name="label", text="asks for the facts", data={"label": "question"}, stage="review"),
            Turn(text="Yes, on the 3rd and the 9th.", seat="treasurer", origin="world", stage="review"),
            Prompt(role="user", text="Sign it off.", origin="world", stage="sign-off"),
        ]
        store.save_evidence(key, replace(evidence, events=[*evidence.events, *team]), played=True)
        details = {"images": {"After": shot, "Reference": reference, "Outside": "../../lock"}}
        store.save_verdicts(key, [("total", "", Verdict(1.0, "It matches.", details=details))])


@contextmanager
def viewing(*arguments):
    """The address of `benchwright view`, which must stop cleanly."""
    with spawn("view", *arguments, "--port", 0) as process:
        try:
            line = process.stdout.readline()
            assert line.startswith("Serving "), line + process.stdout.read()
            yield line.split()[1]
        finally:
            process.terminate()
        assert (process.stdout.read(), process.wait()) == ("", 0)
