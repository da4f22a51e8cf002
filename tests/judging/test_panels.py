import pytest
from support.judging import judged, replying_task, vote
from support.model_server import ModelServer, error

ANSWERS = {"y": vote(True), "n": vote(False), "x": error(503)}


@pytest.mark.parametrize(
    ("votes", "flags", "value", "asked"),
    [
        ("yyn", [], 1, 3),
        ("ynn", [], 0, 3),
        ("yn", [], None, 2),
        ("yyx", [], 1, 3),  # the missing vote could not have changed it
        ("ynx", [], None, 3),
        ("yyy", ["--unanimous"], 1, 3),
        ("nn", ["--unanimous"], 0, 2),
        ("yyn", ["--unanimous"], None, 3),
        ("yyx", ["--unanimous"], None, 3),
        ("yn", ["--tie-breaker", "openai/n9"], 0, 3),
        ("yn", ["--tie-breaker", "openai/x9"], None, 3),
        ("yy", ["--tie-breaker", "openai/n9"], 1, 2),
        ("yx", ["--tie-breaker", "openai/y9"], None, 2),  # an outage is not a tie
        ("yyn", ["--unanimous", "--tie-breaker", "openai/n9"], 0, 4),
    ],
)
def test_a_panel_decides_and_every_vote_is_stored(votes, flags, value, asked):
    replying_task("s")
    judges = [f"openai/{letter}{number}" for number, letter in enumerate(votes)]
    with ModelServer(lambda request: ANSWERS[request.model[0]]) as server:
        verdict = judged(server, *flags, judges=judges, status=3 if value is None else 0)["cause"]
    stored = verdict.details["votes"]
    assert (verdict.value, len(stored), len(server.requests)) == (value, asked, asked)
    expected = [(judge, {"y": True, "n": False}.get(judge[7])) for judge in judges]
    assert [(cast["judge"], cast.get("met")) for cast in stored[: len(votes)]] == expected


def test_a_judge_added_to_the_panel_is_the_only_one_asked():
    replying_task("s")
    with ModelServer(lambda request: ANSWERS[request.model[0]]) as server:
        assert "tied" in judged(server, judges=["openai/y1", "openai/n1"], status=3)["cause"].reason
        assert judged(server, judges=["openai/y1", "openai/n1", "openai/y2"])["cause"].value == 1
    assert sorted(request.model for request in server.requests) == ["n1", "y1", "y2"]


@pytest.mark.parametrize(("flags", "value"), [([], 0.5), (["--unanimous"], 0.1)])
def test_scores_give_their_median_or_under_unanimity_their_least(flags, value):
    replying_task("s", criteria=[{"id": "c", "judge": {"criterion": "c", "score": True}}])
    with ModelServer(lambda request: {"reason": "r", "score": float(request.model)}) as server:
        assert judged(server, *flags, judges=["openai/0.1", "openai/0.5", "openai/1"])["c"].value == value
