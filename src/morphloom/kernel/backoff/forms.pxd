cimport cython
from morphloom.kernel.backoff.known cimport Known
from morphloom.kernel.backoff.peeling cimport Peeler
from morphloom.kernel.backoff.records cimport Text
from morphloom.kernel.backoff.spelling cimport Folder
from morphloom.kernel.backoff.texts cimport Memo, Texts
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport u32
from morphloom.kernel.search.reader cimport Reader
from morphloom.kernel.text.scanner cimport Scanner

@cython.final
cdef class SimplerForms:
    cdef Scanner scanner
    cdef Reader reader
    cdef Memo lemmas
    cdef Peeler peeler
    cdef Known known
    cdef Folder folder, key_folder
    cdef Text word
    cdef bint is_read
    cdef Buffer lemma, folded_lemma, folded, other_lemma, key
    cdef Texts found, taken
    cdef int lemmatize(self, Text word, Text* lemma) except -1 nogil
    cdef bint read(self, Text word) except -1 nogil
    cdef int find(self, u32 limit) except -1 nogil
    cdef int find_first(self) except -1 nogil
    cdef bint begin(self) except -1 nogil
    cdef int add_peelings(self, u32 limit) except -1 nogil
    cdef bint may_lose_letters(self) except -1 nogil
    cdef bint is_candidate(self, Text form) except -1 nogil
    cdef bint is_wanted(self, Text form, Text folded) except -1 nogil
    cdef bint has_lemma(self, Text form) except -1 nogil
