"""`prepare` and `stats`, and the folder that the first writes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from morphloom.errors import UsageError, suggest
from morphloom.files import COMPRESSED, PathLike, open_output
from morphloom.folders import OutputFolder
from morphloom.guard import guarded
from morphloom.language.language import Language
from morphloom.text.streams import map_files
from morphloom.text.word_counts import write_counts
from morphloom.translation.corpus import TRAIN, Corpus, tokenizes
from morphloom.translation.options import Options
from morphloom.translation.report.figures import Figures
from morphloom.translation.report.render import render
from morphloom.translation.treatment import FROZEN, is_prepared, read_saved
from morphloom.translation.unrecorded import (
    FIGURES_FILE,
    FROZEN_FILES,
    LANGUAGE_MODEL_FILE,
    REPORT_FILE,
    VOCABULARY_FILE,
    recognise,
)

RECORD_FILE = f"{FROZEN}/written.json"
TEXT_FILES = [LANGUAGE_MODEL_FILE, *(f"{part}.{side}" for part in (TRAIN, "dev", "test") for side in ("src", "tgt"))]


def stats(language: Language | PathLike, **options: Any) -> Figures:
    """The figures that `prepare` would report, with nothing written; or those in a folder that it wrote."""
    if not options and not isinstance(language, Language) and is_prepared(language):
        return dict(read_saved(Path(language, FIGURES_FILE), Figures))
    return Corpus(language, Options(**options)).figures


def prepare(language: Language | PathLike, output: PathLike, *, compress: str | None = None, **options: Any) -> Figures:
    """Writes a corpus for training into the folder `output`, and returns its figures. `options` are `Options`.

    The files appear together, once all are whole.
    """
    chosen, ending = Options(**options), f".{compress}" if compress else ""
    if ending and ending not in COMPRESSED:
        raise UsageError(f"there is no compression {compress}. {suggest(ending[1:], (e[1:] for e in COMPRESSED))}")
    with guarded([*chosen.inputs, *(language.archive.sources if isinstance(language, Language) else ())]):
        folder = OutputFolder(output, RECORD_FILE, recognise)
        for name in (f"{TRAIN}.src{ending}", VOCABULARY_FILE, FIGURES_FILE, REPORT_FILE, *FROZEN_FILES):
            folder.check(name)  # a refusal need not wait for the work
        with folder.scratch() as scratch:
            corpus, staged = Corpus(language, chosen, scratch), scratch / "staged"
            (staged / FROZEN).mkdir(parents=True)
            _write_texts(corpus, staged, ending)
            write_counts(corpus.vocabulary, staged / VOCABULARY_FILE)
            reports = {FIGURES_FILE: render(corpus.figures, "json"), REPORT_FILE: render(corpus.figures, "html")}
            for file, data in (corpus.treatment.frozen_files() | {f: t.encode() for f, t in reports.items()}).items():
                (staged / file).write_bytes(data)
            # An earlier run's dev.src might be taken for this run's.
            folder.move_in(staged, outdated=[name + end for name in TEXT_FILES for end in ("", *COMPRESSED)])
    return corpus.figures


def _write_texts(corpus: Corpus, folder: Path, ending: str) -> None:
    treatment = corpus.treatment

    def write(name: str, text: Path | None, rewriters: list[Callable[[bytes], bytes]]) -> None:
        assert text is not None
        with open_output(folder / f"{name}{ending}") as stream:
            for rewrite in rewriters:
                work = lambda block, rewrite=rewrite: rewrite(block.data)  # noqa: E731
                stream.writelines(map_files(work, [text], threads=corpus.options.threads, whole_lines=True))

    for name, part in corpus.parts.items():
        is_untidy = not tokenizes(treatment.recipe)
        write(f"{name}.src", part.source.path, [treatment.rewriter(table, is_untidy) for table in corpus.tables[name]])
        if name in corpus.target_tables:
            rewrite, copies = treatment.rewriter(corpus.target_tables[name]), len(corpus.tables[name])
            write(f"{name}.tgt", part.target.path, [rewrite] * copies)
            if copies > 1:
                write(LANGUAGE_MODEL_FILE, part.target.path, [rewrite])
