"""A run folder made from another, with only what the source shows. Nothing else is copied."""

from pathlib import Path

from benchwright.common.hashing import digest
from benchwright.evidence.store import Store
from benchwright.reporting.exports.source import Source


def copy_run(source: Source, folder: Path) -> None:
    with Store.write(folder) as copy, copy.transaction():
        for row in source.rows():
            episode, definition = row["episode"], source.definition(row)
            # Without the hash of its inputs, the copy can be read but never taken for a run to go on with.
            copy.enrol(row, episode, "")
            if evidence := source.evidence(row):
                copy.save_evidence(episode, evidence, played=row["status"] != "error")
            if definition:
                copy.save_definition(digest(definition), definition)
            copy.save_verdicts(episode, ((name, "", v) for name, v in source.verdicts(row).items()))
            copy.save_row(row, digest(definition))
