# Constants of the rule builder.

cdef enum:
    INPUT_LABEL = 0xFFFF
    INPUT_FLAGS_SHIFT = 16
    PREFETCHED_STATES = 8  # how far ahead the targets' facts are fetched
    PREFETCHED_ARCS = 16
