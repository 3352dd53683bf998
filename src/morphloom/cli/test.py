"""Check the examples that stand beside a pack's rules, and exit with 1 if one fails.

An example is a comment in a grammar, with → or -> before the exact result:

  #= segment: Arbeitszimmer → Arbeits|zimmer
  #= segment --parts lemma: Schulbücher → Schule|Buch
  #= lemmatize: Häuser → Haus              (also normalize and tokenize)
  #= apply RULE: input → output            (an exported rule; `(none)` is no output)

example:
  $ echo 'export PLURAL = "cat" ("" : "s");  #= apply PLURAL: cat -> cats' > plural.grm
  $ morphloom test plural.grm
  plural.grm: 1 of 1 examples passed
"""

from argparse import ArgumentParser, Namespace

from morphloom.authoring.examples import check_examples
from morphloom.packs.folder import built_in_packs
from morphloom.platform import is_closed_pipe


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sources", metavar="LANG", nargs="*", default=[], help="a language, a pack folder or a .grm; default: built in"
    )


def run(arguments: Namespace) -> int:
    return max([_report(source) for source in arguments.sources or built_in_packs()])


def _report(source: str) -> int:
    examples = check_examples(source)
    failures = [example for example in examples if not example.passed]
    summary = f"{len(examples) - len(failures):,} of {len(examples):,} examples passed"
    if not examples:
        summary = "no examples. Write one under a rule: #= segment: input → in|put"
    try:
        print(*(failure.diff() for failure in failures), f"{source}: {summary}", sep="\n\n")
    except OSError as error:
        if not is_closed_pipe(error):
            raise
    return int(bool(failures or not examples))
