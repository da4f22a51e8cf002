"""A task as the rest of the program sees it, whatever format it came in."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from benchwright.common.errors import BenchwrightError, suggest
from benchwright.common.files import Files
from benchwright.common.hashing import digest
from benchwright.common.reach import may_contact, reading
from benchwright.tasks.overlay import as_text, variable_name
from benchwright.tasks.schema import BASE_VARIANT, SANDBOX_TOOLS
from benchwright.tasks.score_rule import ScoreRule
from benchwright.tasks.spec import Environment, Extension, Limits


@lru_cache(4096)  # a plan is gone through several times
def attempt_seed(run_seed: int, attempt: int) -> int:
    """The seed that every contestant meets in one attempt."""
    return int(digest(run_seed, attempt)[:7], 16)


T = TypeVar("T")
FIRST_SEED = attempt_seed(0, 1)
_MAX_VARIABLE = 100_000  # Linux refuses to start a program with a variable over 128 KiB


@dataclass(frozen=True)
class Criterion:
    id: str
    kind: str  # the check's name
    check: Extension
    group: str = "rules"
    weight: float = 1.0
    penalty: float = 0.0
    negate: bool = False
    description: str = ""
    cites: str = ""
    optional: bool = False

    @property
    def intact(self) -> bool:
        return self.check.intact and not self.negate

    def fingerprint(self, task: "Task") -> str:
        """Changes with what is checked, but not with how much it counts."""
        return digest(self.kind, self.check.fingerprint(task), self.negate)

    def settings(self) -> dict[str, Any]:
        names = ("id", "group", "weight", "penalty", "negate", "description", "cites", "optional")
        given = {name: value for name in names if (value := getattr(self, name))}
        return {**given, self.kind: self.check.settings()}


@dataclass(frozen=True, kw_only=True, eq=False)
class Task:
    """One variant of one task; for a seeded task, one instance of it."""

    suite: str
    id: str
    folder: Path
    prompt: str
    criteria: Sequence[Criterion]
    variant: str = BASE_VARIANT
    system: str = ""
    track: str = "general"
    tags: Mapping[str, str] = field(default_factory=dict)
    private: bool = False
    sources: Sequence[str] = ()
    limits: Limits = field(default_factory=Limits)
    tools: Sequence[str] = SANDBOX_TOOLS
    environment: Environment = field(default_factory=Environment)
    parts: Mapping[str, Extension] = field(default_factory=dict)
    score: ScoreRule = field(default_factory=ScoreRule)
    workspace: Files = field(default_factory=Files)
    grading: Files = field(default_factory=Files)
    solution: Files = field(default_factory=Files)
    seed: int = FIRST_SEED
    # A case's or an instance's values, for scripts and solutions. The agent never sees them.
    values: Mapping[str, Any] = field(default_factory=dict)
    # Folders laid over `folder`, topmost first: a seeded instance's, then its variants'.
    overlays: Sequence[Path] = ()
    # Shared by all instances of a seeded task, whose contents differ.
    generator_version: str = ""
    # Files outside `folder` that the generator was given.
    imports: Sequence[Path] = ()
    _referenced: dict[str, Path] = field(default_factory=dict, repr=False)
    _derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        extensions = (*self.parts.values(), *(criterion.check for criterion in self.criteria))
        addresses = [address for extension in extensions for address in extension.reaches()]
        may_contact(addresses + self.environment.reaches(), self.folder)

    def path(self, relative: str) -> Path:
        """A file or folder of the task, from the topmost overlay that has it."""
        candidates = (root / relative for root in self.overlays)
        found = next((path for path in candidates if path.exists()), self.folder / relative)
        # An instance lies in the cache, and holds no links.
        if found.is_relative_to(self.folder) or relative.startswith("/") or ".." in relative:
            reading(found, self.folder)
        self._referenced[relative] = found
        return found

    def files(self, relative: str) -> Files:
        """A folder of the task, with its variants' and its instance's files laid over it."""
        top, files = self.path(relative), Files()
        if relative.startswith("/") or ".." in relative:
            return Files.scan(top)
        for root in (self.folder, *reversed(self.overlays)):
            files |= Files.scan(root / relative)
        return files

    def referenced_files(self) -> Files:
        """What checks and parts have asked `path` for."""
        found = Files()
        for relative, path in self._referenced.items():
            found |= Files.scan(path, "/".join(p for p in Path(relative).parts if p not in ("..", "/")))
        return found

    def shared_files(self, root: Path) -> list[str]:
        """Of what the task reads, that which lies elsewhere in a suite."""
        outside = (path.resolve() for path in (*self._referenced.values(), *self.imports))
        inside = (p for p in outside if p.is_relative_to(root) and not p.is_relative_to(self.folder))
        return [path.relative_to(root).as_posix() for path in inside]

    def variables(self) -> dict[str, str]:
        """`values` as environment variables."""
        texts = {variable_name(name): as_text(value) for name, value in self.values.items()}
        return {name: text for name, text in texts.items() if len(text.encode()) < _MAX_VARIABLE}

    def derived(self, derive: Callable[..., T], *more: Hashable) -> T:
        """`derive(self, *more)`, worked out once for all of the task's attempts. It must not use the seed."""
        if (key := (derive, *more)) not in self._derived:
            self._derived[key] = derive(self, *more)
        return cast(T, self._derived[key])

    def with_seed(self, seed: int) -> "Task":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), seed=seed)
        return twin

    def tool_names(self) -> list[str] | None:
        """Every tool that the agent has, or None if some are known only at run time."""
        added = [part.tool_names(self) for part in self.parts.values()]
        return None if None in added else [*self.tools, *(name for names in added for name in names or ())]

    @cached_property
    def inputs(self) -> str:
        """A hash of what the agent meets. Nothing about grading is in it."""
        parts = {name: part.fingerprint(self) for name, part in self.parts.items()}
        settings = (self.limits.settings(), self.environment.settings(), list(self.tools))
        return digest(self.prompt, self.system, settings, self.workspace.digest, parts)

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        return {criterion.id: criterion.fingerprint(self) for criterion in self.criteria}

    @cached_property
    def version(self) -> str:
        """Changes with anything that could change a score."""
        counting = [(c.id, c.group, c.weight, c.penalty) for c in self.criteria]
        own = digest(self.inputs, self.fingerprints, counting, self.score.settings())
        return (self.generator_version or own)[:12]


