"""Compiles a pack folder into an archive."""

import logging
from pathlib import Path

from morphloom import __version__
from morphloom.archive.manifest import Manifest, Pack, Task
from morphloom.compiler.build import Compiled, compile_grammars
from morphloom.compiler.running.store import Store
from morphloom.errors import MorphloomError, suggest
from morphloom.files import digest_file, read_text
from morphloom.fst.openfst import parse_fst
from morphloom.kernel import Folding, Trie
from morphloom.packs.checks.tasks import check_tasks
from morphloom.packs.contents import Contents, FoldingRules
from morphloom.packs.folder import GRAMMARS, PACK_FILE
from morphloom.packs.inventories import count_inventories
from morphloom.packs.layout import laid_out, placed
from morphloom.packs.lexicons import common_words, default_entries
from morphloom.packs.schema import Text, Written, WrittenPack, check_rule_names, read_settings
from morphloom.packs.schema_errors import SettingError
from morphloom.packs.slot_ends import name_slot_ends
from morphloom.platform import relative_path
from morphloom.progress import Progress
from morphloom.runtime.rule_table import infer_labels, read_graph
from morphloom.tables import read_pack_table
from morphloom.vocabulary.entries import Entries
from morphloom.vocabulary.folding_table import build_folding


def build_pack(folder: Path, store: Store) -> bytes:
    build = _Build(folder)
    try:
        return build.run(store)
    except SettingError as error:
        raise error.located(folder / name for name in build.sources if name.endswith(".toml")) from None


class _Build:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sources: dict[str, str] = {}
        self.foldings: dict[str, FoldingRules] = {}

    def run(self, store: Store) -> bytes:
        written, place = read_settings(self._source), str(self.folder / PACK_FILE)
        with Progress(f"Compiling {written.pack.name}", 3, unit="step", delay=0) as progress:
            compiled = self._compile(written, store)
            check_rule_names(written.pack, compiled.fsts, place)
            pack = self._pack(written, written.pack.labels or _labels(written, compiled))
            warnings = check_tasks(written.tasks, compiled, self.folder, pack.labels or "")
            inventories = count_inventories(pack.inventories, compiled.fsts, place)
            progress.advance()
            contents = Contents(self.foldings, self._entries(pack), common_words(pack.answers))
            progress.advance()
            manifest = Manifest(morphloom=__version__, pack=pack, sources=self.sources, inventories=inventories)
            archive = laid_out(manifest, compiled.fsts, compiled.generated_symbols, contents)
        for warning in warnings:
            logging.getLogger("morphloom").warning("morphloom: warning: %s", warning)
        return archive

    def _compile(self, written: Written, store: Store) -> Compiled:
        grammars = dict.fromkeys([*(task.grammar for task in written.tasks), *written.pack.grammars])
        compiled = name_slot_ends(compile_grammars(map(self._source, grammars), store=store))
        for path in compiled.sources:
            self._source(relative_path(path.resolve(), self.folder))
        for task in written.tasks:
            if task.rule not in compiled.fsts:
                remedy = f"Write `export` before it, or name another. {suggest(task.rule, compiled.fsts)}"
                raise MorphloomError(f"{self.folder / task.grammar} exports no rule {task.rule}. {remedy}")
        return compiled

    def _pack(self, written: Written, labels: str) -> Pack:
        """The settings, with what their files hold in place of the files' names."""
        settings = written.pack
        folding = self._add_folding(settings.text)
        presets = {
            preset: {name: task.narrowed(Task, folding=self._add_folding(task.text)) for name, task in tasks.items()}
            for preset, tasks in written.presets.items()
        }
        lists = {
            name: tuple(tuple(row) for table in tables for _, row in read_pack_table(self._source(table)))
            for name, tables in settings.lists.items()
        }
        return settings.narrowed(
            Pack,
            labels=labels,
            folding=folding,
            presets=presets,
            vocabularies=placed(settings.vocabularies),
            lists=lists,
            notice=self._notice(settings),
        )

    def _entries(self, pack: Pack) -> dict[str, Entries]:
        characters, sequences = build_folding(**self.foldings[pack.folding].fields())
        folding = Folding(characters, Trie(sequences))
        return {
            name: default_entries(vocabulary, list(map(self._source, vocabulary.tables)), folding, pack.reads_bytes)
            for name, vocabulary in pack.vocabularies.items()
        }

    def _notice(self, settings: WrittenPack) -> str:
        """wordfreq's credits are a condition of its use, so they do not wait for a pack to name them."""
        texts = [read_text(self._source(name)) for name in settings.notice]
        if settings.answers.wordfreq or any(vocabulary.wordfreq for vocabulary in settings.vocabularies.values()):
            wordfreq_credits = read_text(Path(GRAMMARS, "common", "NOTICE"))
            if " ".join(wordfreq_credits.split()) not in " ".join(" ".join(texts).split()):
                texts.append(wordfreq_credits)
        return "\n".join(dict.fromkeys(texts))

    def _source(self, name: str) -> Path:
        """Notes a file's contents, so that the cache can tell when the archive is stale."""
        path = self.folder / name
        if not path.is_file():
            alike = (relative_path(other, self.folder) for other in path.parent.glob(f"*{path.suffix}"))
            raise MorphloomError(f"{self.folder / PACK_FILE} names {name}, which is missing. {suggest(name, alike)}")
        self.sources.setdefault(name, digest_file(path))
        return path

    def _add_folding(self, text: Text) -> str:
        """Tasks that fold alike share one table."""
        variants = dict(row for table in text.variants for row in _read_variants(self._source(table)))
        rules = FoldingRules(
            variants=variants, case=text.fold_case, nfc=text.nfc, letters=text.letters, joiners=text.joiners
        )
        name = next((name for name, known in self.foldings.items() if known == rules), f"folding.{len(self.foldings)}")
        self.foldings[name] = rules
        return name


def _labels(written: Written, compiled: Compiled) -> str:
    rules = {task.rule: parse_fst(memoryview(compiled.fsts[task.rule])) for task in written.tasks}
    kinds = {infer_labels(read_graph(fst, name), compiled.generated_symbols) for name, fst in rules.items()}
    return "byte" if "byte" in kinds else "utf8"


def _read_variants(path: Path) -> list[tuple[str, str]]:
    """Rows of a spelling and what it folds to, if anything."""
    rows = []
    for number, cells in read_pack_table(path, composed=False, spaces_separate=True):
        if len(cells) > 2:
            raise MorphloomError(f"{path}:{number}: {' '.join(cells)!r} has more than a spelling and what it folds to.")
        rows.append((cells[0], "".join(cells[1:])))
    return rows
