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
from morphloom.translation.corpus import Corpus, tokenizes
from morphloom.translation.fitting import Fitting
from morphloom.translation.options import Options
from morphloom.translation.report.figures import TRAIN, Figures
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


def stats(language: Language | PathLike, **options: Any) -> dict[str, Any]:
    """Describes a corpus and its unknown words after each step of a recipe, and writes nothing.

    It takes the `language` and `options` of `prepare`, and returns the dictionary that `prepare` would return.
    Given only a folder that `prepare` wrote, it returns the figures that are stored there.
    """
    return find_figures(language, **options).as_dict()


def prepare(
    language: Language | PathLike, output: PathLike, *, compress: str | None = None, **options: Any
) -> dict[str, Any]:
    """Turns a parallel corpus into training files, a report and a frozen recipe, in the folder `output`.

    `language` is a `Language`, or a name or path that `load` takes. `compress` is "gz", "bz2", "xz" or "zst".
    `options` are those of the `prepare` command, with underscores for hyphens, such as `train="train.tsv"`,
    `test_size=1000` or `lowercase=True`. Only `train` is required. An option that names a corpus takes a path or
    several paths.

    It returns the content of stats.json as a dictionary, in which "steps" lists the figures after each step.
    The files appear together, once all are whole.
    """
    return write_folder(language, output, compress=compress, **options).as_dict()


def find_figures(language: Language | PathLike, **options: Any) -> Figures:
    if not options and not isinstance(language, Language) and is_prepared(language):
        saved: Figures = read_saved(Path(language, FIGURES_FILE), Figures)
        return saved
    return Fitting(Corpus(language, Options(**options))).figures


def write_folder(language: Language | PathLike, output: PathLike, *, compress: str | None, **options: Any) -> Figures:
    chosen, ending = Options(**options), f".{compress}" if compress else ""
    if ending and ending not in COMPRESSED:
        raise UsageError(f"there is no compression {compress}. {suggest(ending[1:], (e[1:] for e in COMPRESSED))}")
    with guarded([*chosen.inputs, *(language.archive.sources if isinstance(language, Language) else ())]):
        folder = OutputFolder(output, RECORD_FILE, recognise)
        for name in (f"{TRAIN}.src{ending}", VOCABULARY_FILE, FIGURES_FILE, REPORT_FILE, *FROZEN_FILES):
            folder.check(name)  # a refusal need not wait for the work
        with folder.scratch() as scratch:
            corpus, staged = Corpus(language, chosen, scratch), scratch / "staged"
            fitting = Fitting(corpus)
            (staged / FROZEN).mkdir(parents=True)
            _write_texts(corpus, fitting, staged, ending)
            write_counts(fitting.vocabulary, staged / VOCABULARY_FILE)
            reports = {FIGURES_FILE: render(fitting.figures, "json"), REPORT_FILE: render(fitting.figures, "html")}
            for file, data in (corpus.treatment.frozen_files() | {f: t.encode() for f, t in reports.items()}).items():
                (staged / file).write_bytes(data)
            # An earlier run's dev.src might be taken for this run's.
            folder.move_in(staged, outdated=[name + end for name in TEXT_FILES for end in ("", *COMPRESSED)])
    return fitting.figures


def _write_texts(corpus: Corpus, fitting: Fitting, folder: Path, ending: str) -> None:
    treatment = corpus.treatment

    def write(name: str, text: Path | None, rewriters: list[Callable[[bytes], bytes]]) -> None:
        assert text is not None
        with open_output(folder / f"{name}{ending}") as stream:
            for rewrite in rewriters:
                work = lambda block, rewrite=rewrite: rewrite(block.data)  # noqa: E731
                stream.writelines(map_files(work, [text], threads=corpus.options.threads, whole_lines=True))

    for name, part in corpus.parts.items():
        is_untidy = not tokenizes(treatment.recipe)
        write(f"{name}.src", part.source.path, [treatment.rewriter(table, is_untidy) for table in fitting.tables[name]])
        if name in fitting.target_tables:
            rewrite, copies = treatment.rewriter(fitting.target_tables[name]), len(fitting.tables[name])
            write(f"{name}.tgt", part.target.path, [rewrite] * copies)
            if copies > 1:
                write(LANGUAGE_MODEL_FILE, part.target.path, [rewrite])
