"""Compile grammars and packs into FAR archives.

A .grm is written beside itself, as Thrax does; a language or a pack goes into build/. Imports are built as needed,
and only the rules that have changed are compiled again. thraxcompiler's flags work too.

example:
  $ morphloom compile de -o de.far
"""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from morphloom.archive.reader import Archive, ArchiveError
from morphloom.cli.shared.options import MAX_THREADS, whole_number
from morphloom.compiler.options import ARC_TYPES, LARGEST_LIMIT, Options
from morphloom.errors import UsageError
from morphloom.files import foreign_file, require_local
from morphloom.loading.grammars import compile, compile_file, locate
from morphloom.packs.folder import GRAMMAR_SUFFIX, built_in_packs, find_pack
from morphloom.platform import FOLDER_ENDS

SWITCHES = {
    "save_symbols": "keep symbol tables in the FSTs",
    "always_export": "export every rule",
    "optimize_all_fsts": "optimise the result of every operation",
    "print_rules": "list the exported rules",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        metavar="SOURCE",
        nargs="*",
        default=[],
        help="a language, a pack folder or a .grm; default: all built in",
    )
    parser.add_argument(
        "-o", "--output", "--output_far", metavar="OUT", help="the archive or, for several sources, a folder"
    )
    parser.add_argument("--outdir", metavar="DIR", help="the folder that OUT is relative to")
    defaults, limit = Options(), whole_number(LARGEST_LIMIT)
    group = parser.add_argument_group("options for a .grm", argument_default=SUPPRESS)
    group.add_argument("--input_grammar", metavar="FILE", default=None, help="the same as SOURCE")
    group.add_argument("--indir", metavar="DIR", help="the folder that the grammar and its paths are relative to")
    group.add_argument("--arc_type", choices=ARC_TYPES, help="default: standard, which is tropical")
    for name, summary in SWITCHES.items():
        group.add_argument(f"--{name}", action="store_true", help=summary)
        group.add_argument(f"--{name}=true", f"--{name}=1", dest=name, action="store_true", help=SUPPRESS)
        group.add_argument(f"--{name}=false", f"--{name}=0", dest=name, action="store_false", help=SUPPRESS)
    group.add_argument("--threads", metavar="N", type=whole_number(MAX_THREADS), help="default: all cores, up to 8")
    group.add_argument(
        "--max-megabytes", metavar="N", type=limit, help=f"memory for one rule; default: {defaults.max_megabytes}"
    )
    group.add_argument(
        "--max-seconds", metavar="N", type=limit, help=f"processor time for one rule; default: {defaults.max_seconds}"
    )


def run(arguments: Namespace) -> None:
    options = {name: value for name, value in vars(arguments).items() if name in Options._fields}
    require_local(arguments.output or "")
    named = [*arguments.sources, *filter(None, [arguments.input_grammar])]
    sources = named or built_in_packs()
    targets = [_target(source, arguments, len(named) == 1) for source in sources]
    for source, target in zip(sources, targets, strict=True):
        if sources[targets.index(target)] != source:
            raise UsageError(f"two sources would both be written to {target}. Compile them one at a time.")
        is_named = arguments.output is not None and target == Path(arguments.outdir or "", arguments.output)
        if (
            not is_named
            and target.exists()
            and not _is_compiled(target, is_beside_grammar=target.with_suffix(GRAMMAR_SUFFIX).exists())
        ):
            raise foreign_file(target)
    for source, target in zip(sources, targets, strict=True):
        grammar = (compile_file if source == arguments.input_grammar else compile)(source, **options)
        target.parent.mkdir(parents=True, exist_ok=True)
        grammar.save(target)
        if getattr(arguments, "print_rules", False):
            print(*grammar, sep="\n")
        print(f"wrote {target}", file=sys.stderr)


def _is_compiled(path: Path, *, is_beside_grammar: bool) -> bool:
    """Our archives carry a checksum. One beside its grammar may also be Thrax's."""
    try:
        return bool(Archive(path.read_bytes(), str(path)).manifest.format) or is_beside_grammar
    except ArchiveError:
        return False


def _target(source: str, arguments: Namespace, is_alone: bool) -> Path:
    if source.endswith(GRAMMAR_SUFFIX) or source == arguments.input_grammar:
        default = Path(locate(source, getattr(arguments, "indir", ""))).with_suffix(".far")
    elif folder := find_pack(source):
        default = Path("build", f"{Path(folder).name}.far")
    else:
        raise UsageError(f"{source} is not a language, a pack folder or a {GRAMMAR_SUFFIX} file.")
    if arguments.output is None:
        return Path(arguments.outdir, default.name) if arguments.outdir else default
    output = Path(arguments.outdir or "", arguments.output)
    if output.suffix == GRAMMAR_SUFFIX:
        raise UsageError(f"the archive would take the place of the grammar {output}. Name a .far for -o.")
    if not is_alone and output.suffix == ".far":
        raise UsageError("several sources need a folder for -o, not one archive.")
    names_a_file = output.suffix == ".far" or not (arguments.output.endswith(FOLDER_ENDS) or output.is_dir())
    return output if is_alone and names_a_file else output / default.name
