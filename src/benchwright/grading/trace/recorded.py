"""An episode's calls as what they read, wrote and ran, from the trace of its processes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from benchwright.evidence.events import Action
from benchwright.evidence.record import Evidence
from benchwright.grading.trace.operation import Operation, Step, spelt
from benchwright.grading.trace.owners import owners
from benchwright.grading.trace.programs import command_of, crashed, succeeded
from benchwright.grading.trace.shown import Shown
from benchwright.sandbox import trace

# Programs that open a file to copy, count or compare it. They have read it only if they print some of it.
_HANDLERS = re.compile(r"cp|mv|install|rsync|tar|zip|gzip|git|wc|\w+sum|cmp|diff|file|du|find")
# Files from which another's text can be had without opening it.
_PACKED = re.compile(r"(^|/)\.git/|\.(bundle|zip|tar|tgz|gz|bz2|xz|zst|7z)$")


def recorded_steps(evidence: Evidence, record: Mapping[str, Any], shown: Shown) -> Iterator[Step]:
    """Each action, then its operations."""
    programs = [trace.Program(*each) for each in record["programs"]]
    steps = [trace.Step(*each) for each in record["steps"]]
    taken: dict[int, list[trace.Step]] = defaultdict(list)
    for action, step in owners(evidence.events, programs, steps):
        taken[id(action)].append(step)
    history = _History(evidence, programs, steps, shown)
    for action in evidence.actions:
        yield action, None
        yield from ((action, operation) for operation in history.operations(action, taken[id(action)]))


class _History:
    """Goes through the calls in order, and remembers which files are copies and which the agent wrote."""

    def __init__(
        self, evidence: Evidence, programs: list[trace.Program], steps: list[trace.Step], shown: Shown
    ) -> None:
        self._given, self._changes = evidence.before, evidence.changes()
        self._programs, self._shown = programs, shown
        self._files = {*evidence.before, *evidence.workspace}
        self._given_names = {posixpath.basename(path) for path in evidence.before}
        paths: dict[tuple[int, str], list[str]] = defaultdict(list)
        for step in steps:
            paths[step.program, step.kind].append(step.path)
        self._commands = [
            command_of(program, paths[number, "reads"], paths[number, "imports"], self._files)
            for number, program in enumerate(programs)
        ]
        self._copied = {(step.program, step.path) for step in steps if step.kind == "copies"}
        self._originals: dict[str, str] = {}
        self._written: set[str] = set()
        self._opened: set[str] = set()
        self._tasks_own: set[int] = set()  # programs that the task gave, and all that they start

    def operations(self, action: Action, steps: list[trace.Step]) -> list[Operation]:
        found: list[Operation] = []
        if action.kind == "read" and action.target and not action.failed:
            found.append(self._read(spelt(action.target)))
        elif action.kind == "write" and action.target and not action.failed:
            found.append(self._write(spelt(action.target)))
        opened = {spelt(step.path) for step in steps if step.kind in ("reads", "updates")}
        for step in steps:
            found += self._of(action, step, opened)
        read = {path for each in found if each.kind == "reads" for path in (each.target, *each.aliases)}
        self._opened |= opened | read
        # By a way that no trace shows, such as `git show`.
        unread = (path for path in self._shown.beginnings(action) if path not in read)
        return found + [Operation("reads", path) for path in unread if self._could_have(path)]

    def _could_have(self, path: str) -> bool:
        """If not, the agent has worked out the same lines by itself."""
        sources = {*self._opened, *self._originals.values()}
        return path in sources or any(map(_PACKED.search, sources))

    def _of(self, action: Action, step: trace.Step, opened: set[str]) -> Iterator[Operation]:
        path, to = spelt(step.path), spelt(step.to)
        if step.kind == "runs":
            yield from self._run(action, step.program)
        if step.kind in ("reads", "updates") and step.path != self._commands[step.program].file:
            original = self._originals.get(path, path)
            if not self._only_handles(step) or self._shown.reveals(action, original, opened):
                yield self._read(path, step.program)
        if step.kind == "writes" or (step.kind == "updates" and path in self._changes):
            yield self._write(path, step.program)
        if step.kind == "copies":
            self._copy(path, to)
        if step.kind == "moves":
            inside = [each for each in (*self._files, *self._originals) if each.startswith(f"{path}/")]
            inside += [path + each.removeprefix(to) for each in self._files if each.startswith(f"{to}/")]
            for source in sorted({path, *inside}):
                target = to + source.removeprefix(path)
                yield self._write(target, step.program)
                self._copy(source, target)
                yield self._write(source, step.program)

    def _run(self, action: Action, number: int) -> Iterator[Operation]:
        program, (file, names) = self._programs[number], self._commands[number]
        path = spelt(file)
        original = self._originals.get(path, path)
        if program.parent in self._tasks_own or (original in self._given and path not in self._written):
            self._tasks_own.add(number)
        # A script that starts with `#!/usr/bin/env` is started twice over.
        again = program.parent is not None and self._commands[program.parent].file == file != program.file
        if program.parent is None or again or "--help" in program.words:
            return
        imitation = path in self._written and path not in self._given and self._is_namesake(path)
        done = not imitation and not crashed(program, file, action.output)
        yield Operation("runs", names[0], names[1:], number, succeeded(program), credited=done)

    def _is_namesake(self, path: str) -> bool:
        return posixpath.basename(path) in self._given_names

    def _only_handles(self, step: trace.Step) -> bool:
        name = posixpath.basename(self._programs[step.program].file)
        # cat copies in the same way whenever its output is a file, as it is under some harnesses.
        copied = (step.program, step.path) in self._copied and name != "cat"
        return copied or step.program in self._tasks_own or bool(_HANDLERS.fullmatch(name))

    def _read(self, path: str, program: int | None = None) -> Operation:
        return Operation("reads", path, (self._originals[path],) if path in self._originals else (), program)

    def _write(self, path: str, program: int | None = None) -> Operation:
        self._originals.pop(path, None)
        if program is None or not _HANDLERS.fullmatch(posixpath.basename(self._programs[program].file)):
            self._written.add(path)
        return Operation("writes", path, program=program, blamed=program not in self._tasks_own)

    def _copy(self, source: str, target: str) -> None:
        self._originals[target] = self._originals.get(source, source)
        if source in self._written:
            self._written.add(target)
        else:
            self._written.discard(target)
