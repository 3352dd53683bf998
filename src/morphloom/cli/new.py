"""Write a small working pack: a stemmer with its examples, to change into one for your language.

example:
  $ morphloom new mylang
  $ echo 'walked, carries' | morphloom lemmatize mylang
  walk, carry
"""

import os
from argparse import ArgumentParser, Namespace

from morphloom.authoring.starter import new_pack
from morphloom.platform import command_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the folder to make")


def run(arguments: Namespace) -> None:
    for path in new_pack(arguments.name):
        print(f"wrote {path}")
    # With ./ the name cannot be taken for a built-in language.
    print(
        f"Edit them, then check the examples with: morphloom test {command_line([os.path.join('.', arguments.name)])}"
    )
