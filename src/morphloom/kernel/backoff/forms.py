"""Finds the simpler forms of a word: those with fewer affixes and the same lemma.

Searches take most of the time, so every other test of a form comes before the search for its lemma.
"""

import cython
from cython.cimports.morphloom.kernel.backoff.known import Known
from cython.cimports.morphloom.kernel.backoff.peeling import Peeler
from cython.cimports.morphloom.kernel.backoff.records import MAX_ENDING, Text, begins_with, is_same, shortened, text_of
from cython.cimports.morphloom.kernel.backoff.spelling import Folder, mend
from cython.cimports.morphloom.kernel.backoff.texts import Memo, Texts, borrow
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, u32
from cython.cimports.morphloom.kernel.output.writers import Writer
from cython.cimports.morphloom.kernel.search.model import Model
from cython.cimports.morphloom.kernel.search.reader import Reader
from cython.cimports.morphloom.kernel.text.scanner import Scanner


class SimplerForms:
    """`lemmatizer` writes lemmas, and `peeling` finds the parts, whose `roles` are as a `Peeler` takes them.

    With no `peeling` the lemma is the only form. With `known`, only the forms that it has are wanted. One thread uses
    it at a time: it will `read` a word, and then `find` its forms.
    """

    def __init__(self, lemmatizer: Writer, peeling: Model | None, roles: list, known: Known | None) -> None:
        self.scanner, self.reader, self.lemmas, self.known = Scanner(lemmatizer), lemmatizer.reader, Memo(), known
        if peeling is not None:
            self.peeler = Peeler(self.reader if peeling is self.reader.model else Reader(peeling), roles)
        self.folder, self.key_folder = Folder(self.reader.model.folding), Folder(known.folding if known else None)
        self.lemma, self.folded_lemma, self.folded, self.other_lemma = Buffer(), Buffer(), Buffer(), Buffer()
        self.key, self.found, self.taken = Buffer(), Texts(), Texts()

    def forms(self, word: object, limit: u32 = NONE) -> list[str]:
        text = cython.declare(Text)
        borrow(word, cython.address(text))
        return [self.found.to_text(number) for number in range(self.find(limit))] if self.read(text) else []

    def lemmatize(self, word: Text, lemma: cython.pointer[Text]) -> cython.int:
        """The lemma lasts until the next call."""
        if self.lemmas.recall(word, lemma):
            return 0
        self.scanner.out.size = 0
        self.scanner.write_chunk(word.data, word.size)
        if self.reader.model.header.reads_bytes:
            mend(self.scanner.out, 0)
        lemma[0] = text_of(self.scanner.out)
        return self.lemmas.keep(lemma[0])

    def read(self, word: Text) -> cython.bint:
        """Sets `lemma`, and says whether that differs from the word. If not, there are no forms."""
        lemma = cython.declare(Text)
        self.word, self.reader.part_count, self.lemma.size = word, 0, 0
        self.lemmatize(word, cython.address(lemma))
        self.lemma.append(lemma.data, lemma.size)
        # A stored answer needs no search, and a text of several words needs several.
        self.is_read = self.reader.part_count and self.reader.word.symbols[self.reader.word.length].offset == word.size
        return not is_same(word, lemma)

    def find(self, limit: u32) -> cython.int:
        """Fills `found` with the `limit - 1` nearest forms and the last, which is the lemma. Returns their number."""
        if self.begin():
            self.add_peelings(limit - 1)
            self.found.add(text_of(self.lemma))
            return self.found.count
        self.add_peelings(NONE)
        if 0 < limit < self.found.count:
            self.taken.clear()
            for number in range(limit):
                self.taken.add(self.found.get(number if number + 1 < limit else self.found.count - 1))
            self.found.clear()
            for number in range(limit):
                self.found.add(self.taken.get(number))
        return self.found.count

    def find_first(self) -> cython.int:
        """Fills `found` with the nearest form alone, and returns 0 if there is none."""
        is_lemma_a_form = self.begin()
        self.add_peelings(1)
        if is_lemma_a_form and not self.found.count:
            self.found.add(text_of(self.lemma))
        return self.found.count

    def begin(self) -> cython.bint:
        """Says whether the lemma is a form. `taken` has the folded spellings that no further form may have."""
        self.found.clear()
        self.taken.clear()
        self.folder.fold(self.word, self.folded)
        self.taken.add(text_of(self.folded))
        self.folder.fold(text_of(self.lemma), self.folded_lemma)
        if not self.lemma.size or is_same(text_of(self.folded), text_of(self.folded_lemma)):
            return False
        return self.is_wanted(text_of(self.lemma), text_of(self.folded_lemma))

    def add_peelings(self, limit: u32) -> cython.int:
        if self.peeler is None or not limit:
            return 0
        is_read: cython.bint = self.is_read and self.peeler.reader is self.reader
        if not (is_read or self.peeler.has_affixes or self.may_lose_letters()):
            return 0
        for rank in range(self.peeler.peel(self.word, is_read)):
            form = self.peeler.get(rank)
            if self.is_candidate(form) and self.has_lemma(form):
                self.found.add(form)
                self.taken.add(text_of(self.folded))
                if self.found.count == limit:
                    break
        return 0

    def may_lose_letters(self) -> cython.bint:
        """Where a grammar has no affixes, its search only says how many letters may go."""
        form = self.word
        for _ in range(MAX_ENDING):
            form = shortened(form)
            if self.is_candidate(form) and self.has_lemma(form):
                return True
        return False

    def is_candidate(self, form: Text) -> cython.bint:
        """Peeling can leave less than the lemma. This sets `folded`."""
        if is_same(form, self.word):
            return False
        self.folder.fold(form, self.folded)
        folded = text_of(self.folded)
        if begins_with(text_of(self.folded_lemma), folded) or self.taken.has(folded):
            return False
        return self.is_wanted(form, folded)

    def is_wanted(self, form: Text, folded: Text) -> cython.bint:
        if self.known is None:
            return True
        if self.known.folding is self.folder.folding:
            return self.known.by_key.first(folded) != NONE
        self.key_folder.fold(form, self.key)
        return self.known.by_key.first(text_of(self.key)) != NONE

    def has_lemma(self, form: Text) -> cython.bint:
        """Peeling can leave another word."""
        lemma = cython.declare(Text)
        self.lemmatize(form, cython.address(lemma))
        if is_same(lemma, text_of(self.lemma)):
            return True
        self.folder.fold(lemma, self.other_lemma)
        return is_same(text_of(self.other_lemma), text_of(self.folded_lemma))