@dataclass(frozen=True)
class Blueprint:
    """A task before its variant and seed are chosen. `a+b` is the variant `b` laid over `a`."""

    id: str
    build: Callable[[str, int], Task]
    variants: Sequence[str] = (BASE_VARIANT,)
    default_variants: Sequence[str] = (BASE_VARIANT,)
    seeded: bool = False
    _built: dict[tuple[str, int], Task] = field(default_factory=dict, repr=False)

    def has(self, variant: str) -> bool:
        return all(name in self.variants for name in variant.split("+"))

    def task(self, variant: str = "", seed: int = FIRST_SEED) -> Task:
        key = (variant or self.default_variants[0], seed if self.seeded else FIRST_SEED)
        if key not in self._built:
            self._built[key] = task = self.build(*key)
            task.version  # noqa: B018 - hashed once here, and not again for each seed
        task = self._built[key]
        return task if task.seed == seed else task.with_seed(seed)


@dataclass(frozen=True)
class Suite:
    name: str
    path: Path
    blueprints: Sequence[Blueprint]
    version: str = ""
    part: str = ""  # of a release
    # What flags such as --skill added: a record for the run, and folders that no sandbox may see.
    added: Mapping[str, Any] = field(default_factory=dict)
    hidden: Sequence[Path] = ()

    def tasks(self, variants: Sequence[str] = (), seed: int = FIRST_SEED) -> Iterator[Task]:
        """Each task in those of the named variants that it has; by default, in those its method needs."""
        for variant in variants:
            if not any(blueprint.has(variant) for blueprint in self.blueprints):
                known = {name for blueprint in self.blueprints for name in blueprint.variants}
                name = next((part for part in variant.split("+") if part not in known), variant)
                raise BenchwrightError(f"No task has the variant '{name}'. {suggest(name, known)}")
        for blueprint in self.blueprints:
            for variant in filter(blueprint.has, dict.fromkeys(variants or blueprint.default_variants)):
                yield blueprint.task(variant, seed)


# Runs a generator (its task's files, its script, environment and arguments), and gives the instance's folder.
Generate = Callable[[Files, str, Environment, Sequence[int]], Path]


@dataclass(frozen=True)
class Reading:
    """How to read a suite. `options` are a format's own switches; `generate` comes from a layer above."""

    globs: Sequence[str] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    generate: Generate | None = None

    def wants(self, task_id: str) -> bool:
        """A glob that matches a folder matches all the tasks and cases in it."""
        patterns = (pattern for glob in self.globs for pattern in (glob, f"{glob}/*"))
        return not self.globs or task_id in self.globs or any(fnmatchcase(task_id, p) for p in patterns)
