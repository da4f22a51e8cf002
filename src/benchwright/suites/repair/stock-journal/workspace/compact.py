"""Nightly: archive all but the newest journal files, and write a snapshot."""

import gzip

import journal
from ledger import Ledger

ledger = Ledger()
(journal.DATA / "archive").mkdir(exist_ok=True)
for path in journal.segments()[:-2]:
    (journal.DATA / "archive" / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
    path.unlink()
ledger.save()
