"""Separate tokens with spaces. Abbreviations, ordinals, decimals, URLs and e-mail addresses stay whole.

example:
  $ echo 'Am 3. Mai kam ein 20-Tonner (ca. 7,5 m).' | morphloom tokenize de
  Am 3. Mai kam ein 20 Tonner ( ca. 7,5 m ) .
"""

from argparse import ArgumentParser, Namespace

from morphloom.cli.shared import options
from morphloom.language.tokenizer import english_tokenizer
from morphloom.loading.languages import load


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANG", help=options.LANGUAGE_HELP)
    options.add_streams(parser)
    parser.add_argument("--english", action="store_true", help="the text is the English side of a parallel corpus")


def run(arguments: Namespace) -> None:
    language = load(arguments.language)
    tokenize = english_tokenizer(language.archive) if arguments.english else language.tokenizer
    options.stream(arguments, lambda block: tokenize(block.data), whole_lines=True)
