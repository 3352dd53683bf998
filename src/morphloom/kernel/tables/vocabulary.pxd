# The table of a vocabulary, as archives store it.

from morphloom.kernel.base.types cimport Bytes, i32, u16, u32

cdef enum:
    MAX_MATCHES = 16     # keys that are noted for one place in a word

cdef struct Cell:
    u32 row
    u16 label
    u16 children  # bit (code & 15) for each child, which saves most failing probes a cache miss
    u16 ends      # bit i: the trie's i-th vocabulary has this key
    u16 below     # bit i: it has this key or a longer one
    u32 listing   # the first of the key's listings, one for each bit of `ends`

cdef struct Listing:
    i32 cost
    u32 text      # offset of the display form

cdef struct TrieHeader:
    u32 cell_count
    u32 code_count
    u32 text_size
    u32 listing_count
    i32 least_costs[16]  # of each vocabulary

cdef struct TrieView:
    const Cell* cells
    const Listing* listings
    const u16* label_of
    Bytes text
    u32 member     # the bit of the vocabulary that is looked at
    i32 least_cost
    u32 listing_count
    u32 cell_count
    u32 code_count
    u32 text_size

cdef struct Match:  # input that is a key of a trie
    u32 length
    u32 members
