"""Laying one task file's values over another's, and filling in a case's values. Lines are kept."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from benchwright.common.errors import Faults, suggest
from benchwright.tasks.yaml_source import Document, Location, PlacedDict, PlacedList

# Values go into these through the environment, where they cannot become code.
_COMMANDS = {"run", "start", "setup"}
_PATTERNS = {"regex", "not_regex"}


def merge(base: Any, above: Any) -> Any:
    """Mappings merge key by key, null removes a key, and anything else replaces what was there."""
    if not (isinstance(base, PlacedDict) and isinstance(above, PlacedDict)):
        return above
    merged = PlacedDict()
    merged.update(base)
    merged.places = {**base.places, **above.places}
    for key, value in above.items():
        if value is None and base.get(key) is not None:
            del merged[key], merged.places[key]
        else:
            merged[key] = merge(base.get(key), value)
    return merged


def without(mapping: PlacedDict, *keys: str) -> PlacedDict:
    rest = PlacedDict()
    rest.update({key: value for key, value in mapping.items() if key not in keys})
    rest.places = {key: place for key, place in mapping.places.items() if key in rest}
    return rest


def apply_variant(task: PlacedDict, variant: PlacedDict) -> PlacedDict:
    merged: PlacedDict = merge(task, without(variant, "prompt_suffix", "add_criteria"))
    if "prompt_suffix" in variant:
        merged["prompt"] = f"{str(merged.get('prompt', '')).rstrip()}\n\n{variant['prompt_suffix']}"
        merged.places.setdefault("prompt", variant.places["prompt_suffix"])
    if "add_criteria" in variant:
        criteria = PlacedList()
        for source in (merged.get("criteria", ()), variant["add_criteria"]):
            for index, criterion in enumerate(source if isinstance(source, PlacedList) else ()):
                criteria.places[len(criteria)] = source.places[index]
                criteria.append(criterion)
        merged["criteria"] = criteria
        merged.places.setdefault("criteria", variant.places["add_criteria"])
    return merged


def as_text(value: Any) -> str:
    plain = isinstance(value, str | int | float) and not isinstance(value, bool)
    return str(value) if plain else json.dumps(value, ensure_ascii=False)


def variable_name(name: str) -> str:
    """A shell takes only ASCII names, so any other letter is given by its code point."""
    spelt = "".join(f"U{ord(c):04X}" if c.isalnum() and not c.isascii() else c for c in name)
    return "CASE_" + re.sub(r"\W", "_", spelt, flags=re.ASCII).upper()


def _placeholder(known: Iterable[str] = ()) -> re.Pattern[str]:
    """A known name may hold any character. Other text in braces counts only if it looks like a name."""
    names = [*map(re.escape, filter(None, known)), r"\w[\w .-]*?"]
    return re.compile(r"\{\{\s*(" + "|".join(names) + r")\s*\}\}")


def placeholders(data: Any) -> list[str]:
    return _placeholder().findall(as_text(data))


def fill(document: Document, values: Mapping[str, Any]) -> Document:
    """Replace each `{{name}}`. One that stands alone keeps its value's type."""
    faults, placeholder = [], _placeholder(values)

    def fill_text(text: str, location: Location) -> Any:
        key = next((step for step in reversed(location) if isinstance(step, str)), "")
        names = placeholder.findall(text)
        if key in _COMMANDS and location[0] != "files":
            for name in filter(values.__contains__, names):
                advice = f'Write "${variable_name(name)}" instead'
                faults.append(document.fault(location, f"{{{{{name}}}}} cannot go into a command", advice))
            return text
        if unknown := [name for name in names if name not in values]:
            faults.extend(
                document.fault(location, f"no value for '{n}'", suggest(n, values)) for n in unknown
            )
            return text
        alone = placeholder.fullmatch(text)
        if alone and values[alone[1]] == "" and key in ("equals", *_PATTERNS):
            faults.append(document.fault(location, f"'{alone[1]}' is empty"))
        if key in _PATTERNS:
            return placeholder.sub(lambda match: re.escape(as_text(values[match[1]])), text)
        return values[alone[1]] if alone else placeholder.sub(lambda match: as_text(values[match[1]]), text)

    def visit(value: Any, location: Location) -> Any:
        if isinstance(value, PlacedDict):
            mapping = PlacedDict()
            for key, item in value.items():
                filled = as_text(fill_text(key, [*location, key])) if "{{" in key else key
                mapping[filled], mapping.places[filled] = visit(item, [*location, key]), value.places[key]
            return mapping
        if isinstance(value, PlacedList):
            items = PlacedList()
            items.extend(visit(item, [*location, index]) for index, item in enumerate(value))
            items.places = value.places
            return items
        return fill_text(value, location) if isinstance(value, str) and "{{" in value else value

    filled = Document(document.path, visit(document.data, []))
    if faults:
        raise Faults(*faults)
    return filled
