"""Normalise spelling and script.

example:
  $ echo Schiffahrt | morphloom normalize de
  Schifffahrt
"""

from argparse import ArgumentParser, Namespace

from morphloom.cli.shared import options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_language(parser)
    options.add_streams(parser)


def run(arguments: Namespace) -> None:
    rewrite = options.load_language(arguments).analyzer("normalize").text_rewriter()
    options.stream(arguments, lambda block: rewrite(block.data))
