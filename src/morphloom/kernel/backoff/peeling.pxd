cimport cython
from morphloom.kernel.backoff.records cimport MAX_PEELINGS, Peeling, Role, Text
from morphloom.kernel.backoff.texts cimport Texts
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport u32
from morphloom.kernel.search.reader cimport Reader

@cython.final
cdef class Peeler:
    cdef Reader reader
    cdef Buffer role_storage, lowered
    cdef Role* roles
    cdef bint has_affixes
    cdef Texts texts, lemmas
    cdef Peeling peelings[MAX_PEELINGS]
    cdef u32 start, end, tail
    cdef int peel(self, Text word, bint is_read) except -1 nogil
    cdef Text get(self, u32 rank) noexcept nogil
    cdef Role* role_of(self, u32 part) noexcept nogil
    cdef Text surface(self, u32 first, u32 last) noexcept nogil
    cdef int find_stem(self) noexcept nogil
    cdef int read_lemmas(self) except -1 nogil
    cdef bint is_repeated(self, u32 part) noexcept nogil
    cdef int add_spellings(self, u32 first, u32 last, bint drops_copy) except -1 nogil
    cdef int add(self, Peeling peeling, Text head, Text rest, Text suffixes) except -1 nogil
    cdef bint is_nearer(self, Peeling one, Peeling other) noexcept nogil
    cdef int add_endings(self, Text word) except -1 nogil
