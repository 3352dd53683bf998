"""Split words into their parts.

example:
  $ echo Arbeitszimmer | morphloom segment de
  Arbeits@@ zimmer
"""

from argparse import ArgumentParser, Namespace

from morphloom.cli.shared import options
from morphloom.errors import UsageError

FORMATS = ("text", "tsv", "jsonl", "moses-lattice", "cdec-lattice", "confusion")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_language(parser)
    options.add_streams(parser)
    options.add_marker(parser)
    options.add_nbest(parser)
    parser.add_argument("--parts", choices=["surface", "lemma"], default="surface", help="default: %(default)s")
    parser.add_argument("--format", choices=FORMATS, help="default: text, or tsv with --nbest")
    parser.add_argument("--no-escape", action="store_true", help="the input of a Moses format is escaped already")


def run(arguments: Namespace) -> None:
    is_nbest = (arguments.nbest or 1) > 1
    output_format = arguments.format or ("tsv" if is_nbest else "text")
    if output_format == "text" and is_nbest:
        raise UsageError("text has room for one analysis a word. With --nbest, use another --format.")
    language = options.load_language(arguments)
    if output_format == "text":
        rewrite = language.analyzer("segment").text_rewriter(arguments.parts, arguments.marker)
        options.stream(arguments, lambda block: rewrite(block.data))
        return
    from morphloom.text.formats.choose import format_writer, listing

    lister = format_writer(
        language,
        output_format,
        arguments.nbest,
        parts=arguments.parts,
        marker=arguments.marker,
        escape=not arguments.no_escape,
    )
    options.stream_listing(
        arguments, lambda block: listing(lister, block, arguments.threads), whole_lines=output_format != "tsv"
    )
