"""Run one FST on each line, and write its best output.

The FST is a rule of a FAR, a .grm or a pack, an OpenFst binary, or AT&T text.
A line with no output gives an empty line, and such lines are counted on standard error.
With --nbest, each row holds the input, an output and its cost.

example:
  $ echo 'export PLURAL = ("cat" | "dog") ("" : "s");' > plural.grm
  $ echo cat | morphloom apply plural.grm PLURAL
  cats
  $ echo 'export ANALYSE = "cat" ("s" : "[Pl]");' > analyse.grm
  $ echo 'cat[Pl]' | morphloom apply analyse.grm ANALYSE --inverse
  cats
"""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable

from morphloom.cli.shared import options
from morphloom.errors import MorphloomError
from morphloom.guard import is_in_place
from morphloom.loading.rules import is_single_fst, load_rule
from morphloom.runtime.rule_table import LABEL_KINDS
from morphloom.text.applying import Applier
from morphloom.text.blocks import Block


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] (FAR RULE | FILE.fst | FILE.att) [FILE ...]"
    parser.add_argument("source", metavar="FAR", help="an archive or a .grm, then a rule's name; or a single FST")
    options.add_streams(parser)
    options.add_nbest(parser)
    parser.add_argument("--inverse", action="store_true", help="read the output side and write the input side")
    parser.add_argument(
        "--tags",
        action=BooleanOptionalAction,
        help="read [NAME] in the input as a generated symbol; default: with --inverse",
    )
    parser.add_argument(
        "--labels",
        choices=[*LABEL_KINDS, "symbol"],
        help="code points, bytes, or symbols between spaces; default: told from the FST",
    )
    parser.add_argument("--isymbols", metavar="FILE", help="the symbol table of the FST's input side, in text")
    parser.add_argument("--osymbols", metavar="FILE", help="and of its output side")


def _losing_no_line(applier: Applier, arguments: Namespace) -> Callable[[Block], bytes]:
    if not (arguments.output and is_in_place(arguments.files, arguments.output)):
        return applier

    def apply(block: Block) -> bytes:
        output = applier(block)
        if applier.misses:
            raise MorphloomError(f"{block.source} would lose the lines that have no output. Name another file with -o.")
        return output

    return apply


def run(arguments: Namespace) -> None:
    name = arguments.files.pop(0) if arguments.files and not is_single_fst(arguments.source) else None
    chosen = {option: getattr(arguments, option) for option in ("labels", "inverse", "tags", "isymbols", "osymbols")}
    rule = load_rule(arguments.source, name, **chosen)
    applier = Applier(rule, arguments.nbest)
    if arguments.nbest is None:
        options.stream(arguments, _losing_no_line(applier, arguments), whole_lines=True)
    else:
        options.stream_listing(arguments, lambda block: [applier(block)], whole_lines=True)
    if applier.misses:
        hint = f". To read symbols such as {rule.unread_tags[-1]}, add --tags." if rule.unread_tags else ""
        print(f"morphloom: {applier.misses} line{'s' * (applier.misses > 1)} had no output{hint}", file=sys.stderr)
