"""KWBench's record format and protocol. The records here are made up."""

import csv
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import docx
import pytest
from support.commands import cli, exported, write_files
from support.judging import criterion_in, vote
from support.model_server import ModelServer, by_turn, call, say
from support.needs import shared_data


def record(name="kw_1", **fields):
    rubric = {"mandatory": ["yes m"], "good_to_have": ["yes g", "no g"], "ideal": ["yes i"]}
    return {"id": name, "task": "Advise me.", "rubric": rubric, "ground_truth": "THE TRUTH", **fields}


def data(*records, **files):
    write_files("kw", {"dataset.jsonl": "".join(json.dumps(r) + "\n" for r in records), **files})


def run(agent, *flags, status=0, env=None):
    """The judge meets the criteria that start with yes."""

    def respond(request):
        return (
            vote(criterion_in(request.prompt).startswith("yes")) if request.model == "j" else agent(request)
        )

    words = ("run", "kw", "-m", "openai/m", "--judge", "openai/j", "--option", "packages=", "--out", "run")
    with ModelServer(respond) as server:
        cli(*words, *flags, env=server.env | {"BENCHWRIGHT_SEARCH_URL": ""} | (env or {}), status=status)
    return [[request for request in server.requests if request.model == name] for name in "mj"]


def test_a_record_runs_under_the_published_protocol():
    files = {"reference_files/memo.md": "MEMO TEXT", "reference_files/d.csv": "n\n41\n"}
    data(
        record(reference_files=["memo.md", "d.csv"], config={"enable_code": True}, category="deals"), **files
    )
    codes = (
        "n = int(open('d.csv').read().split()[1])",
        "open('plan.md', 'w').write('MY PLAN'); n + 1",
        "1/0",
    )
    codes += ("import os; os._exit(0)", "print('n' in dir())")
    asked, judged = run(by_turn(*(call("execute_code", code=code) for code in codes), say("My advice.")))
    first, outputs = asked[0], asked[-1].outputs
    assert (first.system, first.tools) == (
        "You are completing a task. Be thorough and specific.",
        ["execute_code"],
    )
    assert ("MEMO TEXT" in first.prompt, "d.csv" in first.prompt, "41" in first.prompt) == (True, True, False)
    assert (outputs[1], "ZeroDivisionError" in outputs[2], "lost" in outputs[3], outputs[4]) == (
        *("42", True, True, "False"),
    )
    assert [request.tools for request in judged] == [["python"]] * 4
    assert all("My advice." in request.text and "MY PLAN" in request.text for request in judged)
    assert not any("MEMO TEXT" in request.text for request in judged)
    assert not any("THE TRUTH" in request.text for request in (*asked, *judged))
    [row] = exported("run")
    assert (row["score"], row["passed"], row["tags"]) == (0.825, True, {"category": "deals"})


def test_an_empty_tier_earns_nothing():
    data(
        record("a", rubric={"mandatory": ["yes"], "ideal": ["yes i"]}),
        record("b", rubric={"mandatory": ["yes"]}),
    )
    run(lambda request: "Advice.")
    assert [row["score"] for row in exported("run")] == [0.65, 0.4]


def test_the_published_near_misses_score_nothing():
    def tier(name, share):
        met, total = map(int, share.split("/"))
        return [f"{'yes' if number < met else 'no'} {name} {number}" for number in range(total)]

    misses = list(csv.DictReader((shared_data("kwbench") / "near_misses.csv").read_text().splitlines()))
    tiers = ("mandatory", "good_to_have", "ideal")
    data(*(record(miss["task"], rubric={name: tier(name, miss[name]) for name in tiers}) for miss in misses))
    run(lambda request: "Advice.")
    rows = exported("run")
    assert [(row["score"], row["passed"]) for row in rows] == [(0, False)] * 5
    assert min(row["groups"]["good"]["loose"] for row in rows) > 0.8


def test_search_uses_the_tasks_pages_and_without_any_the_task_is_reported():
    page = {"url": "https://news.example/a", "title": "Tin prices", "content": "Tin fell by a third."}
    searching = {"config": {"enable_search": True}}
    data(record("a", **searching), record("b", **searching), **{"pages/a.jsonl": json.dumps(page)})
    asked, _ = run(by_turn(call("web_search", query="tin"), say("Advice.")), status=3)
    with_pages, without = exported("run")
    assert (len(asked), "fell by a third" in asked[1].last_output, with_pages["status"]) == (
        2,
        True,
        "scored",
    )
    assert (without["status"], without["score"]) == ("error", None)
    assert "BENCHWRIGHT_SEARCH_URL" in without["cause"]


def test_search_goes_to_the_configured_endpoint():
    class Endpoint(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            result = {"url": "https://news.example/b", "title": "Found", "content": self.path}
            self.wfile.write(json.dumps({"results": [result]}).encode())

    data(record(config={"enable_search": True}))
    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        env = {"BENCHWRIGHT_SEARCH_URL": f"http://127.0.0.1:{server.server_port}/search"}
        asked, _ = run(by_turn(call("web_search", query="tin"), say("Advice.")), env=env)
    assert "/search?q=tin" in asked[1].last_output


def test_a_word_document_is_put_in_the_prompt_with_its_tables():
    data(record(reference_files=["terms.docx"]))
    document = docx.Document()
    document.add_paragraph("The fee is fixed.")
    document.add_table(1, 1).cell(0, 0).text = "EUR 900"
    document.save("kw/terms.docx")
    [asked], _ = run(lambda request: "Advice.")
    assert "The fee is fixed.\nEUR 900" in asked.prompt


def test_a_hint_is_a_variant():
    data(record(hint="Think of signalling."))
    asked, _ = run(lambda request: "Advice.", "--variant", "default", "--variant", "hint")
    assert sorted("signalling" in request.prompt for request in asked) == [False, True]


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"reference_files": ["gone.md"]}, "gone.md"),
        ({"reference_files": ["../secret.md"]}, "stays inside"),
        ({"rubric": {"mandatory": []}}, "rubric.mandatory"),
        ({"rubric": {"mandatory": ["m"], "good": ["g"]}}, "rubric.good"),
        ({"id": "kw_1"}, "repeated"),
    ],
)
def test_a_faulty_record_is_named_by_its_line(fields, told):
    data(record(), record("kw_2") | fields)
    done = cli("check", Path("kw/dataset.jsonl"))
    assert (done.status != 0, "dataset.jsonl:2:" in done.text, told in done.text) == (True, True, True)
