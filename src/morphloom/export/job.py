"""What every target is given, and what it hands back."""

from __future__ import annotations

import shlex
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from morphloom.errors import MorphloomError
from morphloom.files import open_output
from morphloom.language.language import Language
from morphloom.runtime.split_marks import separator

if TYPE_CHECKING:
    from morphloom.export.static.transducer import Static


class Job(NamedTuple):
    """`stem` is the path of the files, without a suffix. `parts` is None unless the task is `segment`.

    The files wait in the folder `drafts` until all are whole.
    """

    language: Language
    task: str
    stem: Path
    parts: str | None
    marker: str
    labels: str
    words: Sequence[str]
    drafts: Path

    def path(self, suffix: str) -> Path:
        return self.stem.with_name(self.stem.name + suffix)

    def draft(self, suffix: str) -> Path:
        return self.drafts / self.path(suffix).name

    def quoted(self, suffix: str) -> str:
        return shlex.quote(str(self.path(suffix)))

    def save(self, suffix: str, data: bytes) -> Path:
        with open_output(self.draft(suffix)) as stream:
            stream.write(data)
        return self.path(suffix)

    def static(self, weighted: bool = True) -> Static:
        from morphloom.export.static.transducer import build_static

        between = separator(self.marker) if self.parts else ""
        return build_static(self.language, self.task, self.parts, between, weighted=weighted)

    def words_in(self, texts: Iterable[str]) -> list[str]:
        text = "\n".join(texts)
        return [text[start:end] for start, end in self.language.analyzer(self.task).word_spans(text)]

    def our_answers(self, words: Sequence[str]) -> list[str]:
        rewriter = self.language.analyzer(self.task).text_rewriter(self.parts, self.marker)
        return rewriter.rewrite("\n".join(words)).split("\n") if words else []

    def rest_on_listed_words(self, words: Sequence[str]) -> list[bool]:
        """Whether each word has an analysis, and found all that it looked up in a vocabulary."""
        analyzer = self.language.analyzer(self.task)
        slots = {mark for mark, binding in enumerate(analyzer.model.bindings) if binding.kind == "slot"}
        best = (analyzer.readings(word, with_evidence=True) for word in words)
        return [bool(it) and all(cost is not None for mark, _, cost in it[0][3] if mark in slots) for it in best]


class Written(NamedTuple):
    """`command` loads the files, and `limits` says in sentences what the target does differently."""

    files: list[Path]
    command: str
    limits: list[str]


def run_program(*command: str | Path, package: str, stdin: str = "") -> str:
    """`package` says where the program comes from."""
    if not shutil.which(command[0]):
        raise MorphloomError(f"the export is written, but verifying it needs {command[0]}. Install {package}.")
    done = subprocess.run(command, input=stdin.encode(), capture_output=True)
    if done.returncode:
        complaint = (done.stderr or done.stdout).decode(errors="replace").strip()[-500:]
        raise MorphloomError(f"{command[0]} failed on the export, with status {done.returncode}: {complaint}")
    return done.stdout.decode(errors="replace")


def as_lines(words: Sequence[str]) -> str:
    return "".join(f"{word}\n" for word in words)
