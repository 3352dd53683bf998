"""Undo `segment`, byte for byte.

example:
  $ echo 'Arbeits@@ zimmer' | morphloom join
  Arbeitszimmer
"""

from argparse import ArgumentParser, Namespace

from morphloom.cli.shared import options
from morphloom.runtime.split_marks import join, joinable_separator


def add_arguments(parser: ArgumentParser) -> None:
    options.add_streams(parser)
    options.add_marker(parser)


def run(arguments: Namespace) -> None:
    joinable_separator(arguments.marker)  # refused even where there is no input
    options.stream(arguments, lambda block: join(block.text(), arguments.marker).encode())
