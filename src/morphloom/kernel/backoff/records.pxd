# What back-off keeps for one word.

from libc.string cimport memcmp
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, is_continuation, u32

cdef enum:
    MAX_ENDING = 8   # letters, where the grammar does not make an ending a part of its own
    MAX_AFFIXES = 8  # on each side of the stem, which bounds the number of forms
    MAX_PEELINGS = 4 * MAX_AFFIXES * MAX_AFFIXES + MAX_ENDING  # with and without a copy, and in two spellings
    MAX_CHOICES = MAX_PEELINGS + 2  # with the word and its lemma

cdef struct Text:  # bytes that someone else holds
    Bytes data
    size_t size

cdef struct Role:
    double cost  # of losing a part
    bint is_affix
    bint is_copy

cdef struct Peeling:  # what is left of a word
    double cost  # of what it has lost
    u32 prefixes  # that it has lost
    u32 number   # of its text

cdef inline Text text_of(Buffer buffer) noexcept nogil:
    return Text(buffer.data, buffer.size)

cdef inline bint begins_with(Text text, Text start) noexcept nogil:
    return start.size <= text.size and memcmp(text.data, start.data, start.size) == 0

cdef inline bint is_same(Text one, Text other) noexcept nogil:
    return one.size == other.size and begins_with(one, other)

cdef inline bint sorts_before(Text one, Text other) noexcept nogil:
    cdef int order = memcmp(one.data, other.data, min(one.size, other.size))
    return order < 0 or (order == 0 and one.size < other.size)

cdef inline Text shortened(Text text) noexcept nogil:
    """Without its last character."""
    while text.size:
        text.size -= 1
        if not is_continuation(text.data[text.size]):
            break
    return text
