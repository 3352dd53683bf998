cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport i64, u32
from morphloom.kernel.search.records cimport Edge, Event, Junction, Task

@cython.final
cdef class Lattice:
    cdef Buffer junction_storage, edge_storage, event_storage, bucket_storage, task_storage
    cdef Junction* junctions
    cdef Edge* edges
    cdef Event* events
    cdef u32* buckets
    cdef u32 junction_count, edge_count, event_count, junction_room, edge_room, event_room, bucket_count, task_count
    cdef bint exhausted
    cdef int reset(self, u32 start, u32 ahead) except -1 nogil
    cdef int grow(self, u32 events) except -1 nogil
    cdef inline u32* bucket(self, const Junction* junction) noexcept nogil
    cdef u32 find_or_add(self, const Junction* wanted) except? 0 nogil
    cdef int schedule(self, u32 junction, i64 promise) except -1 nogil
    cdef Task next_task(self) noexcept nogil
    cdef int add_edge(self, u32 source, u32 target, i64 cost, const Event* trail, u32 length) except -1 nogil
