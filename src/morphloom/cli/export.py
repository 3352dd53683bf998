"""Write a language for another toolchain: its rule and vocabulary as one FST, or as word lists for Lucene.

It prints the files, the command that loads them, and anything that the target cannot express.
--verify exits with 1 if the target agrees on fewer than 99.5% of the words whose parts are listed.

example:
  $ printf 'Haus\\nBoot\\n' > words.txt
  $ morphloom export de --vocab words.txt --to hfst -o out
  wrote out/de.att
  wrote out/de.NOTICE
  ...
"""

from argparse import ArgumentParser, Namespace

from morphloom.cli.shared import options
from morphloom.export.exporter import REQUIRED_AGREEMENT, TARGETS, Agreement, export_language, short_name
from morphloom.runtime.rule_table import LABEL_KINDS
from morphloom.vocabulary.word_list import load_word_list

DIFFERENCES_SHOWN = 10


def add_arguments(parser: ArgumentParser) -> None:
    options.add_language(parser)
    parser.add_argument("--to", required=True, choices=TARGETS)
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the folder for the files")
    parser.add_argument("--task", help="segment, lemmatize or normalize; default: segment")
    parser.add_argument("--parts", choices=["surface", "lemma"], help="of segment; default: surface")
    options.add_marker(parser)
    parser.add_argument("--labels", choices=LABEL_KINDS, help="for openfst and thrax; default: utf8")
    parser.add_argument("--words", metavar="FILE", help="for lucene: further words to cover, such as your index's")
    parser.add_argument("--verify", metavar="WORDS", help="run the target's program on a word list, and compare")


def run(arguments: Namespace) -> int:
    more, checked = (
        load_word_list(path, arguments.vocab_encoding).words if path else None
        for path in (arguments.words, arguments.verify)
    )
    export = export_language(
        options.load_language(arguments),
        arguments.to,
        arguments.output,
        task=arguments.task,
        parts=arguments.parts,
        marker=arguments.marker,
        labels=arguments.labels,
        words=more,
        name=short_name(arguments.language),
    )
    print(*(f"wrote {path}" for path in export.files), *(f"note: {limit}" for limit in export.limits), sep="\n")
    print("load it with:", *export.command.split("\n"), sep="\n  ", flush=True)
    return _report(export.verify(checked)) if checked else 0


def _report(agreement: Agreement) -> int:
    for label, agreeing, count in (
        ("words whose parts are listed", agreement.listed_agreeing, agreement.listed),
        ("all words", agreement.words - len(agreement.differences), agreement.words),
    ):
        print(f"agreement on {label}: {agreeing:,} of {count:,}" + (f" ({agreeing / count:.2%})" if count else ""))
    for word, ours, theirs, _ in sorted(agreement.differences, key=lambda it: not it.listed)[:DIFFERENCES_SHOWN]:
        print(f"  {word}: morphloom gives {ours}; the target gives {', '.join(theirs[:5]) or 'nothing'}")
    if not agreement.passed:
        print(f"failed: that is below {REQUIRED_AGREEMENT:.1%} of the words whose parts are listed")
    return int(not agreement.passed)
