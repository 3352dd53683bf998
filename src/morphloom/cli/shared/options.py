"""Options that several commands share."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable

from morphloom.guard import in_place
from morphloom.hints import TYPE_CHECKING
from morphloom.runtime.arguments import MAX_NBEST
from morphloom.runtime.split_marks import DEFAULT_MARKER
from morphloom.text.blocks import Block
from morphloom.text.streams import rewrite_files

if TYPE_CHECKING:
    from morphloom.language.language import Language
    from morphloom.text.selection import Selection

LANGUAGE_HELP = "a built-in language such as de, a pack folder or a .far"
MAX_THREADS = 256


def whole_number(highest: int = 10**18) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= highest):
            raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to {highest:,}")
        return int(text)

    return parse


def encoding_name(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ArgumentTypeError(f"{name!r} is not an encoding; try latin-1, cp1252 or utf-16") from None
    return name


def _setting(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not NAME=NUMBER, as in min_length=8") from None


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANG", help=LANGUAGE_HELP)
    parser.add_argument("--vocab", metavar="FILE", help="your words and counts, in place of the default vocabulary")
    parser.add_argument("--protect", metavar="FILE", help="words that are never changed")
    parser.add_argument("--preset", metavar="NAME", help="another method: `paper` is the published one")
    parser.add_argument(
        "--set", metavar="NAME=NUMBER", type=_setting, action="append", default=[], help="change a number of pack.toml"
    )
    parser.add_argument(
        "--vocab-encoding", metavar="NAME", type=encoding_name, default="utf-8", help="of the word lists"
    )


def load_language(arguments: Namespace) -> Language:
    from morphloom.loading.languages import load

    loaded = getattr(arguments, "loaded", [])  # the shards of one run share a language, and its word cache
    if not loaded:
        loaded.append(
            load(
                arguments.language,
                vocab=arguments.vocab,
                protect=arguments.protect,
                preset=arguments.preset,
                settings=dict(arguments.set),
                encoding=arguments.vocab_encoding,
            )
        )
    language: Language = loaded[0]
    return language


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        type=encoding_name,
        default="utf-8",
        help="of the input; the output is always UTF-8",
    )


def add_streams(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="*",
        default=[],
        help="files, or a folder or glob of shards; default: standard input",
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="a file or, for shards, a folder; default: standard output"
    )
    parser.add_argument("--threads", metavar="N", type=whole_number(MAX_THREADS), help="default: all cores")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--column", metavar="N", type=whole_number(10_000), help="work on this column of TSV, from 1")
    part.add_argument("--field", metavar="NAME", help="work on this field of JSON Lines")
    add_encoding(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="share the input files out among this Dask cluster")
    parser.set_defaults(takes_shards=True)


def add_marker(parser: ArgumentParser) -> None:
    parser.add_argument("--marker", default=DEFAULT_MARKER, help="ends each part but the last (default: %(default)s)")


def add_nbest(parser: ArgumentParser) -> None:
    parser.add_argument("--nbest", metavar="N", type=whole_number(MAX_NBEST), help="give the N best results")


def selection(arguments: Namespace) -> Selection | None:
    if arguments.column is None and arguments.field is None:
        return None
    from morphloom.text.selection import Selection

    return Selection(column=arguments.column, field=arguments.field)


def stream(arguments: Namespace, work: Callable[[Block], bytes], *, whole_lines: bool = False) -> None:
    """Rewrites the input, or its selected column or field."""
    with in_place(arguments.files):
        if (selected := selection(arguments)) is None:
            _write(arguments, work, whole_lines, False)
        else:
            _write(arguments, lambda block: selected.rewrite(block, work), True, True)


def stream_listing(arguments: Namespace, work: Callable[[Block], Iterable[bytes]], *, whole_lines: bool) -> None:
    """Leaves the other columns or fields out of the output."""
    if (selected := selection(arguments)) is None:
        _write(arguments, work, whole_lines, False)
    else:
        _write(arguments, lambda block: work(selected.extract(block)), True, True)


def _write(
    arguments: Namespace, work: Callable[[Block], bytes | Iterable[bytes]], whole_lines: bool, keep_bom: bool
) -> None:
    rewrite_files(
        work,
        arguments.files,
        arguments.output,
        encoding=arguments.encoding,
        threads=arguments.threads,
        whole_lines=whole_lines,
        keep_bom=keep_bom,
    )
