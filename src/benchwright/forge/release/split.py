"""Which tasks are kept private."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from benchwright.forge.release.repositories import Age
from benchwright.forge.weights import apportion


def private_folders(
    families: Mapping[Path, str],
    fixed: Mapping[Path, bool],
    share: float,
    salt: str,
    ages: Mapping[Path, Age],
) -> set[Path]:
    """About `share` of each family, drawn by a salted hash. `fixed` holds those whose side is settled."""
    private = {folder for folder, hidden in fixed.items() if hidden}
    # A later commit holds an earlier one's answer, so of a repository's tasks the newest are private.
    for repository in {repository for repository, _ in ages.values()}:
        own = sorted((f for f in ages if ages[f][0] == repository), key=ages.__getitem__, reverse=True)
        private.update(folder for folder in own[: round(share * len(own))] if folder not in fixed)
    families = {folder: family for folder, family in families.items() if folder not in ages}
    quotas = apportion(Counter(families.values()), round(share * len(families)))
    for family, quota in quotas.items():
        members = [folder for folder in families if families[folder] == family]
        free = sorted(
            (folder for folder in members if folder not in fixed),
            key=lambda folder: hashlib.sha256(f"{salt} {folder.name}".encode()).digest(),
        )
        private.update(free[: max(quota - len(private.intersection(members)), 0)])
    return private
