"""Show why a word came out as it did.

Lists the best candidates with each term of their cost, then the nearest analyses that a slot refused.

example:
  $ morphloom explain de Staubecken
  $ morphloom explain de Staubecken --expect 'Staub|ecken'
"""

from argparse import ArgumentParser, Namespace

from morphloom.authoring.explanation import explain
from morphloom.cli.shared import options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_language(parser)
    parser.add_argument("words", metavar="WORD", nargs="+")
    parser.add_argument("--task", help="segment, lemmatize or normalize; default: the first of these in the pack")
    parser.add_argument("--expect", metavar="ANSWER", help="say what became of this split (with |) or lemma")
    options.add_nbest(parser)


def run(arguments: Namespace) -> None:
    language = options.load_language(arguments)
    for index, word in enumerate(arguments.words):
        explanation = explain(language, word, arguments.nbest or 5, task=arguments.task, expect=arguments.expect)
        print("\n" * bool(index) + str(explanation))
