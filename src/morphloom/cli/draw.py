"""Draw a rule, or the lattice of a word's best analyses, as SVG or in Graphviz's DOT.

example:
  $ morphloom draw de Staubecken -o lattice.svg
  $ echo 'export PLURAL = ("cat" | "dog") ("" : "s");' > plural.grm
  $ morphloom draw plural.grm PLURAL -o plural.svg
"""

from argparse import ArgumentParser, Namespace

from morphloom.authoring import drawing
from morphloom.cli.shared import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] (LANG WORD | LANG RULE | FILE.grm RULE | FILE.fst)"
    options.add_language(parser)
    parser.add_argument("name", metavar="RULE|WORD", nargs="?", help="an exported rule, or else a word")
    parser.add_argument("--word", help="a word, even if a rule has that name")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.add_argument("--format", choices=drawing.FORMATS, help="default: svg for -o FILE.svg, else dot")
    parser.add_argument("--task", help="whose analyses to draw; default: segment, or else lemmatize")
    options.add_nbest(parser)
    parser.add_argument(
        "--max-states",
        metavar="N",
        type=options.whole_number(),
        default=drawing.DEFAULT_STATES,
        help="draw a rule's first N states (default: %(default)s)",
    )


def run(arguments: Namespace) -> None:
    format = arguments.format or drawing.format_for(arguments.output)
    if arguments.word or drawing.names_a_word(arguments.language, arguments.name):
        language, word = options.load_language(arguments), arguments.word or arguments.name
        picture = drawing.draw_word(language, word, arguments.nbest or 5, task=arguments.task, format=format)
    else:
        picture = drawing.draw_rule(arguments.language, arguments.name, format=format, max_states=arguments.max_states)
    drawing.save(picture, arguments.output)
