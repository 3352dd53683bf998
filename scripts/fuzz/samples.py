"""Valid things for the fuzzers to damage: a pack that uses every kind of symbol, FSTs and text."""

import json
import random
from pathlib import Path
from typing import Any

import pynini

import morphloom
from morphloom.archive.layout import FIRST_GENERATED_LABEL
from morphloom.archive.reader import Archive
from morphloom.text.formats.choose import format_writer

FILES = {
    "g.grm": """
letter = "a" | "b" | "s" | "ä".utf8 | "[other]";
func Slot[open, text, close] { return ("" : open) text ("" : close); }
root = Slot["[<root>]", letter+ ("ä".utf8 : "a")?, "[</root>]"] ("s" : "[filler]")?;
guess = ("[title]" : "[capital]")? Slot["[<guess>]", letter+, "[</guess>]"];
copy = "[boundary]" ("-" : "") Slot["[<copy>]", letter+, "[</copy>]"];
export R = Optimize[(root "[boundary]")* (root | guess) copy? ("[boundary]" ("" : "[suffix]") "b")?];
""",
    "pack.toml": """
name = "Sample"
text.variants = ["variants.tsv"]
vocabularies.roots = { tables = ["roots.tsv"], user = "filter" }
vocabularies.more = { tables = ["roots.tsv"], user = "extend" }
slots.root.vocabulary = "roots"
slots.guess = { vocabulary = "more", unlisted = { cost = 30, per_character = 1 } }
weights = { filler = 1.0, boundary = -1.0 }
tasks.segment = { grammar = "g.grm", rule = "R" }
tasks.lemmatize = { grammar = "g.grm", rule = "R", ranking = "mean", show.suffix = "nothing" }
tasks.normalize = { grammar = "g.grm", rule = "R", keep_case = true, show.default = "output" }
""",
    "roots.tsv": "a\nAb\t9\naba\tAb\nbaß\nÄb\t3\nকো\n",
    "variants.tsv": "ß\tss\nbbb\tä\n[0x00AD]\n",
}
PIECES = [*"aaabbsäÄAB", "ab", "aba", "ß", "a\u0308", "\u00ad", "-", "İ", "ǅ", "কো", "ো", "\U000f0000", "😀", "\0", "9"]
SPACING = [" ", " ", "\n", "\r\n", "\t", "@@ ", ".", "\ufeff", "://", "'", "\\", "|"]


def sample_archive(folder: Path) -> Archive:
    (folder / "pack").mkdir()
    for name, text in FILES.items():
        (folder / "pack" / name).write_text(text, encoding="utf-8")
    return morphloom.compile(folder / "pack").archive


def random_word(chance: random.Random) -> str:
    word = "".join(chance.choices(PIECES, k=chance.randint(1, 6)))
    return chance.choices([word, f"{word}-{word}", word.upper(), word * chance.randint(1, 200)], [60, 20, 19, 1])[0]


def random_text(chance: random.Random) -> str:
    return "".join(random_word(chance) + chance.choice(SPACING) for _ in range(chance.randint(0, 8)))


def random_fst(chance: random.Random, inputs: list[int], outputs: list[int], cyclic: bool = True) -> pynini.Fst:
    """With dead states, negative weights and, if `cyclic`, cycles that read nothing."""
    fst, size = pynini.Fst(), chance.randint(1, 8)
    fst.add_states(size)
    fst.set_start(0)
    for _ in range(chance.randint(0, 30)):
        read = chance.choice([0, *inputs])
        written = chance.choice([read, 0, chance.choice(outputs)])
        weight = chance.choice([0, 0, 0, 1, 0.5, -1, 1e9])
        source, target = chance.randrange(size), chance.randrange(size)
        if cyclic or source < target or 0 < read < FIRST_GENERATED_LABEL:
            fst.add_arc(source, pynini.Arc(read, written, weight, target))
    for state in chance.sample(range(size), chance.randint(1, size)):
        fst.set_final(state, chance.randint(0, 2))
    return fst


def use_language(chance: random.Random, language: morphloom.Language) -> None:
    word, text = random_word(chance), random_text(chance)
    language.analyze(word, chance.choice([1, 3, 40]), chance.choice(["segment", "lemmatize", "normalize"]))
    language.segment_batch([word, text], chance.choice(["surface", "lemma"]))
    language.segment_text(text)
    language.lemmatize_text(text)
    language.normalize_text(text)
    output_format = chance.choice(["tsv", "jsonl", "moses-lattice", "cdec-lattice", "confusion"])
    options = {"parts": ["surface", "lemma"], "marker": ["@@", "", "'"], "escape": [True, False]}
    chosen: dict[str, Any] = {name: chance.choice(values) for name, values in options.items()}
    lister = format_writer(language, output_format, chance.choice([1, 3, 40]), **chosen)
    listing = lister.rewrite(text)
    assert b"".join(lister.pieces(text.encode())).decode(errors="replace") == listing
    if output_format == "jsonl":
        assert all(json.loads(line) for line in listing.split("\n")[:-1])
