"""Describe a corpus and its unknown words, after each step of a recipe.

It takes the corpus as `prepare` does, and writes only the figures. With a prepared folder in place of the language,
it shows that folder's.

example:
  $ echo 'Das Arbeitszimmer ist klein.' > train.txt
  $ echo 'Das Zimmer ist groß.' > test.txt
  $ morphloom stats de --train train.txt --test test.txt
"""

import os
from argparse import ArgumentParser, Namespace

from morphloom.cli.shared import corpus_options
from morphloom.files import STANDARD_STREAM, open_output
from morphloom.translation.report.render import FORMATS, render


def add_arguments(parser: ArgumentParser) -> None:
    corpus_options.add_corpus(parser)
    parser.add_argument("files", metavar="FILE", nargs="*", default=[], help="as --train (default: standard input)")
    parser.add_argument("--format", choices=FORMATS, help="default: as the name of -o ends, or else table")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def run(arguments: Namespace) -> None:
    from morphloom.translation.prepare import find_figures
    from morphloom.translation.treatment import is_prepared

    chosen = corpus_options.given(arguments)
    if arguments.files or not is_prepared(arguments.language):
        chosen["train"] = [*chosen.get("train", []), *arguments.files] or [STANDARD_STREAM]
    ending = os.path.splitext(arguments.output or "")[1][1:].lower()
    with open_output(arguments.output) as stream:  # first, so that a refusal need not wait for the figures
        figures = find_figures(arguments.language, **chosen)
        stream.write(render(figures, arguments.format or (ending if ending in FORMATS else "table")).encode())
