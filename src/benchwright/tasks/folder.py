"""Our own format: a folder with a task.yaml, which may make many tasks."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchwright.common import reach
from benchwright.common.errors import BenchwrightError, Fault, Faults, suggest
from benchwright.common.files import Files
from benchwright.common.hashing import digest
from benchwright.common.plugins import PARTS
from benchwright.common.text import read_text
from benchwright.tasks.building import Collector, Draft, line_end_fault
from benchwright.tasks.overlay import apply_variant, merge, without
from benchwright.tasks.placeholders import fill, placeholders
from benchwright.tasks.schema import BASE_VARIANT, Family, SuiteFields, TaskFields
from benchwright.tasks.spec import Environment
from benchwright.tasks.task import Blueprint, Reading, Suite, Task
from benchwright.tasks.yaml_source import Document, PlacedDict, Written, load_yaml

if TYPE_CHECKING:
    from benchwright.tasks.cases import Row

TASK_FILE, SUITE_FILE = "task.yaml", "suite.yaml"
_MAX_DEPTH = 3
_LEVEL = "level-"
_LOOKALIKE = re.compile(r"(task|suite)s?\.ya?ml(\.txt)?", re.IGNORECASE)


def suite_root(folder: Path) -> Path | None:
    """A task or a folder of tasks that is run by itself is still part of its suite."""
    reach = _MAX_DEPTH + (folder / TASK_FILE).is_file()
    return next((p for p in [folder, *folder.parents][:reach] if (p / SUITE_FILE).is_file()), None)


def read_suite(path: Path, reading: Reading) -> Suite:
    found = Collector()
    single = (path / TASK_FILE).is_file()
    root = suite_root(path)
    fields, defaults = SuiteFields(), PlacedDict()
    if root:
        with found.catch():
            document = _mapping_file(root / SUITE_FILE)
            if isinstance(document.data.get("defaults"), PlacedDict):
                defaults = document.data["defaults"]
            fields = document.validate(SuiteFields)
    name = fields.name or (root or (path.parent if single else path)).name
    blueprints: list[Blueprint] = []
    for folder in _task_folders(path, found):
        task_id = folder.name if folder == (root or path) else folder.relative_to(root or path).as_posix()
        if reading.wants(task_id) or any("/" in glob for glob in reading.globs):
            with found.catch():
                blueprints += _TaskFolder(name, task_id, folder, defaults, reading).blueprints()
    for blueprint in blueprints:
        # Each level costs a run of the generator, and so is made only when it is asked for.
        for variant in (v for v in blueprint.variants if not (blueprint.seeded and v.startswith(_LEVEL))):
            with found.catch():
                blueprint.task(variant)
    found.finish()
    return Suite(name, path, blueprints, fields.version)


def flattened(folder: Path) -> dict[str, Any]:
    """A task file's values over its suite's defaults; for a suite's own folder, just the defaults."""
    root = suite_root(folder)
    defaults = _mapping_file(root / SUITE_FILE).data.get("defaults", PlacedDict()) if root else PlacedDict()
    own = _mapping_file(folder / TASK_FILE).data if (folder / TASK_FILE).is_file() else PlacedDict()
    return dict(merge(defaults, own))


def _mapping_file(path: Path) -> Document:
    document = load_yaml(path)
    if document.data is None:
        return Document(path, PlacedDict())
    if not isinstance(document.data, PlacedDict):
        raise Faults(Fault(path, 1, "must be a mapping of keys to values", "See docs/guides/tasks.md"))
    return document


def _task_folders(path: Path, found: Collector, depth: int = 0) -> Iterator[Path]:
    names = sorted(os.listdir(path))
    for like in filter(None, map(_LOOKALIKE.fullmatch, names)):
        if (proper := f"{like[1].lower()}.yaml") not in names and TASK_FILE not in names:
            found.faults.append(Fault(path / like[0], None, "would be ignored", f"Rename it {proper}"))
    if depth and SUITE_FILE in names:
        advice = "Name that folder by itself, since suites do not nest"
        found.faults.append(Fault(path / SUITE_FILE, None, "would be ignored", advice))
    elif TASK_FILE in names:
        yield path
    elif depth and {"workspace", "solution"}.issubset(names):
        found.faults.append(Fault(path, None, f"looks like a task but has no {TASK_FILE}", "Add one"))
    elif depth < _MAX_DEPTH:
        for name in names:
            if name[0] not in "._" and (path / name).is_dir() and reach.may_read(path / name):
                yield from _task_folders(path / name, found, depth + 1)


