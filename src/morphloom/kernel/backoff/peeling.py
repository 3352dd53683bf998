"""What is left of a word as its parts are peeled off."""

import cython
from cython.cimports.morphloom.kernel.backoff.records import (
    MAX_AFFIXES,
    MAX_ENDING,
    Peeling,
    Role,
    Text,
    is_same,
    shortened,
    sorts_before,
    text_of,
)
from cython.cimports.morphloom.kernel.backoff.spelling import lower, mend
from cython.cimports.morphloom.kernel.backoff.texts import Texts
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, u32
from cython.cimports.morphloom.kernel.search.reader import Reader


class Peeler:
    """`roles` has (cost, is_affix, is_copy) for each of the model's marks, and then for a part with no role.

    The stem is the parts from `start` to `end`. Those from there to `tail` are a copy and what joins it to the stem.
    """

    def __init__(self, reader: Reader, roles: list) -> None:
        if len(roles) != reader.model.mark_count + 1:
            raise ValueError("each mark needs a role")
        self.reader, self.texts, self.lemmas = reader, Texts(), Texts()
        self.role_storage, self.lowered = Buffer(), Buffer()
        self.roles = cython.cast(cython.pointer[Role], self.role_storage.extend(len(roles) * cython.sizeof(Role)))
        for mark, (cost, is_affix, is_copy) in enumerate(roles):
            self.roles[mark] = Role(cost, is_affix, is_copy)
            self.has_affixes |= self.roles[mark].is_affix

    def peel(self, word: Text, is_read: cython.bint) -> cython.int:
        """Returns the number of forms, which may repeat. `is_read` says that the reader has the word's parts."""
        self.texts.clear()
        if not is_read:
            if not self.reader.analyze(word.data, word.size, 1):
                return 0
            self.reader.read_spans(0)
            self.reader.read_texts(False)
        self.find_stem()
        if self.start:
            if is_read:
                self.reader.read_texts(False)
            self.read_lemmas()
        count: u32 = self.reader.part_count
        may_keep_copy: cython.bint = True
        first: u32
        last: u32
        for first in range(min(self.start + 1, MAX_AFFIXES)):
            if first and self.is_repeated(first - 1):  # a prefix that both halves have
                may_keep_copy = False
            for last in range(max(self.tail + MAX_AFFIXES, count + 1) - MAX_AFFIXES, count + 1):
                if self.tail > self.end:
                    self.add_spellings(first, last, True)
                if may_keep_copy:
                    self.add_spellings(first, last, False)
        if self.end == count:
            self.add_endings(word)
        return self.texts.count

    def get(self, rank: u32) -> Text:
        """The nearest form is the first."""
        return self.texts.get(self.peelings[rank].number)

    def role_of(self, part: u32) -> cython.pointer[Role]:
        mark: u32 = self.reader.parts[part].role
        return self.roles + (self.reader.model.mark_count if mark == NONE else mark)

    def surface(self, first: u32, last: u32) -> Text:
        """Of the parts from `first` to `last`."""
        if first == last:
            return Text(self.reader.word.source, 0)
        symbols, parts = self.reader.word.symbols, self.reader.parts
        offset = symbols[parts[first].start].offset
        return Text(self.reader.word.source + offset, symbols[parts[last - 1].end].offset - offset)

    def find_stem(self) -> cython.int:
        self.start = self.end = 0
        part: u32
        for part in range(self.reader.part_count):
            if not self.role_of(part).is_affix:
                self.start, self.end = self.start if self.end else part, part + 1
        self.tail = self.end = max(self.end, 1)
        for part in range(self.end, self.reader.part_count):
            if self.role_of(part).is_copy:
                self.tail = part + 1
                break
        return 0

    def read_lemmas(self) -> cython.int:
        self.lemmas.clear()
        for part in range(self.tail):
            start = self.lemmas.written.size
            self.reader.write_part_lemma(self.reader.parts + part, self.lemmas.written)
            if self.reader.word.as_bytes:
                mend(self.lemmas.written, start)
            self.lemmas.close()
        return 0

    def is_repeated(self, part: u32) -> cython.bint:
        later: u32 = self.end
        while later < self.tail and not is_same(self.lemmas.get(later), self.lemmas.get(part)):
            later += 1
        return later < self.tail

    def add_spellings(self, first: u32, last: u32, drops_copy: cython.bint) -> cython.int:
        """Of the form that keeps the parts from `first` to `last`."""
        peeling = Peeling(0, first, 0)
        part: u32
        for part in range(first):
            peeling.cost += self.role_of(part).cost
        for part in range(last, self.reader.part_count):
            peeling.cost += self.role_of(part).cost
        if drops_copy:
            peeling.cost += self.role_of(self.tail - 1).cost
        head, suffixes = self.surface(first, first + 1), self.surface(self.tail, last)
        rest = self.surface(first + 1, self.end if drops_copy else self.tail)
        self.add(peeling, head, rest, suffixes)
        if first:  # the lost prefix may have changed the part after it
            lower(head, self.lowered)
            if not is_same(self.lemmas.get(first), text_of(self.lowered)):
                self.add(peeling, self.lemmas.get(first), rest, suffixes)
        return 0

    def add(self, peeling: Peeling, head: Text, rest: Text, suffixes: Text) -> cython.int:
        rank: u32 = self.texts.count
        peeling.number = rank
        self.texts.written.append(head.data, head.size)
        self.texts.written.append(rest.data, rest.size)
        self.texts.add(suffixes)
        while rank and self.is_nearer(peeling, self.peelings[rank - 1]):
            self.peelings[rank] = self.peelings[rank - 1]
            rank -= 1
        self.peelings[rank] = peeling
        return 0

    def is_nearer(self, one: Peeling, other: Peeling) -> cython.bint:
        if one.cost != other.cost:
            return one.cost < other.cost
        if one.prefixes != other.prefixes:
            return one.prefixes < other.prefixes
        return sorts_before(self.texts.get(one.number), self.texts.get(other.number))

    def add_endings(self, word: Text) -> cython.int:
        """Where no affix ends the word, its last part loses letters instead. These forms follow the first."""
        peeled: u32 = self.texts.count
        before_last_part = self.surface(0, self.end - 1).size
        for _ in range(MAX_ENDING):
            word = shortened(word)
            if word.size <= before_last_part:
                break
            self.texts.add(word)
        endings: u32 = self.texts.count - peeled
        rank: u32 = peeled - 1
        while rank:
            self.peelings[rank + endings] = self.peelings[rank]
            rank -= 1
        for rank in range(endings):
            self.peelings[1 + rank].number = peeled + rank
        return 0
