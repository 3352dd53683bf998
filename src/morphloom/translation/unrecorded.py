"""Recognises `prepare`'s files in a folder that has no record of them, as version 0.1.0 left it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from morphloom.errors import MorphloomError
from morphloom.files import COMPRESSED, open_input
from morphloom.guard import guarded
from morphloom.translation.report.figures import TRAIN, Figures
from morphloom.translation.treatment import ARCHIVE_FILE, FROZEN, RECIPE_FILE, WORDS_FILE, read_saved

FIGURES_FILE, REPORT_FILE, VOCABULARY_FILE, LANGUAGE_MODEL_FILE = "stats.json", "report.html", "vocab.tsv", "lm.tgt"
FROZEN_FILES = [f"{FROZEN}/{name}" for name in (RECIPE_FILE, WORDS_FILE, ARCHIVE_FILE)]
COPYING_SECONDS = 2  # a copy of the folder has its files in another order


def recognise(folder: Path) -> list[str]:
    """The files that are no newer than the run's end, and of the sizes that its figures state."""
    with suppress(OSError, MorphloomError, LookupError), guarded(alone=True):
        ended = max((folder / FROZEN / name).stat().st_mtime for name in (WORDS_FILE, ARCHIVE_FILE))
        figures = read_saved(folder / FIGURES_FILE, Figures)

        def is_old(name: str) -> bool:
            return (folder / name).is_file() and (folder / name).stat().st_mtime <= ended + COPYING_SECONDS

        names = [name for name in (FIGURES_FILE, *FROZEN_FILES) if is_old(name)]
        if is_old(REPORT_FILE) and (folder / REPORT_FILE).read_bytes().endswith(b"</main></body>\n</html>\n"):
            names.append(REPORT_FILE)
        ending = next((end for end in ("", *COMPRESSED) if is_old(f"{TRAIN}.src{end}")), "")
        return names + [name for name, size in _sizes(figures, ending) if is_old(name) and _size(folder / name) == size]
    return []


def _sizes(figures: Figures, ending: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """The lines and tokens of each text that the run wrote."""
    sources = figures.steps[-1].parts
    yield VOCABULARY_FILE, (sources[TRAIN].vocabulary, 2 * sources[TRAIN].vocabulary)
    for part, source in sources.items():
        yield f"{part}.src{ending}", (source.sentences, source.running_words)
    for part, target in figures.target.items():
        copies = sources[part].sentences // target.sentences
        yield f"{part}.tgt{ending}", (copies * target.sentences, copies * target.running_words)
        if copies > 1:
            yield LANGUAGE_MODEL_FILE + ending, (target.sentences, target.running_words)


def _size(path: Path) -> tuple[int, int]:
    lines = tokens = 0
    with open_input(path) as stream:
        for line in stream:
            lines, tokens = lines + 1, tokens + len(line.split())
    return lines, tokens
