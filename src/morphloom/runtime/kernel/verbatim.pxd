from morphloom.runtime.kernel.folding cimport Folding
from morphloom.runtime.kernel.layout cimport Bytes, Extent

cdef Extent next_glued(Bytes data, size_t size, size_t at) noexcept nogil
cdef Extent next_verbatim(Folding folding, Bytes data, size_t size, size_t at) noexcept nogil
