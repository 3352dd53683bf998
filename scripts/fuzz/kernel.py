"""Fuzzes the kernel: damaged tables under a right checksum, random rules, and random words, rows and bytes."""

import json
import random
import sys
from contextlib import suppress
from pathlib import Path

import pynini
from driver import Case, main, mutated, refusal_allowed
from samples import random_fst, random_text, random_word, sample_archive, use_language

import morphloom
from morphloom.archive.reader import Archive
from morphloom.archive.writer import assemble
from morphloom.fst.openfst import parse_fst
from morphloom.runtime.rule_table import build_rule_table
from morphloom.text.blocks import Block
from morphloom.text.selection import Selection
from morphloom.vocabulary.word_list import WordList

LETTERS = [ord(letter) for letter in "aabsä-"]


def random_rows(chance: random.Random) -> None:
    """Damaged TSV and JSON Lines, whose texts are replaced with damaged ones."""
    text, depth = random_text(chance), chance.choice([1, 1, 999, 1001, 50_000])
    record = {"n": [-1.5e-9, None, {"": True}], "a": {"b": chance.choice([text, None])}, "t": text, "z": {"y": text}}
    line = json.dumps(record, ensure_ascii=chance.random() < 0.5).replace("true", "[" * depth + "]" * depth, 1)
    selection = Selection(field=chance.choice(["t", "a.b", "z.y", "n", "x"]))
    if chance.random() < 0.3:
        line, selection = text.replace(" ", "\t"), Selection(column=chance.randint(1, 3))
    data = chance.choice(["\n", "\r", "\r\n"]).join([line] * chance.randint(1, 4)).encode()
    data = chance.choice([data, mutated(chance, data), data[: chance.randint(0, len(data))]])
    block = Block(data, "fuzzed", 1, False)
    with refusal_allowed():
        selection.extract(block).text()
        assert selection.rewrite(block, lambda texts: texts.data) == data
        selection.rewrite(block, lambda texts: texts.data.replace(b" ", b"\1" * 50)).decode()
        selection.rewrite(block, lambda texts: mutated(chance, texts.data)).decode()


def prepare(folder: Path) -> Case:
    archive = sample_archive(folder)
    tables = archive.tables()
    symbols = archive.generated_symbols()
    sound = morphloom.load(folder / "pack")

    def changed(chance: random.Random, table: dict[str, bytes], **manifest: object) -> morphloom.Language:
        data = assemble({}, symbols, archive.manifest.replace(**manifest), tables | table)
        own_words = chance.choice([None, None, WordList(["ab", random_word(chance)], [2.0, 1.0])])
        return morphloom.Language(Archive(data, "fuzzed.far"), own_words, None, "default", {})

    def damaged_table(chance: random.Random) -> None:
        name = chance.choice(sorted(tables))
        with refusal_allowed(), suppress(UnicodeError):  # the commands turn it into a message
            language = changed(chance, {name: mutated(chance, tables[name], resize=chance.random() < 0.1)})
            for _ in range(3):
                use_language(chance, language)

    def random_task(chance: random.Random) -> None:
        readable = [label for label, name in symbols.items() if name in ("boundary", "other", "title")]
        # Cycles of marks can use up the search's whole budget, seconds for each word, so they are kept rare.
        fst = random_fst(chance, LETTERS + readable, LETTERS + 2 * list(symbols), cyclic=chance.random() < 0.03)
        for label in symbols:  # out of reach, but each slot then has both its marks
            fst.add_arc(fst.add_state(), pynini.Arc(0, label, 0, 0))
        built = build_rule_table(parse_fst(memoryview(fst.write_to_string())), "R", symbols, "utf8")
        language = changed(chance, {"rule.R": bytes(built.table)}, marks={"R": built.marks})
        use_language(chance, language)
        word = random_word(chance)
        assert "".join(language.segment(word)) == word

    def random_rule(chance: random.Random) -> None:
        labels = [*LETTERS, 0xC3, *chance.sample(sorted(symbols), 2)]
        data = random_fst(chance, labels, labels).write_to_string()
        rule = morphloom.Rule(data, "R", symbols, chance.choice([None, "utf8", "byte"]), chance.random() < 0.3)
        with refusal_allowed():
            for word in ("", "a", "ab", random_word(chance)):
                assert bool(rule.nbest(word, chance.choice([1, 5]))) == (rule.apply(word) is not None)
            rule.apply_lines(random_text(chance).encode())

    def random_input(chance: random.Random) -> None:
        text = random_text(chance)
        use_language(chance, sound)
        assert morphloom.join(sound.segment_text(text)) == text
        with suppress(UnicodeError):  # the commands turn it into a message
            sound.analyzer("normalize").text_rewriter()(mutated(chance, text.encode()))

    cases = [damaged_table, damaged_table, random_task, random_rule, random_input, random_rows]
    return lambda chance: chance.choice(cases)(chance)


if __name__ == "__main__":
    sys.exit(main(__doc__, prepare))
