"""Replace each word with its lemma or root.

With --unknown-to, a word that VOCAB has is left alone. Any other loses its affixes step by step until VOCAB has what
is left. If that never happens it becomes another form of its lemma that VOCAB has, or the lemma.

example:
  $ echo Häuser | morphloom lemmatize de
  Haus
  $ echo dibacakan > known.txt
  $ echo dibacakan dibacakannya ditulisnya | morphloom lemmatize id --unknown-to known.txt
  dibacakan dibacakan tulis
"""

from argparse import ArgumentParser, Namespace

from morphloom.cli.shared import options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_language(parser)
    options.add_streams(parser)
    parser.add_argument("--unknown-to", metavar="VOCAB", help="change only the words that this word list lacks")


def run(arguments: Namespace) -> None:
    language = options.load_language(arguments)
    if arguments.unknown_to is None:
        rewrite = language.analyzer("lemmatize").text_rewriter()
    else:
        rewrite = language.backoff(arguments.unknown_to, arguments.vocab_encoding).rewriter
    options.stream(arguments, lambda block: rewrite(block.data))
