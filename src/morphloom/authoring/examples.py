"""Checks the examples that stand beside a pack's rules, as in `#= segment: Hausboot → Haus|boot  # house|boat`."""

import logging
import os
import re
import shlex
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.extras import MissingPackageError
from morphloom.files import PathLike, read_text
from morphloom.language.language import Language
from morphloom.loading.cache import open_archive
from morphloom.loading.grammars import Grammar, compile
from morphloom.loading.languages import load
from morphloom.packs.folder import GRAMMAR_SUFFIX, built_in_packs, find_pack
from morphloom.runtime.split_marks import DEFAULT_MARKER, separator
from morphloom.tables import with_code_points

NO_OUTPUT = "(none)"
LOADING_OPTIONS = ("--preset", "--set", "--vocab", "--protect")
OPTIONS = {
    "segment": ("--parts", *LOADING_OPTIONS),
    "lemmatize": LOADING_OPTIONS,
    "normalize": LOADING_OPTIONS,
    "tokenize": LOADING_OPTIONS,
    "apply": ("--inverse", "--labels"),
}
_COMMENT = re.compile(r"(?:^|;)\s*#=[ \t]*([^\s=].*)")
_EXAMPLE = re.compile(r"([^:]+):(.*?)(?:→|\s->(?=\s|$))(.*?)(?:(?:  |\t)# .*)?")  # a gloss may end it


class Example(NamedTuple):
    """The result of one example: where it stands, the `text` given to its `command`, and both outputs."""

    path: str
    line: int
    command: str
    text: str
    expected: str
    found: str

    @property
    def passed(self) -> bool:
        """Whether the output that was `found` is the `expected` one."""
        return self.found == self.expected

    def diff(self) -> str:
        """Returns a report of a failed example, with both outputs and the first character that differs."""
        expected, found = self.expected, self.found
        same = len(os.path.commonprefix([expected, found]))
        wanted, given = (_describe(text[same : same + 1]) for text in (expected, found))
        rows = [f"{self.path}:{self.line}: {self.command}: {self.text}", f"  - {expected}", f"  + {found}"]
        if NO_OUTPUT not in (expected, found):
            rows.append(f"  character {same + 1}: expected {wanted}, found {given}")
        return "\n".join(rows)


def _describe(character: str) -> str:
    if not character:
        return "the end"
    return f"{character!r}" if character.isascii() else f"{character!r} (U+{ord(character):04X})"


def check_examples(source: PathLike) -> list[Example]:
    """Runs the examples in a built-in language, a pack folder or a `.grm` file, and returns the result of each."""
    seen: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        """A grammar is compiled for its pack and again on its own, and would warn each time."""
        count = len(seen)
        seen.add(record.getMessage())
        return len(seen) > count

    logger = logging.getLogger("morphloom")
    logger.addFilter(is_new)
    try:
        checker = _Checker(source)
        return [example for path in checker.files for example in checker.examples_in(path)]
    finally:
        logger.removeFilter(is_new)


class _Checker:
    def __init__(self, source: PathLike) -> None:
        self._grammar, self._runner = cache(compile), cache(self._make_runner)
        self.is_pack = not os.fspath(source).endswith(GRAMMAR_SUFFIX)
        if not self.is_pack:
            self.files = [Path(source).resolve()]
            self.folder = self.files[0].parent
        elif folder := find_pack(source):
            self.folder = Path(folder)
            used = [(self.folder / name).resolve() for name in open_archive(folder).manifest.sources]
            files = {*used, *self.folder.glob(f"*{GRAMMAR_SUFFIX}")}
            self.files = sorted(path for path in files if path.suffix in (GRAMMAR_SUFFIX, ".toml"))
        else:
            raise UsageError(f"{source} holds no examples. Name a language, a pack folder or a {GRAMMAR_SUFFIX} file.")

    def examples_in(self, path: Path) -> Iterator[Example]:
        shown = os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)
        for number, line in enumerate(read_text(path).split("\n"), 1):
            if not (comment := _COMMENT.search(line)):
                continue
            try:
                if not (fields := _EXAMPLE.fullmatch(comment[1])):
                    raise MorphloomError("write an example as `#= COMMAND: input → output`, with → or ->.")
                command, text, expected = (with_code_points(field.strip(" \t")) for field in fields.groups())
                if run := self._runner(path, command):
                    yield Example(shown, number, command, text, expected, run(text))
            except (MorphloomError, OSError, ValueError) as error:
                raise MorphloomError(f"{shown}:{number}: {error}") from None

    def _make_runner(self, path: Path, command: str) -> Callable[[str], str] | None:
        """None if the example is for another pack that shares this grammar."""
        name, *words = shlex.split(command) or [""]
        if name not in OPTIONS and words and (name in built_in_packs() or (self.folder.parent / name).is_dir()):
            if name != self.folder.name:
                return None
            name, *words = words
        if name not in OPTIONS:
            raise MorphloomError(f"an example cannot run `{name}`. {suggest(name, OPTIONS)}")
        operands, options = _read_options(name, words)
        if len(operands) != (name == "apply"):
            raise MorphloomError(f"write `#= {name}{' RULE' * (name == 'apply')}: input → output`.")
        last = {option: values[-1] for option, values in options.items()}
        if name == "apply":
            rule = self._grammar_with(operands[0], path).rule(
                operands[0], labels=last.get("--labels"), inverse="--inverse" in last
            )
            return lambda text: NO_OUTPUT if (output := rule.apply(text)) is None else output
        language = self._load(last, options.get("--set", []))
        if name == "segment":
            parts = last.get("--parts", "surface")
            return lambda text: language.segment_text(text, parts).replace(separator(DEFAULT_MARKER), "|")
        rewrite: Callable[[str], str] = getattr(language, f"{name}_text")
        return rewrite

    def _grammar_with(self, rule: str, path: Path) -> Grammar:
        try:
            grammar = self._grammar(path if path.suffix == GRAMMAR_SUFFIX else self.folder)
        except MissingPackageError:  # a built-in language comes with its rules compiled
            if not self.is_pack or rule not in self._grammar(self.folder):
                raise
            return self._grammar(self.folder)
        if rule not in grammar and path.parent == self.folder and (self.folder / "pack.toml").exists():
            return self._grammar(self.folder)
        return grammar

    def _load(self, options: dict[str, str], settings: list[str]) -> Language:
        vocab, protect = (self.folder / options[key] if key in options else None for key in ("--vocab", "--protect"))
        numbers = {name: float(value) for name, _, value in (setting.partition("=") for setting in settings)}
        return load(self.folder, vocab=vocab, protect=protect, preset=options.get("--preset"), settings=numbers)


def _read_options(command: str, words: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    operands: list[str] = []
    options: dict[str, list[str]] = {}
    remaining = iter(words)
    for word in remaining:
        option, _, value = word.partition("=")
        if not word.startswith("-"):
            operands.append(word)
        elif option not in OPTIONS[command]:
            raise MorphloomError(f"an example of {command} cannot take {option}. {suggest(option, OPTIONS[command])}")
        elif option == "--inverse" or (value := value or next(remaining, "")):
            options.setdefault(option, []).append(value)
        else:
            raise MorphloomError(f"{option} needs a value.")
    return operands, options
