"""Our own format: a folder with a task.yaml, which may make many tasks."""

import json
import os
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from benchwright.common.errors import BenchwrightError, Fault, Faults, suggest
from benchwright.common.files import Files
from benchwright.common.hashing import digest
from benchwright.common.text import read_text
from benchwright.tasks.building import Collector, Draft
from benchwright.tasks.overlay import apply_variant, as_text, fill, merge, without
from benchwright.tasks.schema import BASE_VARIANT, Family, SuiteFields
from benchwright.tasks.skill_variants import with_both_variants
from benchwright.tasks.spec import Environment
from benchwright.tasks.task import Blueprint, Reading, Suite, Task
from benchwright.tasks.yaml_source import Document, PlacedDict, Written, load_yaml, number_or_text

TASK_FILE = "task.yaml"


def read_suite(path: Path, reading: Reading) -> Suite:
    found = Collector()
    single = (path / TASK_FILE).is_file()
    # A task run by itself is still part of its suite.
    root = next(
        (p for p in [path, *path.parents][: 3 if single else 1] if (p / "suite.yaml").is_file()), None
    )
    fields, defaults = SuiteFields(), PlacedDict()
    if root:
        with found.catch():
            document = _mapping_file(root / "suite.yaml")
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
        for variant in blueprint.variants:
            with found.catch():
                blueprint.task(variant)
    found.finish()
    return Suite(name, path, blueprints, fields.version)


def flattened(folder: Path) -> dict[str, Any]:
    """A task file's values over its suite's defaults; for a suite's own folder, just the defaults."""
    suite = next(
        (p / "suite.yaml" for p in [folder, *folder.parents][:3] if (p / "suite.yaml").is_file()), None
    )
    defaults = _mapping_file(suite).data.get("defaults", PlacedDict()) if suite else PlacedDict()
    own = _mapping_file(folder / TASK_FILE).data if (folder / TASK_FILE).is_file() else PlacedDict()
    return dict(merge(defaults, own))


def _mapping_file(path: Path) -> Document:
    document = load_yaml(path)
    if document.data is None:
        return Document(path, PlacedDict())
    if not isinstance(document.data, PlacedDict):
        raise Faults(Fault(path, 1, "must be a mapping of keys to values", "See docs/tasks.md"))
    return document


def _task_folders(path: Path, found: Collector, depth: int = 0) -> Iterator[Path]:
    names = sorted(os.listdir(path))
    if TASK_FILE in names:
        yield path
    elif misnamed := [name for name in names if name.lower() in ("task.yml", "task.yaml", "tasks.yaml")]:
        found.faults.append(Fault(path / misnamed[0], None, "would be ignored", f"Rename it {TASK_FILE}"))
    elif depth and {"workspace", "solution"}.issubset(names):
        found.faults.append(Fault(path, None, f"looks like a task but has no {TASK_FILE}", "Add one"))
    elif depth < 3:
        for name in names:
            if name[0] not in "._" and (path / name).is_dir():
                yield from _task_folders(path / name, found, depth + 1)


class _TaskFolder:
    def __init__(
        self, suite: str, task_id: str, folder: Path, defaults: PlacedDict, reading: Reading
    ) -> None:
        self._suite, self._id, self._folder, self._reading = suite, task_id, folder, reading
        own = _mapping_file(folder / TASK_FILE)
        self._document = Document(own.path, with_both_variants(merge(defaults, own.data), own.path))
        given = {key: value for key, value in self._document.data.items() if key in Family.model_fields}
        self._family = self._document.validate(Family, value=given)
        self._scan = cache(Files.scan)

    def blueprints(self) -> list[Blueprint]:
        family = self._family
        named = [name for name in family.variants if name != BASE_VARIANT]
        # Where a method always needs a variant, the bare task is not one of its conditions.
        bare = BASE_VARIANT in family.default_variants or BASE_VARIANT in family.variants
        variants = [BASE_VARIANT, *named] if bare else named
        self._check_variants(variants)
        seeded = bool(family.generator)
        return [
            Blueprint(name, partial(self._build, name, values), variants, family.default_variants, seeded)
            for name, values in (self._cases() if family.cases else {self._id: {}}).items()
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
        for name, overlay in self._family.variants.items():
            if "+" in name or "/" in name or name.startswith("."):
                faults.append(
                    fault(["variants", name], f"'{name}' cannot name a variant", "Use a plain word")
                )
            if not isinstance(overlay.get("add_criteria", []), list):
                faults.append(fault(["variants", name, "add_criteria"], "add_criteria must be a list"))
        for stray in sorted((self._folder / "variants").glob("*/")):
            if stray.name not in variants:
                faults.append(Fault(stray, None, "belongs to no variant", suggest(stray.name, variants)))
        if faults:
            raise Faults(*faults)

    def _cases(self) -> dict[str, dict[str, Any]]:
        from benchwright.common.tables import read_table

        path = self._folder / self._family.cases
        if not path.is_file():
            raise Faults(self._document.fault(["cases"], f"there is no table {self._family.cases}"))
        table = read_table(path)
        typed = path.suffix.lower() in (".jsonl", ".json")
        cases: dict[str, dict[str, Any]] = {}
        for number, (row, line) in enumerate(zip(table.rows, table.lines, strict=True), 1):
            name = f"{self._id}/{as_text(row['id']).strip() if row.get('id') not in (None, '') else number}"
            if name in cases:
                raise Faults(Fault(path, line, f"the case '{name}' is repeated", "Give each row its own id"))
            cases[name] = {
                column: value if typed or not isinstance(value, str) else number_or_text(value)
                for column, value in row.items()
            }
        if not cases:
            raise Faults(Fault(path, None, "has no rows"))
        return cases

    def _build(self, task_id: str, case: Mapping[str, Any], variant: str, seed: int) -> Task:
        data = without(self._document.data, *Family.model_fields)
        overlays: list[Path] = []
        for name in filter(self._family.variants.__contains__, variant.split("+")):
            data = apply_variant(data, self._document.data["variants"][name])
            overlays.insert(0, self._folder / "variants" / name)
        document, values = Document(self._document.path, data), dict(case)
        identity: dict[str, Any] = {"suite": self._suite, "id": task_id, "variant": variant, "seed": seed}
        if script := self._family.generator:
            instance = self._instance(script, seed)
            overlays = [*(instance / "variants" / o.name for o in overlays), instance, *overlays]
            values |= _instance_values(instance / "values.json")
            identity["generator_version"] = digest(data, case, self._own_files().digest)
        if self._family.cases or script:
            document = fill(document, values)
        identity["values"] = values
        return Draft(document, self._folder, overlays, identity, self._scan).build()

    def _own_files(self) -> Files:
        """What a generator may read. Without task.yaml, so that editing a criterion makes no new instance."""
        return Files({path: entry for path, entry in self._scan(self._folder).items() if path != TASK_FILE})

    def _instance(self, script: str, seed: int) -> Path:
        if script not in self._own_files():
            raise Faults(self._document.fault(["generator"], f"there is no script {script}"))
        if self._reading.generate is None:
            raise BenchwrightError(f"{self._id} is seeded, so it must be loaded with benchwright.load")
        given = self._document.data.get("environment", {})
        environment = self._document.validate(Environment, ["environment"], given)
        try:
            return self._reading.generate(self._own_files(), script, environment, seed)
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
