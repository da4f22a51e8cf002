"""A workspace from a git repository: one commit's files, with a fresh history that cannot hold the fix."""

import os
import re
import subprocess
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from benchwright.common.errors import BenchwrightError
from benchwright.common.files import Files
from benchwright.common.hashing import digest
from benchwright.common.machine import cache_dir, made_once
from benchwright.common.text import brief
from benchwright.tasks.schema import GitSource

# The same commit must give the same bytes on every machine, whatever the user's git settings.
_NEUTRAL = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{
        f"GIT_{role}_{name}": value
        for role in ("AUTHOR", "COMMITTER")
        for name, value in (("NAME", "dev"), ("EMAIL", "dev@example.com"), ("DATE", "2020-01-01T00:00:00Z"))
    },
}


def git(folder: Path, *arguments: str, variables: Mapping[str, str] | None = None) -> str:
    inherited = {
        k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    }
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            env={**inherited, "GIT_TERMINAL_PROMPT": "0", **(variables or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except FileNotFoundError:
        raise BenchwrightError(
            "git is not installed. Install it, for example with: apt install git"
        ) from None
    if done.returncode:
        raise BenchwrightError(
            f"git {arguments[0]} failed: {brief(done.stderr.decode(errors='replace'), 300)}"
        )
    return done.stdout.decode(errors="replace").strip()


def repository_of(address: str, commit: str, base: Path) -> Path:
    """A path from `base`, or a cached mirror of a URL that has the commit."""
    remote = "://" in address or re.match(r"[\w.-]+@[\w.-]+:", address)
    repository = _mirror(address, commit) if remote else base / address
    if not repository.is_dir():
        raise BenchwrightError(f"there is no repository at {address}")
    return repository


def checkout(source: GitSource, task_folder: Path) -> Path:
    repository = repository_of(source.git, source.commit, task_folder)
    if not source.commit:
        return _with_history(repository, source.git)
    commit = _resolve(repository, source.commit)
    if commit is None:
        raise BenchwrightError(f"{source.git} has no commit '{source.commit}'")
    target = cache_dir("checkouts") / commit
    if not target.exists():
        with made_once(target) as folder:
            _export(repository, commit, folder)
    return target


def _with_history(folder: Path, name: str) -> Path:
    if (folder / ".git").exists() or (folder / "HEAD").is_file():
        raise BenchwrightError(f"{name} is a repository. Name one of its commits")
    files = Files.scan(folder)
    if not (target := cache_dir("checkouts") / files.digest).exists():
        with made_once(target) as copy:
            files.write_to(copy)
            _start_history(copy)
    return target


def _resolve(repository: Path, name: str) -> str | None:
    git(repository, "rev-parse", "--git-dir")
    try:
        return git(repository, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
    except BenchwrightError:
        return None


@cache
def _mirror(url: str, commit: str) -> Path:
    target = cache_dir("repositories") / digest(url)
    if not target.exists():
        with made_once(target) as folder:
            git(folder, "clone", "--quiet", "--mirror", "--", url, ".")
    elif not (re.fullmatch(r"[0-9a-f]{7,64}", commit) and _resolve(target, commit)):
        git(target, "fetch", "--quiet", "--prune")
    return target


def _export(repository: Path, commit: str, folder: Path) -> None:
    # Not `git archive`, which drops files marked export-ignore, often the tests.
    apart = {
        **_NEUTRAL,
        "GIT_DIR": git(repository, "rev-parse", "--absolute-git-dir"),
        "GIT_INDEX_FILE": str(folder.parent / "index"),
        "GIT_WORK_TREE": str(folder),
    }
    git(folder, "read-tree", "--no-sparse-checkout", commit, variables=apart)
    git(folder, "checkout-index", "--all", variables=apart)
    _start_history(folder)


def _start_history(folder: Path) -> None:
    for step in (
        ("init", "--quiet", "--template=", "--initial-branch=main"),
        ("config", "core.logAllRefUpdates", "false"),
        ("config", "user.name", "dev"),
        ("config", "user.email", "dev@example.com"),
        ("add", "--all", "--force"),
        ("commit", "--quiet", "--allow-empty", "--message", "Initial commit"),
    ):
        git(folder, *step, variables=_NEUTRAL)
    # Made anew without file times, which would change the workspace's hash.
    (folder / ".git/index").unlink(missing_ok=True)
    git(folder, "read-tree", "HEAD", variables=_NEUTRAL)
