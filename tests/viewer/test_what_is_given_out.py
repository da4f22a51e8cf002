"""What the server answers, and what the HTML file holds."""

import base64
import json
import re
import shutil
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from support.commands import cli, wait_until, write_task
from support.results import episodes, save
from support.viewed_run import SECRETS, episode_of, png, viewing

from benchwright.evidence.store import Store
from benchwright.reporting.viewer import page


def get(address, path, method="GET", **headers):
    with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        return response.status, response.read().decode()


def documents(text):
    blocks = re.findall(r'<script type="application/json" id="(.*?)">(.*?)</script>', text)
    return {name: json.loads(block) for name, block in blocks}


def test_the_file_holds_no_hidden_material(run, file, served):
    text = file.read_text()
    hidden = [*SECRETS, base64.b64encode(png(7, 7)).decode()]
    assert [secret for secret in hidden if secret in text] == []
    assert str(run.parent) not in text
    names = [name for name in documents(text) if name.startswith("episode/")]
    # Each of them is in the evidence, so their absence above is the file's doing.
    private = "".join(get(served, f"/data/{name}")[1] for name in names)
    assert [secret for secret in hidden if secret not in private] == []
    [total, _] = documents(text)[f"episode/{episode_of(run, 'ledger', 'openai/hostile')}"]["verdicts"]
    assert "[a line of a hidden file]" in total["reason"] and "AssertionError" in total["reason"]


def test_the_file_holds_nothing_that_an_audit_made_from_the_solution(tmp_path):
    criteria = [{"id": name, "file": {"path": name, "contains": "ANSWER"}} for name in "ab"]
    write_task(tmp_path / "task", {"solution/solve.sh": "echo ANSWER-SECRET | tee a b"}, criteria=criteria)
    cli("audit", tmp_path / "task", "--out", tmp_path / "run")
    text = cli("report", tmp_path / "run", "--format", "html").out
    assert "mutation/" in text and "ANSWER-SECRET" not in text


def test_the_file_says_which_evidence_did_not_fit(run, monkeypatch):
    monkeypatch.setattr(page, "WHOLE_EPISODES", 8)
    monkeypatch.setattr(page, "SAMPLE_EPISODES", 3)
    done = cli("report", run, "--format", "html", status=0)
    found = documents(done.out)
    assert [document["row"]["score"] for name, document in found.items() if "episode/" in name] == [0] * 3
    assert "3 of 9 episodes" in done.err and "3 of 9 episodes" in found["summary"]["notes"][0]


def test_what_is_filtered_out_is_absent(run):
    assert "openai/hostile" not in cli("report", run, "--exclude", "*hostile", "--format", "html").out
    with viewing(run, "--exclude", "*hostile") as address:
        assert get(address, f"/data/episode/{episode_of(run, 'van', 'openai/hostile')}")[0] == 404


@pytest.mark.parametrize(
    "path",
    [
        *("/run.sqlite", "/../suite/ledger/task.yaml", "/data/../run.sqlite", "/data/episode/..%2Flock"),
        *("/data/0/__init__", "/data/9/grid", "/data/search", "/preview"),
        *(f"/preview?id=KEY&path={path}" for path in ("../lock", "link", "link/check.py")),
    ],
)
def test_only_the_results_are_served(served, run, path):
    assert get(served, path.replace("KEY", episode_of(run, "ledger", "openai/hostile")))[0] == 404


def test_other_hosts_sites_and_methods_are_refused(served):
    assert get(served, "/data/summary", Host="localhost:9")[0] == 200
    for host in ("elsewhere.example", "localhost.elsewhere.example", "127.0.0.1@elsewhere.example"):
        assert get(served, "/", Host=host)[0] == get(served, "/data/summary", Host=host)[0] == 403
    assert get(served, "/data/summary", Sec_Fetch_Site="same-site")[0] == 403
    assert get(served, "/data/summary", "POST")[0] == 405


def test_two_runs_keep_their_episodes_apart_even_if_one_is_damaged(run, tmp_path):
    copy = shutil.copytree(run, tmp_path / "copy")
    key, other = (episode_of(run, task, "openai/careful") for task in ("ledger", "van"))
    (tmp_path / "outside.txt").write_text("from outside the run")
    with Store.write(copy) as store:
        store.database.execute("UPDATE episodes SET seconds = 99")
        store.database.execute("UPDATE evidence SET record = x'00' WHERE episode = ?", (other,))
        stored = store.blobs.path(store.evidence(key).workspace["total.txt"].digest)
    stored.unlink()
    stored.symlink_to(tmp_path / "outside.txt")
    text = cli("report", run, copy, "--format", "html", status=0).out
    found = documents(text)
    assert "from outside the run" not in text
    assert "diff" in found[f"episode/{key}"]["files"][0]
    assert "diff" not in found[f"episode/{key}.1"]["files"][0]
    assert "damaged" in found[f"episode/{other}.1"]["absent"]


def test_a_table_that_goes_bad_keeps_its_last_good_figures(tmp_path):
    table = save(tmp_path / "scores.jsonl", episodes("a", [1, 0]))
    with viewing(table) as address:

        def ask(name):
            return json.loads(get(address, f"/data/{name}")[1])

        table.write_text("{")
        wait_until(lambda: "scores.jsonl" in ask("pulse")["trouble"])
        assert ask("summary")["boards"][0]["tasks"] == 2
        save(table, episodes("a", [1, 0, 1]))
        wait_until(lambda: not ask("pulse")["trouble"])
        assert ask("summary")["boards"][0]["tasks"] == 3


def test_bad_input_gets_a_message(run, served, tmp_path):
    assert "is not a run" in cli("view", tmp_path, status=2).err
    assert "is in use" in cli("view", run, "--port", urlsplit(served).port, status=2).err
