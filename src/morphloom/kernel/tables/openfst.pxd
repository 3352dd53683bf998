# An FST as OpenFst stores it.

from morphloom.kernel.base.types cimport i32, u32

cdef packed struct FileArc:  # as OpenFst writes it
    i32 labels[2]
    float weight
    u32 target

cdef struct State:
    const FileArc* arcs
    u32 arc_count
    float final_weight
