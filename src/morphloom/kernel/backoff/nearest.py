"""Replaces a word that a vocabulary lacks with the nearest form that it has."""

import cython
from cython.cimports.morphloom.kernel.backoff.forms import SimplerForms
from cython.cimports.morphloom.kernel.backoff.known import Known
from cython.cimports.morphloom.kernel.backoff.records import Text, text_of
from cython.cimports.morphloom.kernel.backoff.texts import Groups, Texts, borrow
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, Bytes, u32
from cython.cimports.morphloom.kernel.output.writers import Writer


@cython.final
@cython.cclass
class NearestWriter(Writer):
    """Writes a word if it is known, or else the first that is of its simpler forms and, perhaps, its relatives.

    Failing those, it writes the lemma. The writers that look for relatives in one `Known` must lemmatise alike.
    """

    forms: SimplerForms
    known: Known
    takes_relatives: cython.bint
    by_lemma: Groups
    key: Buffer
    lemma_key: Buffer

    def __init__(self, forms: SimplerForms, takes_relatives: bool) -> None:
        if forms.known is None:
            raise ValueError("there is no vocabulary to back off to")
        Writer.__init__(self, forms.reader.model)
        self.forms, self.known, self.takes_relatives = forms, forms.known, takes_relatives
        self.key, self.lemma_key = Buffer(), Buffer()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write(self, word: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        form = Text(word, size)
        self.find_nearest(cython.address(form))
        return out.append(form.data, form.size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def find_nearest(self, form: cython.pointer[Text]) -> cython.bint:
        """Replaces a word with what is written for it, and says whether that is known."""
        self.forms.key_folder.fold(form[0], self.key)
        if self.known.by_key.first(text_of(self.key)) != NONE:
            return True
        if self.forms.read(form[0]) and self.forms.find_first():
            form[0] = self.forms.found.get(0)
            return True
        relative: u32 = self.find_relative(text_of(self.key)) if self.takes_relatives else NONE
        form[0] = text_of(self.forms.lemma) if relative == NONE else self.known.words.get(relative)
        return relative != NONE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def find_relative(self, like: Text) -> cython.int:
        """The number of a known word with the lemma of the one that has been read, or NONE."""
        if self.by_lemma is None:
            with cython.gil:
                self.group_by_lemma()
        self.forms.key_folder.fold(text_of(self.forms.lemma), self.lemma_key)
        return self.known.best_of(self.by_lemma, text_of(self.lemma_key), like)

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def group_by_lemma(self) -> cython.int:
        """It keeps the GIL, so that one thread does the work for all."""
        if self.known.by_lemma is None:
            keys, lemma = Texts(), cython.declare(Text)
            for number in range(self.known.words.count):
                self.forms.lemmatize(self.known.words.get(number), cython.address(lemma))
                self.forms.key_folder.fold(lemma, self.lemma_key)
                keys.add(text_of(self.lemma_key))
            self.known.by_lemma = Groups(keys)
        self.by_lemma = self.known.by_lemma
        return 0

    def nearest(self, word: object) -> tuple[str, bool]:
        """What is written for the word, and whether that is known."""
        form = cython.declare(Text)
        borrow(word, cython.address(form))
        is_known = self.find_nearest(cython.address(form))
        return form.data[: form.size].decode(), is_known

    def simpler(self, word: object) -> object:
        """The nearest simpler form that is known, or None."""
        text = cython.declare(Text)
        borrow(word, cython.address(text))
        return self.forms.found.to_text(0) if self.forms.read(text) and self.forms.find_first() else None

    def relative(self, word: object, like: object) -> object:
        """The entry with the word's lemma whose key begins most `like` the given one, or None."""
        text, start = cython.declare(Text), cython.declare(Text)
        borrow(word, cython.address(text))
        borrow(like, cython.address(start))
        self.forms.read(text)
        number: u32 = self.find_relative(start)
        return None if number == NONE else self.known.entries.to_text(number)
