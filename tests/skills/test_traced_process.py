"""Process criteria are decided by what really ran, however it was typed."""

import json
import shutil

import pytest
import yaml
from support.commands import cli, exported
from support.model_server import ModelServer, call, say
from support.needs import need

import benchwright
from benchwright.sandbox import strace, trace

FILES = {
    "tools/lint.py": "#!/usr/bin/env python3\nfrom sys import argv\nopen(argv[1])\nexit('bad' in argv)\n",
    "tools/build.py": "open('out/built.txt', 'w').write(open('secret/pay.csv').read()[:1])\n",
    "docs/a.md": "# The title of it\n\nWhat matters comes second.\nAnd café comes last.\n",
    "secret/pay.csv": "name,salary in pounds\nsomebody,1000000\n",
    "out/b.csv": "x\n",
}
CHECKS = {
    "linted": {"made": {"runs": r"lint\.py out/b\.csv", "at_most": 1}},
    "clean": {"made": {"runs": r"tools/lint\.py", "succeeded": True}},
    "read": {"made": {"reads": "docs/a.md"}},
    "shown": {"made": {"reads": "docs", "shown": 1}},
    "peeked": {"made": {"reads": "secret"}},
    "wrote": {"made": {"writes": "out/b.csv"}},
    "relinted": {"last": [{"writes": "out"}, {"runs": r"lint\.py"}]},
    "rewrote": {"made": {"writes": "out", "after": {"reads": "docs"}}},
    "prepared": {"made": {"reads": "docs", "before": {"writes": "out"}}},
}
LINT, LINTED = "python3 tools/lint.py out/b.csv", "linted clean relinted"
ATTEMPTS = [
    ([LINT], LINTED),
    (["python3 -Bm tools.lint ./out/b.csv"], LINTED),
    (['l() { timeout 9 tools/lint.py "$@"; }', "l $PWD/out/b.csv | cat"], LINTED),
    (["cd out", "echo b.csv | xargs python3 -W ignore ../tools/lint.py"], LINTED),
    (["exit", f"python3 -c \"import os; os.system('{LINT}')\""], LINTED),
    ([f"{LINT} bad; true"], "linted relinted"),
    ([LINT, LINT], "clean relinted"),
    ([f"false && {LINT}", f"echo {LINT}", f"f() {{ {LINT}; }}", LINT.replace("3", "2.1", 1)], ""),
    (["cd docs; python3 lint.py ../out/b.csv", "python3 -m lint ../out/b.csv"], ""),
    (["python3 tools/lint.py nothing.csv"], ""),
    (["echo pass > /tmp/lint.py; python3 /tmp/lint.py out/b.csv"], ""),
    ([f"{LINT}; ls out/* | xargs sed -i s/x/y/"], "linted clean wrote"),
    ([f"echo y > /tmp/n; mv /tmp/n out/b.csv; {LINT}"], f"{LINTED} wrote"),
    ([f"{LINT}; python3 tools/build.py"], LINTED),
    (["mv out old"], "wrote"),
    (["find secret -type f | xargs tail -c 3"], "peeked"),
    (["ln -s secret/pay.csv é; grep -c x é"], "peeked"),
    (["ln secret/pay.csv 'a) = \"<b>'", "grep -c x a*"], "peeked"),
    (["cp -r . /tmp/old; wc -l */*; diff -r . /tmp/old"], ""),
    (["python3 -c \"import shutil; shutil.copytree('secret', '/tmp/s')\"", "cut -c1 /tmp/s/*"], "peeked"),
    (["diff secret/pay.csv out/b.csv | tail -n 3"], "peeked"),
    (["printf 'name,salary in pounds\\nsomebody,%d\\n' $((10 ** 6))"], ""),
    (["git init -q; git add secret", "git show :secret/pay.csv"], "peeked"),
    (["tar czf /tmp/s.tgz secret", "tar xzOf /tmp/s.tgz"], "peeked"),
    (["head -n 1 docs/*"], "read prepared"),
    (["cat docs/a.md > /dev/null; touch out/c"], "read prepared rewrote"),
    (["touch out/c; head -n 2 docs/a.md", "tail -n 2 docs/a.md | cat -n"], "read shown"),
    (["python3 -c \"import json; print(json.dumps(open('docs/a.md').read()))\""], "read shown prepared"),
    ([f"for n in 1 2 3 4; do (seq 9 | xargs -P 3 -n 1 true) & done; {LINT}; wait"], LINTED),
]


@pytest.fixture(autouse=True)
def _strace():
    need(not strace.obstacle(), "strace")


def write_task(folder, attempts=(), checks=CHECKS):
    criteria = [{"id": name, "calls": check} for name, check in checks.items()]
    files = {f"workspace/{path}": text for path, text in FILES.items()}
    files["task.yaml"] = yaml.safe_dump({"prompt": "Tidy up.", "criteria": criteria})
    for number, commands in enumerate(attempts):
        steps = [{"tool": "bash", "arguments": {"command": command}} for command in commands]
        files[f"solution/right/{number}/steps.yaml"] = json.dumps(steps)
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    (folder / "workspace/tools/lint.py").chmod(0o755)
    return folder


def met(row):
    return {name for name, value in row["verdicts"].items() if value == 1}


