cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport u32
from morphloom.kernel.building.records cimport Node, Transition
from morphloom.kernel.tables.vocabulary cimport Kind

@cython.final
cdef class Automaton:
    cdef Buffer node_storage, transition_storage, open_nodes, open_transitions, register
    cdef Node* nodes
    cdef Transition* transitions
    cdef u32 node_count, depth, slot_count
    cdef Kind* add_key(self, const u32* codes, u32 length) except NULL
    cdef int finish(self) except -1
    cdef int close_down_to(self, u32 depth) except -1
    cdef u32 close_last(self) except? 0
    cdef u32* slot_of(self, const Node* node, const Transition* transitions) noexcept
    cdef int grow_register(self) except -1