def _with_implied(data: PlacedDict, path: Path) -> PlacedDict:
    own = {*TaskFields.model_fields, *Family.model_fields, "criteria"}
    for key in [key for key in data if key not in own and key in PARTS]:
        data = PARTS[key].extend_file(data, path)
    return data


class _TaskFolder:
    def __init__(
        self, suite: str, task_id: str, folder: Path, defaults: PlacedDict, reading: Reading
    ) -> None:
        self._suite, self._id, self._folder, self._reading = suite, task_id, folder, reading
        own = _mapping_file(folder / TASK_FILE)
        self._document = Document(own.path, _with_implied(merge(defaults, own.data), own.path))
        given = {key: value for key, value in self._document.data.items() if key in Family.model_fields}
        self._family = self._document.validate(Family, value=given)
        self._levels = {f"{_LEVEL}{level}": level for level in range(1, self._family.levels + 1)}
        self._scan = cache(self._scanned)
        self._columns: set[str] = set()
        self._first_seen: dict[Fault, Fault] = {}

    def _scanned(self, path: Path) -> Files:
        linked = path.name == "workspace" and path.is_symlink()
        if linked and self._folder.resolve().is_relative_to(os.path.realpath(path)):
            cause = "is a link to a folder that holds the task, whose grading the agent would see"
            raise Faults(Fault(path, None, cause, "Name that folder in `workspace: {git: ...}` instead"))
        return Files.scan(path)

    def blueprints(self) -> list[Blueprint]:
        family = self._family
        named = [name for name in family.variants if name != BASE_VARIANT]
        # Where a method always needs a variant, the bare task is not one of its conditions.
        bare = BASE_VARIANT in family.default_variants or BASE_VARIANT in family.variants
        variants = [BASE_VARIANT, *named] if bare else named
        variants += [name for name in self._levels if name not in variants]
        self._check_variants(variants)
        seeded = bool(family.generator)
        builders = (
            {name: partial(self._build_case, name, row) for name, row in self._cases().items()}
            if family.cases
            else {self._id: partial(self._build, self._id, {})}
        )
        return [
            Blueprint(name, build, variants, family.default_variants, seeded)
            for name, build in builders.items()
            if self._reading.wants(name)
        ]

    def _check_variants(self, variants: list[str]) -> None:
        fault = self._document.fault
        faults = [
            fault(["default_variants"], f"there is no variant '{name}'", suggest(name, variants))
            for variant in self._family.default_variants
            for name in variant.split("+")
            if name not in variants
        ]
        if self._levels and not self._family.generator:
            faults.append(fault(["levels"], "levels are made by a generator", "Add generator: generate.py"))
        if self._family.imports and not self._family.generator:
            faults.append(fault(["imports"], "imports are for a generator", "Add generator: generate.py"))
        if self._family.level > self._family.levels:
            advice = f"`levels` is {self._family.levels}"
            faults.append(fault(["level"], f"there is no level {self._family.level}", advice))
        for name, overlay in self._family.variants.items():
            if "+" in name or "/" in name or name.startswith("."):
                faults.append(
                    fault(["variants", name], f"'{name}' cannot name a variant", "Use a plain word")
                )
            if not isinstance(overlay.get("add_criteria", []), list):
                faults.append(fault(["variants", name, "add_criteria"], "add_criteria must be a list"))
            if isinstance(overlay.get("prompt_suffix", ""), list | dict | bool | None):
                faults.append(fault(["variants", name, "prompt_suffix"], "prompt_suffix must be text"))
        for stray in sorted((self._folder / "variants").glob("*/")):
            if stray.name not in variants:
                faults.append(Fault(stray, None, "belongs to no variant", suggest(stray.name, variants)))
        if faults:
            raise Faults(*faults)

    def _cases(self) -> dict[str, "Row"]:
        from benchwright.tasks.cases import read_cases

        path = reach.reading(self._folder / self._family.cases, self._folder)
        if not path.is_file():
            raise Faults(self._document.fault(["cases"], f"there is no table {self._family.cases}"))
        cases = read_cases(path, placeholders(self._document.data), self._family.id_column)
        self._columns = {column for row in cases.values() for column in row.values}
        return {f"{self._id}/{name}": row for name, row in cases.items()}

    def _build_case(self, task_id: str, row: "Row", variant: str, seed: int) -> Task:
        """A fault that many rows share is told once, with the first of them."""
        try:
            return self._build(task_id, row.values, variant, seed)
        except Faults as error:
            where = f", with the row at {self._family.cases}:{row.line}"
            told = (
                self._first_seen.setdefault(f, replace(f, message=f.message + where)) for f in error.faults
            )
            raise Faults(*told) from None

    def _build(self, task_id: str, case: dict[str, Any], variant: str, seed: int) -> Task:
        data = without(self._document.data, *Family.model_fields)
        overlays: list[Path] = []
        for name in filter(self._family.variants.__contains__, variant.split("+")):
            data = apply_variant(data, self._document.data["variants"][name])
            overlays.insert(0, self._folder / "variants" / name)
        document, values = Document(self._document.path, data), dict(case)
        identity: dict[str, Any] = {"suite": self._suite, "id": task_id, "variant": variant, "seed": seed}
        chosen = [self._levels[name] for name in variant.split("+") if name in self._levels]
        level = chosen[-1] if chosen else self._family.level or self._family.levels
        if script := self._family.generator:
            instance = self._instance(script, [seed, level] if level else [seed])
            overlays = [*(instance / "variants" / o.name for o in overlays), instance, *overlays]
            values |= _instance_values(instance / "values.json")
            made_from = (data, case, self._own_files.digest)
            identity["generator_version"] = digest(*made_from, level) if level else digest(*made_from)
            identity["imports"] = [self._folder / name for name in self._family.imports]
        if self._family.cases or script:
            document = fill(document, values, self._columns)
        identity["values"] = values
        task = Draft(document, self._folder, overlays, identity, self._scan).build()
        if level:
            task = replace(task, tags={**task.tags, "level": str(level)})
        # By this, intervals know that one template's cases are not independent.
        return replace(task, tags={"template": self._id, **task.tags}) if self._family.cases else task

    @cached_property
    def _own_files(self) -> Files:
        """What a generator may read. Without task.yaml, so that editing a criterion makes no new instance."""
        files = {path: entry for path, entry in self._scan(self._folder).items() if path != TASK_FILE}
        for name in self._family.imports:
            path = reach.reading(self._folder / name, self._folder)
            if not path.is_file():
                cause = f"{name} is a folder" if path.is_dir() else f"there is no file {name}"
                advice = "Give each file's path from the task's folder, such as ../_shared/kit.py"
                raise Faults(self._document.fault(["imports"], cause, advice))
            if path.name in files:
                raise Faults(self._document.fault(["imports"], f"the task already has a file {path.name}"))
            files |= self._scan(path)
        return Files(files)

    def _instance(self, script: str, arguments: list[int]) -> Path:
        if script not in self._own_files:
            raise Faults(self._document.fault(["generator"], f"there is no script {script}"))
        if fault := line_end_fault(self._folder / script, self._own_files[script]):
            raise Faults(fault)
        if self._reading.generate is None:
            raise BenchwrightError(f"{self._id} is seeded, so it must be loaded with benchwright.load")
        given = self._document.data.get("environment", {})
        environment = self._document.validate(Environment, ["environment"], given)
        if not reach.may_contact(environment.reaches(), self._folder):
            raise Faults(self._document.fault(["environment"], "reaches outside the suite"))
        try:
            return self._reading.generate(self._own_files, script, environment, arguments)
        except BenchwrightError as error:
            raise Faults(self._document.fault(["generator"], str(error))) from error


def _instance_values(path: Path) -> dict[str, Any]:
    try:
        values = json.loads(read_text(path), parse_float=Written) if path.is_file() else {}
    except ValueError as error:
        raise Faults(Fault(path, None, f"the generator wrote invalid JSON: {error}")) from error
    if not isinstance(values, dict):
        raise Faults(Fault(path, None, "the generator must write a JSON object"))
    return values
