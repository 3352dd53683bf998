"""Count the words of a corpus into `word<TAB>count`, for --vocab.

example:
  $ echo 'Haus, Hof und Haus' | morphloom vocab de --min-count 2
  Haus	2
"""

from argparse import ArgumentParser, Namespace

from morphloom.cli.shared import options
from morphloom.guard import check_output, note_inputs
from morphloom.loading.languages import load
from morphloom.text.word_counts import count_words, write_counts


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANG", help=options.LANGUAGE_HELP)
    options.add_streams(parser)
    parser.add_argument("--min-count", metavar="N", type=options.whole_number(), default=1, help="drop rarer words")


def run(arguments: Namespace) -> None:
    note_inputs(arguments.files)
    if arguments.output:
        check_output(arguments.output)  # a refusal need not wait for the counts
    language = load(arguments.language)
    selected = options.selection(arguments)
    counts = count_words(
        language,
        arguments.files,
        encoding=arguments.encoding,
        threads=arguments.threads,
        select=selected.extract if selected else None,
    )
    write_counts(counts, arguments.output, arguments.min_count)
