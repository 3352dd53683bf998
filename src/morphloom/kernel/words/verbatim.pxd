from morphloom.kernel.base.types cimport Bytes
from morphloom.kernel.words.folding cimport Folding
from morphloom.kernel.words.records cimport Extent

cdef Extent next_glued(Bytes data, size_t size, size_t at) noexcept nogil
cdef Extent next_verbatim(Folding folding, Bytes data, size_t size, size_t at) noexcept nogil
