from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes
from morphloom.kernel.tables.answer_table cimport Answer
from morphloom.kernel.tables.answers cimport Answers
from morphloom.kernel.search.reader cimport Reader

cdef class Writer:
    cdef Reader reader
    cdef Answers answers
    cdef bint takes_chunks
    cdef bytes separator
    cdef Bytes separator_data
    cdef size_t separator_size
    cdef int write(self, Bytes word, size_t size, Buffer out) except -1 nogil
    cdef int write_best(self, Buffer out) except -1 nogil
    cdef int write_answer(self, Bytes word, size_t size, Answer answer, Buffer out) except -1 nogil
    cdef int write_verbatim(self, Bytes token, size_t size, Buffer out) except -1 nogil

cdef class SurfaceWriter(Writer):
    cdef int write_answer(self, Bytes word, size_t size, Answer answer, Buffer out) except -1 nogil
    cdef int write_best(self, Buffer out) except -1 nogil

cdef class PartLemmaWriter(Writer):
    cdef int write_best(self, Buffer out) except -1 nogil

cdef class CallbackWriter(Writer):
    cdef object callback
    cdef int write(self, Bytes word, size_t size, Buffer out) except -1 nogil
