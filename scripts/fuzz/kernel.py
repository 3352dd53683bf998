"""Fuzzes the kernel: damaged tables under a right checksum, random rules, and random words and bytes."""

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
from morphloom.vocabulary.word_list import WordList

LETTERS = [ord(letter) for letter in "aabsä-"]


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

    return lambda chance: chance.choice([damaged_table, damaged_table, random_task, random_rule, random_input])(chance)


if __name__ == "__main__":
    sys.exit(main(__doc__, prepare))
