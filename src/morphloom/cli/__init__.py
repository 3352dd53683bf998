"""The `morphloom` command. Each subcommand is a module with `add_arguments` and `run`; its docstring is its help."""

import argparse
import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module

from morphloom import __version__
from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import is_url, names_folder, names_shards
from morphloom.guard import check_input, guarded, writing
from morphloom.platform import expand_globs, is_closed_pipe, standardise_streams

# Listed here so that a run imports only its own command.
COMMANDS = {
    "segment": "split words into their parts",
    "join": "undo segment",
    "lemmatize": "replace each word with its lemma",
    "normalize": "normalise spelling and script",
    "tokenize": "separate tokens with spaces",
    "reduce": "remove lexical redundancy from tagged text",
    "prepare": "prepare a translation corpus",
    "stats": "describe a corpus and its unknown words",
    "vocab": "count the words of a corpus",
    "evaluate": "score a language against gold files",
    "tune": "fit a pack's weights to gold files",
    "new": "write a small working pack",
    "compile": "compile grammars and packs into archives",
    "apply": "run one FST on each line",
    "test": "check a pack's examples",
    "explain": "show why a word came out as it did",
    "draw": "draw a rule or a word's lattice",
    "export": "write FSTs for another toolchain",
    "info": "show what an archive holds",
}
FILE_LISTS = ("files", "gold", "sources", "train", "target", "dev", "dev_target", "test", "test_target", "monolingual")
HELP_WIDTH = 100
STANDARD_OUTPUT = 1
INTERRUPTED, TERMINATED = 130, 143


def main(argv: list[str] | None = None) -> int:
    gc.set_threshold(200_000)  # runs make many objects and hardly any cycles
    with suppress(ValueError):  # off the main thread
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))  # so that unfinished files are removed
    standardise_streams()
    try:
        with guarded(), writing(STANDARD_OUTPUT):
            return _dispatch(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        _discard_output()
        os._exit(INTERRUPTED)  # Python would wait for the threads that are still searching
    except MorphloomError as error:
        return _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        _discard_output()
        if is_closed_pipe(error):  # the reader has all that it wants
            return 0
        return _fail(f"{error.filename or 'cannot write the output'}: {error.strerror or error}.")
    except MemoryError:
        return _fail("out of memory. Use fewer --threads, or a smaller vocabulary.")
    except ModuleNotFoundError as error:
        from morphloom.extras import how_to_install

        return _fail(how_to_install(error.name))
    finally:
        gc.freeze()  # spares the last collection, at exit


def _help_layout(prog: str) -> argparse.HelpFormatter:
    """Asking the terminal for its width would import shutil in every run."""
    return argparse.RawDescriptionHelpFormatter(prog, width=HELP_WIDTH)


def _dispatch(argv: list[str]) -> int:
    if not argv or argv[0] not in COMMANDS:
        return _overview(argv)
    command = import_module(f"morphloom.cli.{argv[0]}")
    parser = argparse.ArgumentParser(f"morphloom {argv[0]}", description=command.__doc__, formatter_class=_help_layout)
    command.add_arguments(parser)
    arguments = parser.parse_intermixed_args(argv[1:])
    takes_shards = getattr(arguments, "takes_shards", False)  # such a command reads globs itself
    for option in () if takes_shards else FILE_LISTS:
        if isinstance(names := getattr(arguments, option, None), list):
            setattr(arguments, option, expand_globs(names))
    for path in [*getattr(arguments, "files", ()), *getattr(arguments, "gold", ())]:
        check_input(path)  # before an earlier file's output is appended to it
    if takes_shards and _needs_file_systems(arguments):
        from morphloom.cli.shared.sharding import run_on_shards

        run_on_shards(argv[0], arguments)
        return 0
    status: int | None = command.run(arguments)
    if status:  # a failed check stays one, even if no one reads the report
        _discard_output()
    sys.stdout.flush()
    return status or 0


def _needs_file_systems(arguments: argparse.Namespace) -> bool:
    output = arguments.output or ""
    return (
        bool(arguments.scheduler) or is_url(output) or names_folder(output) or any(map(names_shards, arguments.files))
    )


def _overview(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "morphloom",
        description="Compiles morphological grammars into FSTs and runs them on text.",
        epilog="commands:\n"
        + "".join(f"  {name:<11}{summary}\n" for name, summary in COMMANDS.items())
        + "\nexample:\n  echo Arbeitszimmer | morphloom segment de",
        formatter_class=_help_layout,
    )
    parser.add_argument("--version", action="version", version=f"morphloom {__version__}")
    parser.add_argument("command", nargs="?", help="`morphloom COMMAND --help` describes each")
    command = parser.parse_args(argv[:1]).command
    if command is not None:
        raise UsageError(f"there is no command {command}. {suggest(command, COMMANDS)}")
    parser.print_help(sys.stderr)
    return 2


def _discard_output() -> None:
    """Python would otherwise try again at exit, and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int = 1) -> int:
    print(f"morphloom: {message}", file=sys.stderr)
    return status
