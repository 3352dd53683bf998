"""Fuzzes the readers: damaged FSTs and foreign FARs, and our archives and manifests under a right checksum."""

import copy
import json
import random
import shutil
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import pynini
import pywrapfst
from driver import Case, main, mutated, refusal_allowed
from samples import random_fst, random_word, sample_archive, use_language

import morphloom
from morphloom.archive import layout
from morphloom.archive.manifest import Manifest
from morphloom.archive.records import as_plain
from morphloom.archive.writer import assemble
from morphloom.loading.cache import cache_folder
from morphloom.packs.layout import CONTENTS_TABLE

LABELS = [ord(letter) for letter in "abä"]
ODD_VALUES = [None, True, -1, 0, 1, 2**31, 2**70, 1e300, float("nan"), "", "x", "\ud800", [], {}, [0, 0], {"x": 1}]


def random_fst_file(chance: random.Random) -> bytes:
    fst = random_fst(chance, LABELS, LABELS)
    if chance.random() < 0.3:
        symbols = pynini.SymbolTable()
        for label in {0, *LABELS}:
            symbols.add_symbol(chr(label) if label else "<eps>", label)
        fst.set_input_symbols(symbols).set_output_symbols(symbols)
    return bytes(pywrapfst.convert(fst, chance.choice(["vector", "const"])).write_to_string())


def with_odd_value(chance: random.Random, tree: Any) -> Any:
    if not (isinstance(tree, dict | list) and tree) or chance.random() < 0.05:
        return chance.choice(ODD_VALUES)
    keys = list(tree) if isinstance(tree, dict) else range(len(tree))
    key, tree = chance.choices(keys, [len(repr(tree[key])) ** 0.5 for key in keys])[0], copy.copy(tree)
    if chance.random() < 0.05:
        del tree[key]
    else:
        tree[key] = with_odd_value(chance, tree[key])
    return tree


def prepare(folder: Path) -> Case:
    archive = sample_archive(folder)
    tables = archive.tables()
    rule, symbols = {"R": bytes(archive.fst("R").data)}, archive.generated_symbols()
    with pynini.Far(folder / "foreign.far", "w") as far:
        far["R"] = pynini.Fst.read_from_string(rule["R"])
        far["S"] = pynini.accep("ab")
    foreign = (folder / "foreign.far").read_bytes()

    def read(chance: random.Random, data: bytes, name: str) -> Path:
        (path := folder / name).unlink(missing_ok=True)
        path.write_bytes(data)
        with refusal_allowed():
            morphloom.info(path)
        with refusal_allowed():
            morphloom.draw_rule(path, "R")
        with refusal_allowed():
            morphloom.load_rule(path, "R", inverse=chance.random() < 0.3).nbest(random_word(chance), 2)
        return path

    def read_pack(chance: random.Random, data: bytes) -> None:
        path = read(chance, data, "case.far")
        with refusal_allowed(), suppress(UnicodeError):  # the commands turn it into a message
            language = morphloom.load(path, vocab=chance.choice([None, ["ab"]]), protect=chance.choice([None, ["a"]]))
            use_language(chance, language)
            language.tokenize("ab, ab")
            morphloom.explain(language, "abab")

    def single_fst(chance: random.Random) -> None:
        data = mutated(chance, random_fst_file(chance))
        read(chance, data, "case.fst")
        with refusal_allowed():  # from the heap too, where a sanitizer sees a read past the end
            morphloom.Rule(data).apply("ab")

    def foreign_far(chance: random.Random) -> None:
        data = mutated(chance, foreign) if chance.random() < 0.7 else mutated(chance, foreign[::-1])[::-1]
        read(chance, data, "case.far")

    def wrong_manifest(chance: random.Random) -> None:
        fields = with_odd_value(chance, as_plain(archive.manifest))
        read_pack(chance, assemble(rule, symbols, Manifest(**fields) if isinstance(fields, dict) else None, tables))

    def other_version(chance: random.Random) -> None:
        contents = json.loads(zlib.decompress(tables[CONTENTS_TABLE]))
        manifest = archive.manifest.replace(layout="other")
        if chance.random() < 0.5:
            contents = with_odd_value(chance, contents)
        else:
            manifest = manifest.replace(pack=with_odd_value(chance, as_plain(manifest.pack)))
        stored = {CONTENTS_TABLE: zlib.compress(json.dumps(contents).encode())}
        read_pack(chance, assemble(rule, symbols, manifest, stored))
        shutil.rmtree(cache_folder(), ignore_errors=True)

    def wrong_offsets(chance: random.Random) -> None:
        original = bytes(archive.data)
        start = chance.choice(
            [0, original.index(b'"tables":{'), len(original) - len(rule["R"]) - 99, len(original) - 64]
        )
        data = bytearray(original[:start] + mutated(chance, original[start:], resize=False))
        data[digits_at : digits_at + layout.CHECKSUM_DIGITS] = layout.checksum(memoryview(data), digits_at)
        read_pack(chance, bytes(data))

    digits_at = next(
        at
        for at in range(0, 1024, layout.TABLE_ALIGNMENT)
        if archive.data[at : at + layout.CHECKSUM_DIGITS] == layout.checksum(archive.data, at)
    )
    shares = {single_fst: 30, foreign_far: 30, wrong_manifest: 20, wrong_offsets: 20, other_version: 0.5}
    return lambda chance: chance.choices(list(shares), list(shares.values()))[0](chance)


if __name__ == "__main__":
    sys.exit(main(__doc__, prepare))
