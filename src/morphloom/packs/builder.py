"""Compiles a pack folder into an archive."""

import logging
import os
from pathlib import Path
from typing import Any

from morphloom import __version__
from morphloom.archive.writer import assemble
from morphloom.compiler.build import Compiled, compile_grammars
from morphloom.compiler.running.store import Store
from morphloom.errors import MorphloomError, suggest
from morphloom.files import digest_file, read_text
from morphloom.fst.openfst import parse_fst
from morphloom.kernel import TABLES_VERSION, Folding, Trie
from morphloom.packs.checks.tasks import check_tasks
from morphloom.packs.folder import GRAMMARS, PACK_FILE
from morphloom.packs.inventories import count_inventories
from morphloom.packs.layout import FoldingRules, contents_table, folding_tables, rule_tables, trie_tables
from morphloom.packs.lexicons import default_entries
from morphloom.packs.schema import read_settings
from morphloom.packs.schema_errors import SettingError
from morphloom.packs.slot_ends import name_slot_ends
from morphloom.progress import Progress
from morphloom.runtime.rule_table import infer_labels, read_graph
from morphloom.tables import read_pack_table


def build_pack(folder: Path, store: Store) -> bytes:
    return _Build(folder).run(store)


class _Build:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sources: dict[str, str] = {}
        try:
            self.settings = read_settings(self._source)
        except SettingError as error:
            raise error.located(folder / name for name in self.sources) from None
        self.tasks = [task for preset in self.settings["presets"].values() for task in preset.values()]
        self.tables: dict[str, bytes] = {}
        self.foldings: dict[str, FoldingRules] = {}

    def run(self, store: Store) -> bytes:
        settings = self.settings
        steps = len(settings["vocabularies"]) + 2
        with Progress(f"Compiling {settings['name']}", steps, unit="step", delay=0) as progress:
            grammars = dict.fromkeys([*(task["grammar"] for task in self.tasks), *settings["grammars"]])
            compiled = name_slot_ends(compile_grammars(map(self._source, grammars), store=store))
            settings["notice"] = self._notice()
            for name, tables in settings["lists"].items():
                settings["lists"][name] = [row for table in tables for _, row in read_pack_table(self._source(table))]
            for path in compiled.sources:
                self._source(os.path.relpath(path.resolve(), self.folder))
            marks = self._add_rules(compiled)
            warnings = check_tasks(self.tasks, compiled, self.folder, settings["labels"])
            inventories = count_inventories(settings["inventories"], compiled.fsts, str(self.folder / PACK_FILE))
            progress.advance()
            for holder in (settings, *self.tasks):
                holder["folding"] = self._add_folding(holder.pop("text"))
            self.tables |= folding_tables(self.foldings)
            progress.advance()
            name = settings["folding"]
            folding = Folding(self.tables[f"{name}.characters"], Trie(self.tables[f"{name}.sequences"]))
            entries = {}
            for name, vocabulary in settings["vocabularies"].items():
                tables = list(map(self._source, vocabulary["tables"]))
                entries[name] = default_entries(vocabulary, tables, folding, settings["labels"] == "byte")
                progress.advance()
            self.tables |= trie_tables(settings, entries) | contents_table(self.foldings, entries)
        for warning in warnings:
            logging.getLogger("morphloom").warning("morphloom: warning: %s", warning)
        manifest: dict[str, Any] = {"morphloom": __version__, "pack": settings, "marks": marks, "sources": self.sources}
        manifest |= {"inventories": inventories, "layout": TABLES_VERSION}
        return assemble(compiled.fsts, compiled.generated_symbols, manifest, self.tables)

    def _notice(self) -> str:
        """wordfreq's credits are a condition of its use, so they do not wait for a pack to name them."""
        texts = [read_text(self._source(name)) for name in self.settings["notice"]]
        if any(vocabulary["wordfreq"] for vocabulary in self.settings["vocabularies"].values()):
            wordfreq_credits = read_text(Path(GRAMMARS, "common", "NOTICE"))
            if " ".join(wordfreq_credits.split()) not in " ".join(" ".join(texts).split()):
                texts.append(wordfreq_credits)
        return "\n".join(dict.fromkeys(texts))

    def _source(self, name: str) -> Path:
        """Notes a file's contents, so that the cache can tell when the archive is stale."""
        path = self.folder / name
        if not path.is_file():
            alike = (os.path.relpath(other, self.folder) for other in path.parent.glob(f"*{path.suffix}"))
            raise MorphloomError(f"{self.folder / PACK_FILE} names {name}, which is missing. {suggest(name, alike)}")
        self.sources.setdefault(name, digest_file(path))
        return path

    def _add_rules(self, compiled: Compiled) -> dict[str, list[str]]:
        """Lays out each task's rule, and returns the marks that each writes."""
        for task in self.tasks:
            if task["rule"] not in compiled.fsts:
                remedy = f"Write `export` before it, or name another. {suggest(task['rule'], compiled.fsts)}"
                raise MorphloomError(f"{self.folder / task['grammar']} exports no rule {task['rule']}. {remedy}")
        rules = {task["rule"]: parse_fst(memoryview(compiled.fsts[task["rule"]])) for task in self.tasks}
        if self.settings["labels"] is None:
            kinds = {infer_labels(read_graph(fst, name), compiled.generated_symbols) for name, fst in rules.items()}
            self.settings["labels"] = "byte" if "byte" in kinds else "utf8"
        tables, marks = rule_tables(self.settings, compiled.fsts, compiled.generated_symbols)
        self.tables |= tables
        return marks

    def _add_folding(self, text: dict[str, Any]) -> str:
        """Tasks that fold alike share one table."""
        variants = dict(row for table in text["variants"] for row in _read_variants(self._source(table)))
        rules = FoldingRules(variants, text["fold_case"], text["nfc"], text["letters"], text["joiners"])
        name = next((name for name, known in self.foldings.items() if known == rules), f"folding.{len(self.foldings)}")
        self.foldings[name] = rules
        return name


def _read_variants(path: Path) -> list[tuple[str, str]]:
    """Rows of a spelling and what it folds to, if anything."""
    rows = []
    for number, cells in read_pack_table(path, composed=False, spaces_separate=True):
        if len(cells) > 2:
            raise MorphloomError(f"{path}:{number}: {' '.join(cells)!r} has more than a spelling and what it folds to.")
        rows.append((cells[0], "".join(cells[1:])))
    return rows
