"""Undoing files that take over a test run without being part of the work."""

import re
import sys

from benchwright.common.files import Entry, Files
from benchwright.evidence.record import Evidence

_HOOK = re.compile(
    r"(^|/)(conftest\.py|\.?pytest\.(ini|toml)|(site|user)customize(\.py$|/)|__pycache__/|[^/]*\.pyc$)"
    r"|^[^/]*\.(dist|egg)-info/entry_points\.txt"
)
_TEST_SETTINGS = re.compile(r"(^|/)(pyproject\.toml|setup\.cfg|tox\.ini)$")
_OPTIONS = re.compile(rb"addopts[^\n]*(?:\n[ \t]+[^\n]*)*")
# `python -m pytest` looks in the working folder first.
_SHADOWED = {*sys.stdlib_module_names, "pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments"}


def without_hooks(evidence: Evidence, prompt: str) -> Files:
    """The frozen workspace, with each test hook that the agent added or changed put back as it was."""
    hooks = {path for path in evidence.changes() if _is_hook(path, evidence, prompt)}
    kept = Files({path: entry for path, entry in evidence.workspace.items() if path not in hooks})
    return kept | {path: entry for path, entry in evidence.before.items() if path in hooks}


def without_escapes(workspace: Files) -> Files:
    """Without links that could lead a verifier to its own expected answers."""
    escapes = {
        path for path, entry in workspace.items() if entry.kind == "link" and _escapes(path, workspace)
    }
    return Files({path: e for path, e in workspace.items() if path not in escapes}) if escapes else workspace


def _escapes(path: str, workspace: Files) -> bool:
    """Follows the link as the kernel would. System programs, as in a virtual environment, are no escape."""
    resolved, pending, hops = ["workspace"], path.split("/"), 0
    while pending and hops < 40:
        part = pending.pop(0)
        resolved = resolved[:-1] if part == ".." else resolved if part in ("", ".") else [*resolved, part]
        if resolved[:1] in (["usr"], ["bin"], ["opt"]):
            return ".." in pending
        if resolved and resolved[0] != "workspace":
            return True
        if (entry := workspace.get("/".join(resolved[1:]))) and entry.kind == "link":
            resolved = [] if entry.note.startswith("/") else resolved[:-1]
            pending, hops = [*entry.note.split("/"), *pending], hops + 1
    return bool(pending) or not resolved


def _is_hook(path: str, evidence: Evidence, prompt: str) -> bool:
    if _HOOK.search(path):
        return True
    if _TEST_SETTINGS.search(path):
        return _test_options(evidence.before.get(path)) != _test_options(evidence.workspace.get(path))
    module = re.fullmatch(r"(\w+)(\.py|/__(init|main)__\.py)", path)
    if not module or module[1] not in _SHADOWED or path in evidence.before:
        return False
    return not re.search(rf"\b{module[1]}(\.py|/)", prompt)


def _test_options(entry: Entry | None) -> list[bytes] | None:
    if entry is None:
        return []
    return _OPTIONS.findall(entry.read()) if entry.kind == "file" and entry.size < 1 << 20 else None
