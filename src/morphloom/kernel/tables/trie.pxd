cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, i32, i64, u32
from morphloom.kernel.tables.rule cimport Symbol
from morphloom.kernel.tables.vocabulary cimport Match, TrieView

@cython.final
cdef class Trie:
    cdef Buffer table
    cdef TrieView view
    cdef tuple describe(self, u32 listing)

cdef u32 child(const TrieView* trie, u32 node, u32 code) noexcept nogil
cdef u32 find_matches(const TrieView* trie, const Symbol* symbol, Match* found) noexcept nogil
cdef u32 listing_at(const TrieView* trie, u32 node) noexcept nogil
cdef i64 scaled(i32 cost, double scale) noexcept nogil
cdef Bytes display_form(const TrieView* trie, u32 listing, u32* size) noexcept nogil
