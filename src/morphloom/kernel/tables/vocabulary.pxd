# The table of a vocabulary, as archives store it: a header, then cells, kinds, shapes, string ends, labels, entries
# and text. trie.py says how they fit together. Changing one changes TABLES_VERSION.

from morphloom.kernel.base.types cimport Bytes, i32, u8, u16, u32, u64

cdef enum:
    MAX_MEMBERS = 16       # vocabularies in one table
    MAX_MATCHES = 16       # keys that are noted for one place in a word
    MAX_KEY_SYMBOLS = 1000
    CHILD_BITS = 15        # a code's bit in `Kind.children` is code & CHILD_BITS
    # A *place* in a table is one number: the cell, the length of the key so far, and the number of entries before it.
    CELL_BITS = 0x7FFFFFF  # also the cell of a key that the table lacks, whose length may then take all the rest
    LENGTH_SHIFT = 27
    LENGTH_BITS = 0x3FF
    ENTRY_SHIFT = 37

cdef struct Kind:  # what many states have in common
    u16 children     # a bit for each code that goes on, which spares most failing probes
    u16 ends         # bit i: the i-th member has this key
    u16 below        # bit i: it has this key or a longer one
    u16 entry_count  # of this key, in all members

cdef struct Shape:  # an entry without its cost. The three strings are given by number; 0 is the empty one.
    u32 ending       # the lemma is the key without its first and last bytes, with this ending,
    u32 word_class
    u32 tags
    u16 drops_first
    u16 drops_last
    u16 members
    u16 recasing     # and with these bits of its first two bytes flipped

cdef struct TrieHeader:
    u32 cell_count
    u32 kind_count
    u32 shape_count
    u32 string_count
    u32 code_count
    u32 entry_count
    u32 text_size
    # A cell holds, from its lowest bit: its label, its target's kind, the entries that it skips, and its target's row.
    u8 kind_shift
    u8 skip_shift
    u8 row_shift
    # An entry holds its cost above `least_cost`, then its shape.
    u8 shape_shift
    u8 entry_size
    u8 has_byte_keys
    u16 unused
    i32 least_cost
    i32 least_costs[MAX_MEMBERS]

cdef struct TrieView:  # one member of a table
    const u64* cells
    const Kind* kinds
    const u16* label_of
    u32 member  # its bit
    u32 cell_count
    u32 code_count
    u32 last_kind
    u32 label_bits
    u32 kind_bits
    u32 skip_bits
    u8 kind_shift
    u8 skip_shift
    u8 row_shift
    i32 least_cost
    const TrieHeader* header
    const Shape* shapes
    const u32* string_ends
    Bytes entries
    Bytes text

cdef struct Match:  # input that is a key of a table
    u32 length
    u32 members

ctypedef const TrieView* TrieAt
ctypedef const Kind* KindAt
ctypedef const Shape* ShapeAt

cdef inline KindAt kind_of(TrieAt trie, u64 cell) noexcept nogil:
    return trie.kinds + min(<u32>(cell >> trie.kind_shift) & trie.kind_bits, trie.last_kind)

cdef inline u64 cell_at(TrieAt trie, u64 place) noexcept nogil:
    return trie.cells[place & CELL_BITS]

cdef inline u32 cell_below(TrieAt trie, u64 cell, u32 code) noexcept nogil:
    """Where the arc lies that reads `code` after `cell`, or 0."""
    cdef u32 label = trie.label_of[code] if code < trie.code_count else 0
    cdef u64 at = (cell >> trie.row_shift) + label
    return at if label and at < trie.cell_count and trie.cells[at] & trie.label_bits == label else 0

cdef inline u64 moved(TrieAt trie, u64 place, u32 at) noexcept nogil:
    """The place after the cell `at`. Its length is left to the caller."""
    return (place & ~<u64>CELL_BITS) + ((trie.cells[at] >> trie.skip_shift & trie.skip_bits) << ENTRY_SHIFT) | at

cdef inline bint is_unlisted(u64 place) noexcept nogil:
    return place & CELL_BITS == CELL_BITS

cdef inline u64 length_at(u64 place) noexcept nogil:
    return place >> LENGTH_SHIFT if is_unlisted(place) else place >> LENGTH_SHIFT & LENGTH_BITS

cdef inline u64 longer(u64 place, u64 characters) noexcept nogil:
    return place + (characters << LENGTH_SHIFT)

cdef inline u64 unlisted(u64 length) noexcept nogil:
    return longer(CELL_BITS, length)
