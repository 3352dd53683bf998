"""Loads one rule, from an archive or from a file of its own, for the runtime or for pynini."""

import os
import re

from morphloom.archive.layout import VOCABULARY_PREFIX
from morphloom.archive.manifest import Task
from morphloom.archive.reader import Archive, map_file
from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import PathLike, compression, open_input, read_text
from morphloom.fst.openfst import FST_MAGIC
from morphloom.hints import Any
from morphloom.language.tasks import task_bindings, task_model
from morphloom.language.vocabularies import Vocabularies
from morphloom.loading.grammars import compile
from morphloom.packs.folder import find_pack
from morphloom.runtime.bindings import slot_opened
from morphloom.runtime.rule import Rule

SINGLE_FST_SUFFIXES = (".fst", ".att", ".txt", ".hfst", ".hfstol", ".foma")
# The first bytes of other tools' binaries, and what turns each into AT&T text.
FOREIGN_BINARIES = {b"HFST": "hfst-fst2txt", b"\x1f\x8b": "foma's `write att`", b"LTTB": "lt-print"}


def _first_bytes(source: PathLike) -> bytes:
    with open_input(source) as stream:
        return stream.read(len(FST_MAGIC))


def is_single_fst(source: PathLike) -> bool:
    """An OpenFst binary or AT&T text, as opposed to something that holds rules by name."""
    if find_pack(source) is not None:
        return False
    name = os.path.splitext(source)[0] if compression(source) else os.fspath(source)
    if name.lower().endswith(SINGLE_FST_SUFFIXES):
        return True
    start = _first_bytes(source)
    return start.startswith((FST_MAGIC, *FOREIGN_BINARIES)) or bool(re.match(rb"[0-9]+[\t ]", start))


def load_rule(
    source: PathLike,
    name: str | None = None,
    *,
    labels: str | None = None,
    inverse: bool = False,
    tags: bool | None = None,
    isymbols: PathLike | None = None,
    osymbols: PathLike | None = None,
) -> Rule:
    """Opens one rule from an OpenFst binary, from AT&T text, or from anything that `compile` takes.

    You need its `name` only if the source has several rules. `labels`, `inverse` and `tags` are as for `Rule`, and
    `isymbols` and `osymbols` are files of symbol tables. A pack's rule that looks words up runs with its task's
    vocabularies, folding and weights, unless it is inverted.
    """
    from morphloom.fst.att import parse_att, parse_symbol_table

    read, written = (
        parse_symbol_table(read_text(path), os.fspath(path)) if path else None for path in (isymbols, osymbols)
    )
    tables: Any = read, written
    if not is_single_fst(source):
        archive = compile(source).archive
        name = _only_rule(archive, source) if name is None else name
        if not (inverse or tags) and (task := _task_with_slots(archive, name)):
            return TaskRule(archive, task)
        return Rule(
            _binary(archive, name), f"{name} in {source}", archive.generated_symbols(), labels, inverse, tags, tables
        )
    start, data = _first_bytes(source), b""
    for magic, converter in FOREIGN_BINARIES.items():
        if start.startswith(magic):
            raise MorphloomError(f"{source} is another tool's binary. Turn it into AT&T text with {converter}.")
    if start != FST_MAGIC:
        data, tables = parse_att(read_text(source), os.fspath(source), tables)
    elif compression(source):
        with open_input(source) as stream:
            data = stream.read()
    return Rule(data or map_file(source), os.fspath(source), None, labels, inverse, tags, tables)


def load_fst(source: PathLike, name: str | None = None) -> Any:
    """Returns a rule, or a pack's `vocabulary.NAME`, as a `pynini.Fst`.

    Its generated symbols are renumbered, so that `"[boundary]"` in your own pynini code matches the same symbol.
    """
    from morphloom.extras import require

    require("pynini")
    import pynini

    archive = compile(source).archive
    fst = pynini.Fst.read_from_string(bytes(_binary(archive, _only_rule(archive, source) if name is None else name)))
    # Each process numbers its generated symbols as it meets them.
    pairs = [
        (label, pynini.accep(f"[{symbol}]").arcs(0).value().ilabel)
        for label, symbol in archive.generated_symbols().items()
    ]
    return (fst.relabel_pairs(pairs, pairs) if pairs else fst).arcsort()


def _only_rule(archive: Archive, source: PathLike) -> str:
    names = archive.keys()
    if len(names) != 1:
        raise UsageError(f"name one of the rules of {source}: {', '.join(names) or 'it exports none'}.")
    return names[0]


def _binary(archive: Archive, name: str) -> bytes | memoryview:
    """A cached archive has its vocabularies as tries only."""
    stored = archive.keys()
    vocabularies = [VOCABULARY_PREFIX + key for key in archive.pack.vocabularies] if archive.manifest.pack else []
    if name in stored:
        return archive.fst(name).data
    if name not in vocabularies:
        raise UsageError(f"{archive.name} has no rule {name}. {suggest(name, {*stored, *vocabularies})}")
    from morphloom.extras import require

    require("pynini")
    from morphloom.vocabulary.acceptor import build_acceptor
    from morphloom.vocabulary.entries import Entries

    return build_acceptor(Entries(*Vocabularies(archive)[name.removeprefix(VOCABULARY_PREFIX)].entries()))


def _task_with_slots(archive: Archive, rule: str) -> Task | None:
    if not any(map(slot_opened, archive.manifest.marks.get(rule, ()))):
        return None
    return next((task for task in archive.pack.all_tasks if task.rule == rule), None)


class TaskRule(Rule):
    """Writes a task's analysis of each line as the rule does, with every mark in brackets."""

    def __init__(self, archive: Archive, task: Task) -> None:
        self._arguments = archive, task
        self.unread_tags = []
        bound = zip(archive.manifest.marks[task.rule], task_bindings(archive, task, Vocabularies(archive)), strict=True)
        self._use(task_model(archive, task, [binding._replace(name=f"[{mark}]") for mark, binding in bound]))

    def __reduce__(self) -> tuple[Any, ...]:
        return TaskRule, self._arguments
