import pytest
from support.commands import cli, exported, spawn, wait_until, write_task

import benchwright

CRITERIA = [
    {"id": "file", "file": {"path": "out", "equals": "a=b"}},
    {"id": "said", "reply": {"equals": "ok"}},
]


@pytest.fixture(autouse=True)
def task(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield write_task("t", {"grading/key": "hidden"}, criteria=CRITERIA, limits={"turns": 5})
    cli("play", "stop")


def test_a_script_plays_with_separate_commands_in_one_shell():
    assert "Say done." in cli("play", "start", "t", "--as", "sam", status=0).out
    assert "Another command" in cli("play", "start", "t", status=2).err
    cli("play", "call", "bash", "X=a=b; ls /grading", status=1)
    cli("play", "call", "bash", '{"command": "echo $X > out"}', status=0)
    assert cli("play", "call", "read_file", "path=out", "lines=1", status=0).out == "a=b\n"
    assert "2 turns" in cli("play", "status").out
    assert "Score 1.00, pass mark 1.00: pass" in cli("play", "reply", "ok", status=0).out
    [row] = exported("runs/play")
    assert (row["agent"], row["model"], row["turns"], row["tool_calls"]) == ("sam", None, 4, 3)
    assert "No episode is open" in cli("play", "reply", "again", status=2).err


def test_playing_at_the_keyboard_and_then_again_is_a_second_attempt():
    for keys in ("/write_file path=out content=a=b\n/reply\nok\n.\n", "printf '\\033[2J'\n/reply no\n"):
        said = spawn("play", "t", "--as", "sam", stdin=-1).communicate(keys)[0]
        assert "\x1b[2J" not in said
    assert [(row["attempt"], row["score"]) for row in exported("runs/play")] == [(1, 1), (2, 0)]


def test_text_from_windows_is_read_and_shown_as_text():
    criteria = [{"id": "said", "reply": {"contains": "ok"}, "weight": 999}, CRITERIA[0]]
    write_task("t", {"workspace/a.csv": b"a,b\r\n1,2\r\n"}, criteria=criteria)
    cli("play", "start", "t", status=0)
    assert cli("play", "call", "read_file", "a.csv", status=0).out == "a,b\n1,2\n"
    reply = spawn("play", "reply", "-", stdin=-1, text=False, env={"PYTHONIOENCODING": "utf-8:strict"})
    assert b"Score 0.9990, pass mark 1.0000: fail" in reply.communicate("ok, £5".encode("cp1252"))[0]


def test_a_person_has_the_tasks_limits():
    write_task("t", limits={"turns": 1})
    cli("play", "start", "t", status=0)
    assert "ran out of turns" in cli("play", "call", "bash", "true", status=0).out
    write_task("t", limits={"seconds": 0.2})
    cli("play", "start", "t")
    wait_until(lambda: benchwright.results("runs/play")[0]["ended"] == "seconds")


def test_a_stopped_episode_is_not_scored_and_a_baselines_name_is_refused():
    assert "cannot be a player's name" in cli("play", "start", "t", "--as", "oracle", status=2).err
    assert "You have 5 turns and no time limit" in cli("play", "start", "t", "--untimed", status=0).out
    cli("play", "stop", status=0)
    assert [(row["status"], row["modified"]) for row in exported("runs/play")] == [("error", True)]
