# The table of stored answers, as archives hold it. Changing it changes TABLES_VERSION.

from morphloom.kernel.base.types cimport Bytes, u8, u32

cdef enum:
    ROW_BITS = 15   # the lowest of a slot; the others are the lowest of its word's hash
    ROW_WIDTH = 6   # three tasks, each for a word in small letters and with a capital
    CASE_BIT = 0x20  # of an ASCII letter

cdef struct AnswersHeader:  # followed by slots, bucket starts, answer ends, rows and text
    u32 slot_count
    u32 bucket_bits
    u32 answer_count
    u32 row_count
    u32 text_size

cdef struct Answer:  # `data` is NULL where there is none
    Bytes data
    u32 size

cdef struct Edit:  # begins the answer that turns a word into a lemma. The lemma's ending follows.
    u8 recasing  # flips bits of the first byte that is kept
    u8 drops_first
    u8 drops_last