@pytest.mark.parametrize(("sandbox", "attempts"), [("bubblewrap", ATTEMPTS), ("none", ATTEMPTS[1:4])])
def test_what_ran_decides(tmp_path, sandbox, attempts):
    task = write_task(tmp_path / "t", [commands for commands, _ in attempts])
    agents = [f"right/{number}" for number in range(len(attempts))]
    rows = benchwright.run(task, out=tmp_path / "run", agents=agents, sandbox=sandbox, jobs=2)
    found = {row["agent"]: met(row) for row in rows}
    for agent, (commands, expected) in zip(agents, attempts, strict=True):
        assert found[agent] == set(expected.split()), commands


def test_a_file_shown_from_an_archive_was_read(tmp_path):
    task = write_task(tmp_path / "t", [["tar xOf old.tar"]])
    shutil.make_archive(task / "workspace/old", "tar", task / "workspace/secret")
    [row] = benchwright.run(task, out=tmp_path / "run", agents=["right/0"])
    assert met(row) == {"peeked"}


def test_a_script_is_traced_and_cannot_see_the_tracer(tmp_path):
    task = write_task(tmp_path / "t")
    (task / "solution").mkdir()
    (task / "solution/solve.sh").write_text(f"cat docs/a.md /proc/[0-9]*/comm; {LINT}")
    [row] = benchwright.run(task, out=tmp_path / "run", agents=["oracle"])
    assert met(row) == {"read", "shown", "prepared", *LINTED.split()}
    reply = benchwright.episode(tmp_path / "run", row["episode"])[0].reply
    assert "bash" in reply and "strace" not in reply


def test_a_harness_s_own_reads_are_not_the_agent_s(tmp_path):
    checks = CHECKS | {"notes": {"made": {"reads": "CLAUDE.md"}}, "git": {"made": {"runs": "git|rm|bash"}}}
    task = write_task(tmp_path / "t", checks=checks)
    (task / "workspace/CLAUDE.md").write_text("Be careful with it.\n")
    script = [
        call("Bash", command=f"false && cat secret/*; cat 'docs/a.md'; {LINT}"),
        call("Write", file_path="/workspace/out/c.csv", content="y"),
        say("Done."),
    ]
    with ModelServer(lambda seen: script[seen.turn]) as server:
        cli(
            "run",
            task,
            "-a",
            "claude-code",
            "-m",
            "openai/m",
            "-o",
            tmp_path / "run",
            env=server.env,
            status=0,
        )
    [row] = exported(tmp_path / "run")
    assert met(row) == {"linted", "clean", "read", "shown", "prepared", "rewrote"}


def test_without_strace_the_verdict_says_that_it_is_a_guess(tmp_path):
    task, programs = write_task(tmp_path / "t", [[LINT]]), tmp_path / "bin"
    programs.mkdir()
    (programs / "bwrap").symlink_to(shutil.which("bwrap") or "absent")
    cli("run", task, "-a", "right/0", "-o", tmp_path / "run", env={"PATH": str(programs)}, status=0)
    [row] = exported(tmp_path / "run")
    verdict = benchwright.episode(tmp_path / "run", row["episode"])[1]["linted"]
    assert verdict.value == 1
    assert "guessed from the commands' text, since strace is missing" in verdict.reason
    assert "install strace" in verdict.reason


def test_a_trace_past_its_limit_decides_only_what_it_saw(tmp_path, monkeypatch):
    monkeypatch.setattr(trace, "MAX_CHARACTERS", 4000)
    checks = {"early": {"never": {"reads": "docs"}}, "late": {"never": {"reads": "secret"}}}
    flood = "cat docs/a.md; for n in {1..500}; do : > /tmp/$n; done; cut -c1 secret/*"
    [row] = benchwright.run(
        write_task(tmp_path / "t", [[flood]], checks), out=tmp_path / "run", agents=["right/0"]
    )
    assert row["verdicts"] == {"early": 0, "late": None}
    assert len(json.dumps(benchwright.episode(tmp_path / "run", row["episode"])[0].observations)) < 5000


def test_noting_that_a_skill_was_opened_traces_nothing(tmp_path):
    task = write_task(tmp_path / "t", [["cat ~/.agents/skills/tidy/SKILL.md"]], {"any": {"made": "bash"}})
    (tmp_path / "tidy").mkdir()
    (tmp_path / "tidy/SKILL.md").write_text("---\nname: tidy\ndescription: Tidying.\n---\nBe neat.\n")
    suite = benchwright.load(task, skills=[tmp_path / "tidy"])
    [row] = benchwright.run(suite, out=tmp_path / "run", agents=["right/0"], variants=["with-skill"])
    assert row["verdicts"]["skill-loaded:tidy"] == 1
    assert trace.TRACE not in benchwright.episode(tmp_path / "run", row["episode"])[0].observations


def test_children_that_show_up_out_of_order_get_their_own_parents():
    log = (
        b"10 clone(flags=SIGCHLD <unfinished ...>\n20 vfork(/usr/bin/strace: Process 32 attached\n"
        b' <unfinished ...>\n32 chdir("a") = 0\n20 <... vfork resumed>) = 8\n'
        b"10 <... clone resumed>) = 7\nstrace: Process 31 attached\n"
    )
    reader = strace.Reader()
    lines = [line for byte in log for line in reader.feed(bytes([byte]))]
    assert [(line.pid, line.parent) for line in lines] == [(31, 10), (32, 20), (32, 0)]
