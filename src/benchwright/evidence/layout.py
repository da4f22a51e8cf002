"""The run format: its tables, its version, and how a row is stored."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from operator import itemgetter
from pathlib import Path
from typing import Any, cast

from benchwright.common.errors import BenchwrightError
from benchwright.evidence.record import Row

FORMAT_VERSION = 1
DATABASE = "run.sqlite"

COLUMNS = tuple(Row.__annotations__)
_in_order = itemgetter(*COLUMNS)
_JSON = ("tags", "verdicts", "groups", "metrics")
_TRUTH = ("passed", "gate_passed", "isolated", "modified")

# A slot is one place in the grid (task, variant, agent, model, attempt); one episode in it is current.
_TABLES = f"""
CREATE TABLE episodes (
    episode TEXT PRIMARY KEY, {", ".join(COLUMNS[1:])},
    slot TEXT, inputs TEXT, current DEFAULT 1, played DEFAULT 0, definition TEXT, graded_as TEXT DEFAULT ''
);
CREATE INDEX episodes_by_slot ON episodes (slot);
CREATE TABLE evidence (episode TEXT PRIMARY KEY, record BLOB);
CREATE TABLE verdicts (episode TEXT, criterion TEXT, key TEXT, value REAL, reason, waiting, details, at);
CREATE INDEX verdicts_by_episode ON verdicts (episode);
CREATE TABLE votes (key TEXT PRIMARY KEY, answer TEXT);
CREATE TABLE spending (episode TEXT, role TEXT, model TEXT, input, cached, output, cost_usd REAL);
CREATE INDEX spending_by_episode ON spending (episode);
CREATE TABLE definitions (key TEXT PRIMARY KEY, record TEXT);
CREATE TABLE commands (record TEXT);
PRAGMA user_version = {FORMAT_VERSION};
"""
INSERT_ROW = (
    f"INSERT OR IGNORE INTO episodes ({', '.join(COLUMNS)}, slot, inputs) VALUES (?, ?{', ?' * len(COLUMNS)})"
)
UPDATE_ROW = (
    f"UPDATE episodes SET {' = ?, '.join(COLUMNS)} = ?, definition = ?, graded_as = ? WHERE episode = ?"
)


def encode_row(row: Row) -> list[Any]:
    values = cast(dict[str, Any], row)
    texts = {name: "{}" if values[name] == {} else json.dumps(values[name]) for name in _JSON}
    return list(_in_order(values | texts))


def decode_row(stored: Sequence[Any]) -> Row:
    row = dict(zip(COLUMNS, stored, strict=True))
    row.update({name: json.loads(row[name]) for name in _JSON})
    row.update({name: bool(row[name]) for name in _TRUTH if row[name] is not None})
    return cast(Row, row)


def _version(database: sqlite3.Connection, folder: Path) -> int:
    try:
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.DatabaseError as error:
        raise BenchwrightError(f"{folder / DATABASE} cannot be read: {error}") from error
    if version > FORMAT_VERSION:
        raise BenchwrightError(
            f"{folder} is in run format {version}, and this benchwright reads up to {FORMAT_VERSION}. "
            "Upgrade benchwright to open it."
        )
    return version


@contextmanager
def reader(folder: Path) -> Iterator[sqlite3.Connection]:
    address = f"{(folder / DATABASE).resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True, isolation_level=None, timeout=30)) as database:
        if not _version(database, folder):
            raise BenchwrightError(f"{folder} holds no episodes yet")
        yield database


@contextmanager
def writer(folder: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None, timeout=30)) as database:
        version = _version(database, folder)
        # A commit writes each page that it touches whole, and ours touch several for a few bytes each.
        database.executescript("PRAGMA page_size = 1024; PRAGMA wal_autocheckpoint = 4000;")
        # A commit then costs no disk flush, and still survives the process being killed.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        if not version:
            database.executescript(f"BEGIN; {_TABLES} COMMIT;")
        try:
            yield database
        finally:
            # Back to a single file that opens on read-only media, unless somebody is still reading.
            with suppress(sqlite3.Error):
                database.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE;")
