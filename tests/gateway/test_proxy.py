"""Named hosts, through the recording proxy, against servers on this machine's loopback."""

import pytest
from support.commands import cli, exported, write_task
from support.model_server import ModelServer

import benchwright
from benchwright.evidence.events import Note
from benchwright.world.gateway.proxy import allowed, reachable

FETCH = """
python3 - <<'END'
import http.client, os, urllib.parse
proxy = urllib.parse.urlsplit(os.environ["HTTPS_PROXY"]).netloc
for port in (%d, %d):
    plain, tunnel = http.client.HTTPConnection(proxy), http.client.HTTPConnection(proxy)
    tunnel.set_tunnel("127.0.0.1", port)
    for connection, root in ((plain, f"http://127.0.0.1:{port}"), (tunnel, "")):
        try:
            connection.request("POST", root + "/v1/messages", "{}")
            print(connection.getresponse().status, end=" ")
        except OSError:
            print("refused", end=" ")
END
"""


def test_only_named_hosts_are_reached_and_every_attempt_is_recorded(tmp_path):
    with ModelServer(lambda seen: "Hi") as named, ModelServer(lambda seen: "Hi") as other:
        ports = tuple(int(server.root.rpartition(":")[2]) for server in (named, other))
        task = write_task(
            tmp_path / "task",
            {"solution/solve.sh": FETCH % ports},
            network={"hosts": f"127.0.0.1:{ports[0]}"},
            criteria=[{"id": "seen", "reply": {"equals": "200 200 403 refused"}}],
        )
        cli("run", task, "-a", "oracle", "--out", tmp_path / "run", status=0)
    [row] = exported(tmp_path / "run")
    assert (row["score"], len(named.requests), len(other.requests)) == (1, 2, 0)
    events = benchwright.episode(tmp_path / "run", row["episode"])[0].events
    notes = [event.data for event in events if isinstance(event, Note) and event.name == "network"]
    seen = [(note["port"], note["allowed"], note["received"] > 0) for note in notes]
    assert seen == [(ports[0], True, True)] * 2 + [(ports[1], False, False)] * 2


def test_rules_match_whole_names_and_ports():
    rules = ["a.example", "*.B.example", "c.example:8443"]
    assert all(allowed(rules, *p) for p in [("a.example", 443), ("x.b.example", 80), ("c.example", 8443)])
    wrong = [("a.example", 22), ("x.a.example", 80), ("xb.example", 80), ("c.example", 443), ("", 80)]
    assert not any(allowed(rules, *place) for place in wrong)


def test_a_name_cannot_lead_to_this_machine():
    assert not reachable("a.example", "127.0.0.1")
    assert reachable("localhost", "127.0.0.1")


@pytest.mark.parametrize(
    ("network", "words"), [({"hosts": "https://a.example/"}, "must be a host"), ({}, "no hosts")]
)
def test_a_bad_block_is_refused(tmp_path, network, words):
    done = cli("check", write_task(tmp_path, network=network))
    assert done.status and words in done.text and "task.yaml:" in done.text
