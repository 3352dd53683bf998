# Chunks of text, and the entries of the word cache.

from morphloom.kernel.base.types cimport Bytes, u16, u32, u64

cdef enum:
    WINDOW_BYTES = 64    # of text, which are looked at together: one for each bit of a u64
    BATCH = 128          # chunks that are looked up together, at most
    HEAD_BYTES = 32      # of a chunk, which are hashed and compared without a branch
    HEAD_LANES = HEAD_BYTES // 8
    COPY_BYTES = 48      # of a cached value, which are copied without a branch
    CACHE_LINE_BYTES = 64
    ALIGNMENT = 8        # of entries and tallies
    SCOUTS = 32          # lines that are walked through a large table side by side
    SCOUTED_WORDS = 48   # and words that are walked through a vocabulary
    MAX_SCOUTED_BYTES = 64
    SCOUTED_LABELS = SCOUTED_WORDS * MAX_SCOUTED_BYTES
    MOST_BATCHES = 12    # that are looked up in search of new words to scout
    MOST_NEW = SCOUTED_WORDS + BATCH
    WORDS_AT_ONCE = 2048  # of a list, for each release of the GIL

cdef struct Entry:  # in the word cache, followed by its key and its value
    u16 key_size
    u16 value_at   # from the start of the key: 0 where the value is the key
    u32 value_size

cdef struct Span:  # a chunk of text
    Bytes data
    size_t size
    u64 hash
    u64 head[HEAD_LANES]  # its first bytes, padded with zeros
    const Entry* entry

cdef struct Sighting:  # a word to scout
    Bytes data
    u32 size

cdef struct Walker:  # on its way through a vocabulary
    u32 cell   # that it will look at next
    u32 entry  # how many it has passed
    u16 label  # which of the scout's labels that cell should have
    u16 start  # and the first that it read

# A slot of a hash table is one number, so that a thread can publish it at once. 0 is an empty slot.

cdef inline u64 make_slot(u64 chunk_hash, u64 offset) noexcept nogil:
    return chunk_hash >> 32 << 32 | offset

cdef inline u64 hash_tag(u64 hash_or_slot) noexcept nogil:
    """The half of a hash that a slot keeps. It also says where probing starts."""
    return hash_or_slot >> 32

cdef inline u64 slot_offset(u64 slot) noexcept nogil:
    """Where the slot's entry lies."""
    return <u32>slot

cdef inline u64 aligned(u64 size) noexcept nogil:
    return (size + ALIGNMENT - 1) // ALIGNMENT * ALIGNMENT
