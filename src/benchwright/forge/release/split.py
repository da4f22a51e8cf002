"""Which tasks are kept private."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from benchwright.forge.weights import apportion


def private_folders(
    families: Mapping[Path, str], fixed: Mapping[Path, bool], share: float, salt: str
) -> set[Path]:
    """About `share` of each family, drawn by a salted hash. `fixed` holds those whose side is settled."""
    quotas = apportion(Counter(families.values()), round(share * len(families)))
    private = {folder for folder, hidden in fixed.items() if hidden}
    for family, quota in quotas.items():
        members = [folder for folder in families if families[folder] == family]
        free = sorted(
            (folder for folder in members if folder not in fixed),
            key=lambda folder: hashlib.sha256(f"{salt} {folder.name}".encode()).digest(),
        )
        private.update(free[: max(quota - len(private.intersection(members)), 0)])
    return private
