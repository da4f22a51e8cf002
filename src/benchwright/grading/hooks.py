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
    entries = dict(evidence.workspace)
    for path in evidence.changes():
        if _is_hook(path, evidence, prompt):
            entries.pop(path, None)
            if path in evidence.before:
                entries[path] = evidence.before[path]
    return Files(entries)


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
