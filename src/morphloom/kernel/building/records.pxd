# Constants of the rule builder.

from morphloom.kernel.base.types cimport u32
from morphloom.kernel.tables.vocabulary cimport Kind

cdef enum:
    INPUT_LABEL = 0xFFFF
    INPUT_FLAGS_SHIFT = 16
    PREFETCHED_STATES = 8  # how far ahead the targets' facts are fetched
    PREFETCHED_ARCS = 16

cdef struct Transition:  # of a vocabulary's automaton
    u32 code
    u32 target

cdef struct Node:
    Kind kind
    u32 first    # its transitions
    u32 count
    u32 entries  # of its key and all longer ones
