cimport cython
from morphloom.kernel.base.buffer cimport Buffer, Table
from morphloom.kernel.base.types cimport Bytes, i32, i64, u32, u64
from morphloom.kernel.tables.rule cimport Symbol
from morphloom.kernel.tables.vocabulary cimport Match, TrieHeader, TrieView

@cython.final
cdef class Trie:
    cdef Table table
    cdef TrieHeader header
    cdef TrieView view
    cdef dict by_lemma
    cdef list rows(self)
    cdef list entries_at(self, u64 place, str key, Buffer scratch)

cdef u64 child(const TrieView* trie, u64 place, u32 code) noexcept nogil
cdef u32 find_matches(const TrieView* trie, const Symbol* symbol, Match* found) noexcept nogil
cdef u32 next_entry(const TrieView* trie, u64 place, u32 previous) noexcept nogil
cdef i32 cost_of(const TrieView* trie, u32 entry) noexcept nogil
cdef i64 scaled(i32 cost, double scale) noexcept nogil
cdef int make_lemma(const TrieView* trie, u32 entry, Buffer text, size_t start) except -1 nogil
