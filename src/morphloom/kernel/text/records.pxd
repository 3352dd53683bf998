# Chunks of text, and the entries of the word cache.

from morphloom.kernel.base.types cimport Bytes, u16, u32, u64

cdef enum:
    BATCH = 128          # chunks that are looked up together, at most
    HEAD_BYTES = 32      # of a chunk, which are hashed and compared without a branch
    COPY_BYTES = 48      # of a cached value, which are copied without a branch

cdef struct Entry:  # in the word cache, followed by its key and its value
    u16 key_size
    u16 value_at   # from the start of the key: 0 where the value is the key
    u32 value_size

cdef struct Span:  # a chunk of text
    Bytes data
    size_t size
    u64 key        # its hash
    u64 head[4]    # padded with zeros
    const Entry* entry
