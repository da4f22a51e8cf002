import json

from support.commands import cli
from support.judging import add_output, output_line, pending, vote
from support.model_server import ModelServer, call
from support.pages import COUNTER, flow, page_task, verdicts


def test_an_agent_judge_drives_the_page_through_batch_files_over_several_rounds(starts):
    page_task(COUNTER, {"keeps": {"page_judge": {"criterion": "The count survives a reload.", "drive": 3}}})
    command = ("run", "s", "-a", "oracle", "--judge", "batch/x", "--out", "run")
    rounds = [
        call("click", name="More") + call("click", name="Less"),
        call("reload") + call("screenshot"),
        vote(True, "It still says 1."),
    ]
    for answer in rounds:
        cli(*command, status=3)
        (request,) = pending()
        add_output([output_line(request, answer)])
    cli(*command, status=0)

    results = [m["content"] for m in request["body"]["messages"] if m["role"] == "tool"]
    assert 'status "Count": "1"' in results[0]
    assert 'there is no control "Less"' in results[1]
    assert 'status "Count": "1"' in results[2], "the click of the earlier round was made again"
    assert json.dumps(request).count("data:image/jpeg;base64,") == 2
    verdict = verdicts()["keeps"]
    assert (verdict.value, list(verdict.details["images"])) == (1, ["as it opens", "judge's screenshot 1"])


def test_a_question_is_keyed_on_the_files_and_the_recipe_and_not_on_what_is_drawn(starts):
    page = "<body><script>document.write(crypto.randomUUID())</script>"
    criteria = {"loads": flow({"no_errors": True}), "look": {"page_judge": {"criterion": "It is tidy."}}}

    def ask(run):
        cli(
            "run",
            "s",
            "-a",
            "oracle",
            "-a",
            "noop",
            "--judge",
            "openai/a",
            "--out",
            run,
            env=server.env,
            status=0,
        )
        assert verdicts("noop", run)["look"].value == 0
        details = verdicts(run=run)["look"].details
        return details["question"], details["images"]

    with ModelServer(lambda request: vote()) as server:
        page_task(page, criteria)
        here, there = ask("here"), ask("there")
        page_task(page + "<p>More</p>", criteria)
        changed = ask("changed")
    assert here[0] == there[0] != changed[0]
    assert here[1] != there[1]
    assert len(starts) == 3, "rules and screenshots share a browser"
