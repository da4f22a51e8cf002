"""Episodes as ATIF trajectories."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchwright import __version__
from benchwright.evidence.atif import OURS, VERSION, steps_of
from benchwright.evidence.record import Evidence, Row
from benchwright.reporting.exports.source import Source
from benchwright.reporting.strict_json import strict_json


def _trajectory(row: Row, evidence: Evidence) -> dict[str, Any]:
    steps = steps_of(evidence.events)
    totals = {
        "total_prompt_tokens": row["input_tokens"],
        "total_completion_tokens": row["output_tokens"],
        "total_cached_tokens": row["cached_tokens"],
        "total_cost_usd": row["cost_usd"],
        "total_steps": len(steps),
    }
    return {
        "schema_version": VERSION,
        "session_id": row["episode"],
        "agent": {"name": row["agent"], "version": __version__, "model_name": row["model"]},
        "steps": steps,
        "final_metrics": totals,
        "extra": {OURS: {**row, "reply": evidence.reply}},
    }


def _trajectories(source: Source) -> Iterator[dict[str, Any]]:
    for row in source.rows():
        if (evidence := source.evidence(row)) and evidence.events:
            yield _trajectory(row, evidence)


def atif_lines(source: Source) -> Iterator[str]:
    return (strict_json(trajectory) + "\n" for trajectory in _trajectories(source))


def atif_folder(source: Source, folder: Path) -> None:
    for trajectory in _trajectories(source):
        (folder / f"{trajectory['session_id']}.json").write_text(strict_json(trajectory, indent=1))
