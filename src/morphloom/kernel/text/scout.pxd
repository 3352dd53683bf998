cimport cython
from morphloom.kernel.base.types cimport Bytes, u8, u16, u32
from morphloom.kernel.tables.answers cimport Answers
from morphloom.kernel.tables.vocabulary cimport TrieAt
from morphloom.kernel.text.records cimport SCOUTED_LABELS, SCOUTED_WORDS, Sighting, Walker
from morphloom.kernel.words.folding cimport Folding

@cython.final
cdef class Scout:
    cdef Folding folding
    cdef TrieAt vocabulary
    cdef Answers answers
    cdef bint is_useful
    cdef u32 word_count, label_count, walker_count
    cdef Sighting words[SCOUTED_WORDS]
    cdef u16 labels[SCOUTED_LABELS]
    cdef u8 begins_part[SCOUTED_LABELS]
    cdef Walker walkers[2 * SCOUTED_LABELS]
    cdef int add(self, Bytes word, size_t size) noexcept nogil
    cdef int walk_all(self) noexcept nogil
    cdef int add_walker(self, TrieAt trie, Sighting* word) noexcept nogil
    cdef int walk(self, TrieAt trie) noexcept nogil
