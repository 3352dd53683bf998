"""Chooses the training pairs, and draws development and test pairs from them."""

import sqlite3
import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from hashlib import blake2b
from itertools import compress, count

from morphloom.errors import MorphloomError
from morphloom.files import PathLike
from morphloom.translation.reading.documents import Spool
from morphloom.translation.reading.pairs import Pairs, lines_of, text_of

LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
MAX_BLANK_BYTES = 12

Rewrite = Callable[[bytes], bytes]


def sentence_keys(lines: list[bytes]) -> list[bytes]:
    """Equal for sentences that differ only in their spaces, or in the case of A to Z."""
    return lines_of(text_of(lines).translate(LOWER, b" "))


def _have_text(lines: list[bytes]) -> list[object]:
    """Only a short line is decoded, to see if it is of Unicode's other spaces."""
    stripped = list(map(bytes.strip, lines))
    have_text: list[object] = [*stripped]
    for index in compress(count(), map(MAX_BLANK_BYTES.__ge__, map(len, stripped))):
        have_text[index] = stripped[index].decode().strip()
    return have_text


class Filters:
    """Each method passes batches on. `dropped` counts the pairs that were left out, by reason."""

    def __init__(self) -> None:
        self.dropped: Counter[str] = Counter()

    def _keep(self, pairs: Pairs, kept: list[object], reason: str) -> Pairs:
        left = pairs.where(kept)
        self.dropped[reason] += len(pairs.sources) - len(left.sources)
        return left

    def not_empty(self, batches: Iterable[Pairs]) -> Iterator[Pairs]:
        for pairs in batches:
            pairs = self._keep(pairs, _have_text(pairs.sources), "empty")
            yield pairs if pairs.targets is None else self._keep(pairs, _have_text(pairs.targets), "empty")

    def of_length(
        self, batches: Iterable[Pairs], tokenizers: tuple[Rewrite, Rewrite], lengths: range, max_ratio: float | None
    ) -> Iterator[Pairs]:
        """Both sides must have one of the `lengths`, in tokens."""
        for pairs in batches:
            sides = [
                [line.count(b" ") + 1 for line in lines_of(tokenize(text_of(lines)))]
                for tokenize, lines in zip(tokenizers, (pairs.sources, pairs.targets), strict=True)
                if lines is not None
            ]
            sizes = list(zip(sides[0], sides[-1], strict=True))
            pairs = self._keep(pairs, [one in lengths and other in lengths for one, other in sizes], "length")
            if max_ratio:
                sizes = [(one, other) for one, other in sizes if one in lengths and other in lengths]
                pairs = self._keep(pairs, [max(both) <= max_ratio * min(both) for both in sizes], "length ratio")
            yield pairs

    def distinct(self, batches: Iterable[Pairs]) -> Iterator[Pairs]:
        """The hashes are kept in a temporary database, so that memory does not grow with the corpus."""
        with closing(sqlite3.connect("")) as database:
            database.executescript("PRAGMA cache_size = -32000; CREATE TABLE seen (hash INTEGER PRIMARY KEY)")
            insert = "INSERT OR IGNORE INTO seen SELECT value FROM json_each(?) RETURNING hash"
            for pairs in batches:
                hashes = list(map(hash, zip(pairs.sources, pairs.targets or pairs.sources, strict=True)))
                unseen = {row[0]: True for row in database.execute(insert, [str(hashes)])}
                yield self._keep(pairs, [unseen.pop(value, False) for value in hashes], "duplicate")

    def apart_from(self, batches: Iterable[Pairs], held_out: Iterable[Pairs]) -> Iterator[Pairs]:
        """Leaves out the pairs whose source is also a development or test sentence."""
        sentences = [line.decode() for pairs in held_out for line in pairs.sources]
        forms = [unicodedata.normalize(form, line) for form in ("NFC", "NFD") for line in sentences]
        keys = set(sentence_keys([line.encode() for line in sentences + forms]))
        for pairs in batches:
            own = sentence_keys(pairs.sources) if keys else []
            yield pairs if keys.isdisjoint(own) else self._keep(pairs, [key not in keys for key in own], "overlap")


def draw(batches: Iterable[Pairs], size: int, seed: int, scratch: PathLike | None) -> tuple[list[Pairs], Spool[Pairs]]:
    """`size` pairs with distinct sources, one to a batch, and all the batches again.

    They are those with the lowest seeded hashes, so the draw does not depend on the order of the corpus.
    """
    spool, salt = Spool(Pairs, scratch), f"{seed}\n".encode()
    drawn: dict[bytes, Pairs] = {}
    highest = b"\xff" * 9
    for pairs in batches:
        spool.add(pairs)
        for index, key in enumerate(sentence_keys(pairs.sources)):
            if (rank := blake2b(salt + key, digest_size=8).digest()) < highest:
                drawn.setdefault(rank, pairs.part(index, index + 1))
        if len(drawn) > 2 * size:
            drawn = {rank: drawn[rank] for rank in sorted(drawn)[: size + 1]}
            highest = max(drawn)
    if len(drawn) <= size:
        raise MorphloomError(
            f"{size:,} development and test pairs are asked for, but the filters leave {len(drawn):,} distinct "
            "sentences. Ask for fewer, so that some are left to train on."
        )
    return [drawn[rank] for rank in sorted(drawn)[:size]], spool
