"""The options that `prepare` and `stats` share. Each is a field of `Options`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from dataclasses import fields
from typing import Any

from morphloom.cli.shared import options


def _columns(text: str) -> list[int]:
    return list(map(options.whole_number(10_000), text.split(",")))


def _names(text: str) -> list[str]:
    return text.split(",")


def add_corpus(parser: ArgumentParser) -> None:
    number = options.whole_number()
    parser.add_argument("language", metavar="LANG", help=f"{options.LANGUAGE_HELP}; or a folder that prepare wrote")

    group = parser.add_argument_group("the corpus", argument_default=SUPPRESS)
    for name, meaning in {
        "train": "the source side, or a TSV of both sides",
        "target": "the translations of --train, line by line",
        "dev": "development text, as for --train",
        "dev-target": "the translations of --dev",
        "test": "test text, as for --train",
        "test-target": "the translations of --test",
        "monolingual": "further source text, for steps that split by training counts",
    }.items():
        group.add_argument(f"--{name}", metavar="FILE", nargs="+", action="extend", help=meaning)
    group.add_argument("--column", "--columns", metavar="S[,T]", type=_columns, help="of source and target in a TSV")
    group.add_argument("--field", "--fields", metavar="S[,T]", type=_names, help="of source and target in JSON Lines")
    options.add_encoding(parser)

    group = parser.add_argument_group("the treatment", argument_default=SUPPRESS)
    group.add_argument("--recipe", "--preset", metavar="NAME", help="default, paper, baseline, or a TOML file")
    group.add_argument("--skip", metavar="STEP,…", type=_names, action="extend", help="omit steps")
    for name, meaning in {
        "hybrid": "add each training sentence's lemmatised twin",
        "only-old-spelling": "normalise only the files that are in the old spelling",
        "lowercase": "put both sides in lower case",
        "escape": "escape both sides for Moses",
        "keep-target": "do not tokenise the target side",
    }.items():
        group.add_argument(f"--{name}", action="store_true", help=meaning)
    group.add_argument("--vocab", metavar="FILE", help="your words and counts, in place of the default vocabulary")
    group.add_argument("--protect", metavar="FILE", help="words that no grammar changes")
    group.add_argument("--vocab-encoding", metavar="NAME", type=options.encoding_name, help="of the word lists")

    group = parser.add_argument_group("filters and splits of the training pairs", argument_default=SUPPRESS)
    group.add_argument("--min-length", metavar="N", type=number, help="in tokens, on both sides")
    group.add_argument("--max-length", metavar="N", type=number, help="in tokens, on both sides")
    group.add_argument("--max-ratio", metavar="R", type=float, help="of the longer side to the shorter")
    group.add_argument("--deduplicate", "--dedup", action="store_true", help="keep the first of equal pairs")
    group.add_argument("--keep-overlap", action="store_true", help="keep pairs whose source is in --dev or --test")
    group.add_argument("--dev-size", metavar="N", type=number, help="draw this many pairs for development")
    group.add_argument("--test-size", metavar="N", type=number, help="draw this many pairs for the test")
    group.add_argument("--seed", metavar="N", type=int, help="of the draw (default: 1)")
    parser.add_argument(
        "--threads", metavar="N", type=options.whole_number(options.MAX_THREADS), help="default: all cores"
    )


def given(arguments: Namespace) -> dict[str, Any]:
    """The corpus options that the user set."""
    from morphloom.translation.options import Options

    defaults = {field.name: field.default for field in fields(Options)}
    return {name: value for name, value in vars(arguments).items() if name in defaults and value != defaults[name]}
