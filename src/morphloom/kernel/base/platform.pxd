# What the C compiler, the system and Python's C API provide.

from morphloom.kernel.base.types cimport u32, u64

cdef extern from * nogil:  # built into gcc and clang
    int lowest_bit "__builtin_ctzll" (u64 bits)
    void prefetch "__builtin_prefetch" (const void* address)
    u64 atomic_load "__atomic_load_n" (u64* place, int order)
    u64 atomic_add "__atomic_fetch_add" (u64* place, u64 amount, int order)
    bint atomic_swap_if "__sync_bool_compare_and_swap" (u64* place, u64 expected, u64 value)
    int ACQUIRE "__ATOMIC_ACQUIRE"

cdef extern from * nogil:  # where there are no huge pages, the advice does nothing
    """
    #include <sys/mman.h>
    #ifndef MADV_HUGEPAGE
    #define MADV_HUGEPAGE MADV_NORMAL
    #endif
    """
    int madvise(void* address, size_t size, int advice)
    int MADV_HUGEPAGE

cdef extern from "Python.h" nogil:  # lookups in constant tables, which need no GIL
    u32 to_upper "Py_UNICODE_TOUPPER" (u32 code)
    u32 to_lower "Py_UNICODE_TOLOWER" (u32 code)
    bint is_alphanumeric "Py_UNICODE_ISALNUM" (u32 code)
    bint is_letter "Py_UNICODE_ISALPHA" (u32 code)

cdef extern from "Python.h":
    bint pause_collector "PyGC_Disable" ()
    bint resume_collector "PyGC_Enable" ()
