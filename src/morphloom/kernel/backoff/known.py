"""The vocabulary that unknown words back off to."""

import cython
from cython.cimports.morphloom.kernel.backoff.records import Text, sorts_before, text_of
from cython.cimports.morphloom.kernel.backoff.spelling import Folder
from cython.cimports.morphloom.kernel.backoff.texts import Groups, Texts, borrow
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, is_continuation, u32
from cython.cimports.morphloom.kernel.output.formatting import count_characters
from cython.cimports.morphloom.kernel.words.folding import Folding


class Known:
    """Parallel lists: distinct `entries`, their `counts`, and the `words` that they are without any marks.

    Words match if they have the same key, which is their folded spelling or, with no `folding`, their small letters.
    Threads share it.
    """

    def __init__(self, entries: list, counts: list, words: list, folding: Folding | None) -> None:
        if not len(entries) == len(counts) == len(words):
            raise ValueError("the lists differ in length")
        self.folding, self.entries, self.keys, self.count_storage = folding, as_texts(entries), Texts(), Buffer()
        self.words = self.entries if words is entries else as_texts(words)
        self.counts = cython.cast(
            cython.p_double, self.count_storage.extend(len(counts) * cython.sizeof(cython.double))
        )
        folder, key = Folder(folding), Buffer()
        number: u32
        for number in range(self.words.count):
            self.counts[number] = counts[number]
            folder.fold(self.words.get(number), key)
            self.keys.add(text_of(key))
        self.by_key = Groups(self.keys)

    def key(self, word: object) -> str:
        text, key = cython.declare(Text), Buffer()
        borrow(word, cython.address(text))
        Folder(self.folding).fold(text, key)
        return key.to_text(0, key.size)

    def entry(self, key: object) -> object:
        """The best attested one with this key, or None."""
        text = cython.declare(Text)
        borrow(key, cython.address(text))
        number = self.best_of(self.by_key, text, text)
        return None if number == NONE else self.entries.to_text(number)

    def best_of(self, groups: Groups, key: Text, like: Text) -> u32:
        """Of a group, the word whose key begins most `like` the given one, and then the best attested. Or NONE."""
        best: u32 = NONE
        most: cython.size_t = 0
        number = groups.first(key)
        while number != NONE:
            shared = shared_start(like, self.keys.get(number))
            if best == NONE or shared > most or (shared == most and self.is_better(number, best)):
                best, most = number, shared
            number = groups.following[number]
        return best

    def is_better(self, one: u32, other: u32) -> cython.bint:
        """The commonest entry is the best attested, and of those the shortest."""
        if self.counts[one] != self.counts[other]:
            return self.counts[one] > self.counts[other]
        entry, rival = self.entries.get(one), self.entries.get(other)
        length, rival_length = count_characters(entry.data, entry.size), count_characters(rival.data, rival.size)
        return length < rival_length or (length == rival_length and sorts_before(rival, entry))


@cython.cfunc
def as_texts(strings: list) -> Texts:
    texts = Texts()
    for string in strings:
        encoded: bytes = str.encode(string)  # `borrow` would leave a copy in each str
        texts.add(Text(encoded, len(encoded)))
    return texts


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def shared_start(one: Text, other: Text) -> cython.size_t:
    """The bytes of the whole characters that both begin with."""
    size: cython.size_t = 0
    while size < one.size and size < other.size and one.data[size] == other.data[size]:
        size += 1
    while 0 < size < one.size and is_continuation(one.data[size]):
        size -= 1
    return size
