"""Prepare a translation corpus, or give later text the same treatment.

With a language, it writes training files, a report and the frozen recipe into the folder -o.
With that folder in place of the language, it treats FILE or standard input as it treated the test text.

example:
  $ printf 'Das Arbeitszimmer ist klein.\\tThe study is small.\\n' > corpus.tsv
  $ morphloom prepare de --train corpus.tsv -o prepared
  $ echo 'Das Zimmer ist klein.' | morphloom prepare prepared
"""

import sys
from argparse import ArgumentParser, Namespace

from morphloom.cli.shared import corpus_options
from morphloom.errors import UsageError
from morphloom.files import COMPRESSED


def add_arguments(parser: ArgumentParser) -> None:
    corpus_options.add_corpus(parser)
    parser.add_argument("files", metavar="FILE", nargs="*", default=[], help="later text (default: standard input)")
    parser.add_argument("-o", "--output", metavar="DIR", help="the folder to write; for later text, a file")
    parser.add_argument("--compress", choices=[ending[1:] for ending in COMPRESSED], help="the text files")


def run(arguments: Namespace) -> None:
    from morphloom.translation.treatment import is_prepared, load_treatment

    chosen = corpus_options.given(arguments)
    if is_prepared(arguments.language):
        if extra := sorted(
            set(chosen) - {"encoding", "threads", "column", "field"} | ({"compress"} if arguments.compress else set())
        ):
            raise UsageError(
                f"the treatment in {arguments.language} is frozen, so --{extra[0].replace('_', '-')} does not apply. "
                f"Name the text itself: morphloom prepare {arguments.language} FILE"
            )
        chosen.pop("threads", None)
        treatment = load_treatment(arguments.language)
        treatment.treat_files(arguments.files, arguments.output, **chosen)
        return
    if arguments.files or "train" not in chosen or not arguments.output:
        raise UsageError(
            f"{arguments.language} is not a prepared folder, so a corpus and a folder to write are needed: "
            "morphloom prepare LANG --train FILE [--target FILE] -o DIR"
        )
    from morphloom.translation.prepare import write_folder
    from morphloom.translation.report.render import render

    figures = write_folder(arguments.language, arguments.output, compress=arguments.compress, **chosen)
    sys.stdout.write(render(figures))
