"""Reads the flat sections of pack.toml, such as `[tokenizer]`, with the standard library alone."""

from collections.abc import Mapping
from typing import Any

from morphloom.archive.reader import Archive
from morphloom.errors import MorphloomError, suggest
from morphloom.runtime.rule import Rule

TYPE_NAMES = {str: "a string", int: "a whole number", bool: "true or false", list: "a list of strings", dict: "a table"}


def checked_section(
    archive: Archive, name: str, section: Mapping[str, Any], defaults: Mapping[str, Any]
) -> dict[str, Any]:
    """`section` over `defaults`, whose keys and types it must keep to."""
    place = f"the [{name}] section of the {archive.manifest['pack']['name']} pack"
    for key, value in section.items():
        if key not in defaults:
            raise MorphloomError(f"{place} has the unknown key {key}. {suggest(key, defaults)}")
        expected = type(defaults[key])
        if type(value) is not expected or (expected is list and not all(isinstance(item, str) for item in value)):
            raise MorphloomError(f"{place} sets {key} to {value!r}. Make it {TYPE_NAMES[expected]}.")
    return {**defaults, **section}


def rule_of(archive: Archive, section: str, name: str) -> Rule:
    """The exported rule that a section names."""
    if name not in (exported := archive.keys()):
        raise MorphloomError(
            f"the [{section}] section of the {archive.manifest['pack']['name']} pack names the rule {name}, which no "
            f"grammar exports. Add its file to `grammars` in pack.toml. {suggest(name, exported)}"
        )
    return Rule(archive.fst(name).data, name, archive.generated_symbols(), archive.manifest["pack"]["labels"])
