"""Exports one task of a language, and measures how far the target's program agrees with morphloom."""

import os
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.export.job import Job, Written
from morphloom.extras import require
from morphloom.files import PathLike
from morphloom.folders import OutputFolder
from morphloom.guard import guarded
from morphloom.language.language import Language
from morphloom.loading.languages import load
from morphloom.packs.folder import PACK_FILE
from morphloom.runtime.analyzer import checked_parts
from morphloom.runtime.rule_table import LABEL_KINDS
from morphloom.runtime.split_marks import DEFAULT_MARKER
from morphloom.vocabulary.word_list import WordSource, load_word_list

# Each is a module with `write(job)` and `answers(job, words, scratch)`.
TARGETS = {name: f"toolchains.{name}" for name in ("openfst", "thrax", "hfst", "foma", "lttoolbox")}
TARGETS["lucene"] = "search.lucene"
TAKING_LABELS = ("openfst", "thrax")
REQUIRED_AGREEMENT = 0.995


class Difference(NamedTuple):
    word: str
    ours: str
    theirs: list[str]
    listed: bool


class Agreement(NamedTuple):
    """How well an export agreed with morphloom on a number of `words`.

    `listed` counts the words whose analysis uses only entries of the vocabularies, with no guess. Each of the
    `differences` has the `word`, morphloom's answer (`ours`), the target's answers (`theirs`), and `listed`.
    """

    words: int
    listed: int
    differences: list[Difference]

    @property
    def listed_agreeing(self) -> int:
        """The number of `listed` words on which both agreed."""
        return self.listed - sum(difference.listed for difference in self.differences)

    @property
    def passed(self) -> bool:
        """Whether both agreed on at least 99.5% of the `listed` words."""
        return self.listed_agreeing >= REQUIRED_AGREEMENT * self.listed


class Export:
    """What `export_language` wrote.

    `files` lists the files, `command` is a command that loads them, and `limits` says in sentences what the target does
    differently from morphloom.
    """

    def __init__(self, job: Job, target: Any, written: Written) -> None:
        self._job, self._target = job, target
        self.files, self.command, self.limits = written

    def verify(self, words: WordSource) -> Agreement:
        """Runs the target's own program on the words of a word list, and compares its answers with morphloom's."""
        job = self._job
        distinct = list(dict.fromkeys(job.words_in(load_word_list(words).words)))
        if not distinct:
            raise MorphloomError("there are no words to verify the export with. Give one word a line.")
        with tempfile.TemporaryDirectory() as scratch:
            answers = self._target.answers(job, distinct, Path(scratch))
        if len(answers) != len(distinct):
            raise MorphloomError(f"the target's program gave {len(answers)} answers for {len(distinct)} words.")
        listed = job.rest_on_listed_words(distinct)
        agrees = getattr(self._target, "agrees", lambda job, word, ours, theirs: ours in (theirs or [word]))
        compared = map(Difference, distinct, job.our_answers(distinct), answers, listed)
        return Agreement(len(distinct), sum(listed), [it for it in compared if not agrees(job, *it[:3])])


def export_language(
    language: Language | PathLike,
    to: str,
    folder: PathLike,
    *,
    task: str | None = None,
    parts: str | None = None,
    marker: str = DEFAULT_MARKER,
    labels: str | None = None,
    words: WordSource | None = None,
    name: str | None = None,
) -> Export:
    """Exports one task of a language for the toolchain `to`, as the files `folder/NAME.*`.

    `task` is `segment` by default or, if the pack has no such task, its first one. `parts` and `marker` are as for
    `segment_text`. `labels` applies to the targets `openfst` and `thrax`, and `words` are further words for `lucene` to
    list. `name` defaults to the language's code or file name.
    """
    if to not in TARGETS:
        raise UsageError(f"there is no target {to}. {suggest(to, TARGETS)}")
    if labels not in (None, *LABEL_KINDS) or (labels == "byte" and to not in TAKING_LABELS):
        raise UsageError("labels are utf8 or, for openfst and thrax, byte.")
    if words is not None and to != "lucene":
        raise UsageError(f"only lucene lists words. The {to} export analyses any word, so leave the words out.")
    require("pynini", "wordfreq")
    if not isinstance(language, Language):
        name = name or short_name(language)
        language = load(language)
    task = task or ("segment" if "segment" in language.tasks else next(iter(language.tasks)))
    language.analyzer(task)  # refuses an unknown task before anything is written
    if parts is not None and task != "segment":
        raise UsageError(f"only segment has parts to choose, not {task}.")
    parts = checked_parts(parts or "surface") if task == "segment" else None
    stem = Path(folder, name or short_name(language.archive.name).rsplit("-", 2)[0])
    target, output = (
        import_module(f"morphloom.export.{TARGETS[to]}"),
        OutputFolder(folder, f".{stem.name}.written.json"),
    )
    with guarded(language.archive.sources), output.scratch() as drafts:
        job = Job(language, task, stem, parts, marker, labels or "utf8", load_word_list(words or ()).words, drafts)
        written = target.write(job)
        written.files.append(job.save(".NOTICE", _notice(language).encode()))
        output.move_in(drafts)
    return Export(job, target, written)


def short_name(language: PathLike) -> str:
    """`de` for de, packs/de/, packs/de/pack.toml and de.far."""
    path = Path(os.path.abspath(language))
    return path.parent.name if path.name == PACK_FILE else path.name.removesuffix(".far")


def _notice(language: Language) -> str:
    notice = language.archive.pack.notice.strip() or "The pack names no credits for its data."
    return f"Exported by morphloom from the {language.name} pack. Keep this notice with the files.\n\n{notice}\n"
