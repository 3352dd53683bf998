r"""Remove lexical redundancy: replace inflected words with their lemma and a pseudo-tag.

It reads TreeTagger's and RFTagger's columns, CoNLL-U, or raw text (with spaCy), and writes one sentence a line.

example:
  $ printf 'Häusern\tNN\tHaus\tN.Reg.Dat.Pl.Neut\n' | morphloom reduce de
  Haus+s
"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from morphloom.cli.shared import options
from morphloom.errors import UsageError
from morphloom.files import STANDARD_STREAM, open_output
from morphloom.guard import in_place, is_in_place
from morphloom.loading.languages import load
from morphloom.text.blocks import Block
from morphloom.text.tagged import FORMATS
from morphloom.translation.steps.redundancy import Reducer


class _InPlaceReducer(Reducer):
    """Raw text may be rewritten in place. A tagged file would lose its columns."""

    def _read_tagged(
        self, first: list[str], rest: Iterator[str], source: str, format: str | None, pauses: set[int]
    ) -> None:
        if super()._read_tagged(first, rest, source, format, pauses) is not None:
            raise UsageError(
                f"{source} is both an input and an output, and its tags would be lost. Name another output."
            )


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANG", help=options.LANGUAGE_HELP)
    options.add_streams(parser)
    parser.add_argument(
        "--classes",
        metavar="A,B",
        help="for de, some of articles, adjectives, pronouns, nouns and verbs (default: adjectives,pronouns,nouns)",
    )
    parser.add_argument("--format", choices=FORMATS, help="of the input; default: told from its first lines")
    parser.add_argument("--tokenized", action="store_true", help="raw text has spaces between its tokens already")
    parser.add_argument("--model", metavar="NAME", help="the spaCy pipeline for raw text; default: the pack's")


def run(arguments: Namespace) -> None:
    overwrites = arguments.output not in (None, STANDARD_STREAM) and is_in_place(arguments.files, arguments.output)
    reducer = (_InPlaceReducer if overwrites else Reducer)(load(arguments.language), arguments.classes, arguments.model)

    def reduce_block(block: Block) -> bytes:
        return "\n".join(reducer.reduce_lines(block.text().split("\n"), arguments.tokenized)).encode()

    if options.selection(arguments) is not None:
        if arguments.format not in (None, "text"):
            raise UsageError("--column and --field pick out raw text. Leave them out for a tagged file.")
        options.stream(arguments, reduce_block)
        return
    with in_place(arguments.files), open_output(arguments.output) as output:
        for path in arguments.files or [STANDARD_STREAM]:
            may_wait = not os.path.isfile(path)  # the program at the other end of a pipe, for each answer
            for line in reducer.reduce_file(path, arguments.encoding, arguments.format, arguments.tokenized):
                output.write(f"{line}\n".encode())
                if may_wait:
                    output.flush()
