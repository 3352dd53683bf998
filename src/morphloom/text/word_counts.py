"""Counts the words of a corpus, as a language's pack finds them."""

import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from os import PathLike as OsPath

from morphloom.errors import UsageError
from morphloom.files import PathLike, open_output
from morphloom.kernel import TokenCounter as TokenCounter
from morphloom.language.language import Language
from morphloom.language.vocabularies import open_folding
from morphloom.loading.languages import as_language
from morphloom.text.blocks import Block
from morphloom.text.streams import map_files
from morphloom.vocabulary.entries import MAX_ENTRY_LENGTH


def count_words(
    language: Language | PathLike,
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str = "utf-8",
    threads: int | None = None,
    select: Callable[[Block], Block] | None = None,
) -> Counter[str]:
    """Counts the words in one file or several. You can give the result to `load` as `vocab`.

    Words keep their letter case and are put in NFC. `select` is how the command picks a column or field.
    """
    archive = as_language(language).archive
    by_thread: dict[int, TokenCounter] = defaultdict(lambda: TokenCounter(keeps_glued=True))

    def count(block: Block) -> None:
        by_thread[threading.get_ident()].add((select(block) if select else block).data)

    files = [paths] if isinstance(paths, str | OsPath) else list(paths)
    if not files and not isinstance(paths, list | tuple):  # an empty list stands for standard input
        raise UsageError("there are no files to count. Check the folder and the pattern that should find them.")
    for _ in map_files(count, files, encoding=encoding, threads=threads, whole_lines=select is not None):
        pass
    words, folding = TokenCounter(), open_folding(archive, archive.pack.folding)
    for tokens in by_thread.values():
        words.add_words_of(tokens, folding)
    counts = Counter(words.counts())
    for word in [word for word in counts if len(word) > MAX_ENTRY_LENGTH or not unicodedata.is_normalized("NFC", word)]:
        times = counts.pop(word)
        if len(word) <= MAX_ENTRY_LENGTH:
            counts[unicodedata.normalize("NFC", word)] += times
    return counts


def write_counts(counts: Mapping[str, int], output: PathLike | None, min_count: int = 1) -> None:
    """The commonest first, then in code-point order."""
    by_count = defaultdict(list)
    for word, count in counts.items():
        by_count[count].append(word)
    with open_output(output) as stream:
        for count in sorted(by_count, reverse=True):
            if count >= min_count:
                stream.write(f"\t{count}\n".join([*sorted(by_count[count]), ""]).encode())
