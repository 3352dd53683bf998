"""Compiled rules by name: what `morphloom.compile` returns."""

import os
from collections.abc import Iterator, Mapping

from morphloom.archive.layout import VOCABULARY_PREFIX
from morphloom.archive.manifest import Manifest
from morphloom.archive.reader import Archive
from morphloom.errors import UsageError
from morphloom.files import PathLike, open_output
from morphloom.guard import guarded
from morphloom.hints import Any
from morphloom.loading.cache import open_archive, rule_store
from morphloom.packs.folder import GRAMMAR_SUFFIX
from morphloom.runtime.rule import Rule


class UnknownRuleError(UsageError, KeyError):
    __str__ = Exception.__str__


class Grammar(Mapping[str, Rule]):
    """The compiled rules that `compile` returns, as a mapping from names to rules: `grammar["PLURAL"]`."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._rules: dict[str, Rule] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Grammar, (self.archive,)

    def __getitem__(self, name: str) -> Rule:
        if name not in self._rules:
            self._rules[name] = self.rule(name)
        return self._rules[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.archive.keys())

    def __len__(self) -> int:
        return len(self.archive.keys())

    def rule(self, name: str, *, labels: str | None = None, inverse: bool = False) -> Rule:
        """Returns a rule with the options `labels` and `inverse`, which `Rule` describes."""
        try:
            fst = self.archive.fst(name)
        except UsageError as error:
            raise UnknownRuleError(str(error)) from None
        return Rule(fst.data, f"{name} in {self.archive.name}", self.archive.generated_symbols(), labels, inverse)

    def save(self, path: PathLike) -> None:
        """Writes the rules to a `.far` archive. A pack's vocabularies are added as FSTs, for other tools to use."""
        data: bytes | memoryview = self.archive.data
        if self.archive.manifest.pack and not any(key.startswith(VOCABULARY_PREFIX) for key in self):
            from morphloom.extras import require

            require("pynini")
            from morphloom.packs.acceptors import with_acceptors

            data = with_acceptors(self.archive)
        elif self.archive.manifest.pack:  # if it was laid out again, its rules are deflated
            from morphloom.archive.writer import rewritten

            data = rewritten(self.archive)
        with guarded(self.archive.sources), open_output(path) as stream:
            stream.write(data)


def compile(source: PathLike, output: PathLike | None = None, **options: Any) -> Grammar:
    """Compiles a `.grm` file, a pack folder or a built-in language, or opens a FAR. `output` saves the archive.

    A `.grm` takes the options `indir`, `arc_type`, `save_symbols`, `always_export`, `optimize_all_fsts`, `threads`,
    `max_megabytes` and `max_seconds`.
    """
    if os.fspath(source).endswith(GRAMMAR_SUFFIX):
        grammar = compile_file(source, **options)
    elif options:
        raise UsageError(f"{next(iter(options))} is an option for a {GRAMMAR_SUFFIX} file, and {source} is not one.")
    else:
        grammar = Grammar(open_archive(source))
    if output is not None:
        grammar.save(output)
    return grammar


def compile_file(source: PathLike, *, indir: PathLike = "", **options: Any) -> Grammar:
    """As in Thrax, `source` and the paths in it are relative to `indir`. Failing that, `source` is taken as it is."""
    from pathlib import Path

    from morphloom import __version__
    from morphloom.archive.writer import assemble
    from morphloom.compiler.build import compile_grammars
    from morphloom.compiler.options import choose
    from morphloom.extras import require

    chosen = choose(indir=Path(indir), **options)
    require("pynini", "lark")
    compiled = compile_grammars([Path(locate(source, indir))], chosen, rule_store())
    data = assemble(
        compiled.fsts, compiled.generated_symbols, Manifest(morphloom=__version__), arc_type=chosen.arc_type
    )
    return Grammar(Archive(data, os.fspath(source)).made_from(compiled.sources))


def locate(source: PathLike, indir: PathLike) -> PathLike:
    inside = os.path.join(indir, source)
    return source if os.path.exists(source) and not os.path.exists(inside) else inside
