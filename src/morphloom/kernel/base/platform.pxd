# What the C compiler, the system and Python's C API provide.

from morphloom.kernel.base.types cimport u32, u64

cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <stdlib.h>

    #if PY_BIG_ENDIAN || SIZEOF_VOID_P != 8
    #error "morphloom needs a 64-bit, little-endian processor"
    #endif

    #if defined(__GNUC__) || defined(__clang__)
        #define morphloom_lowest_bit __builtin_ctzll
        #define morphloom_prefetch __builtin_prefetch
        #define morphloom_load __atomic_load_n
        #define morphloom_add __atomic_fetch_add
        #define morphloom_swap_if __sync_bool_compare_and_swap
        #define MORPHLOOM_ACQUIRE __ATOMIC_ACQUIRE
    #else  /* MSVC, whose interlocked functions are full barriers */
        #include <intrin.h>
        static __inline int morphloom_lowest_bit(uint64_t bits) {
            unsigned long place;
            _BitScanForward64(&place, bits);
            return (int)place;
        }
        #ifdef _M_ARM64
            #define morphloom_prefetch(address) __prefetch(address)
            #define morphloom_load(place, order) __ldar64((volatile unsigned __int64*)(place))
        #else  /* on x86-64 a volatile load acquires */
            #define morphloom_prefetch(address) _mm_prefetch((const char*)(address), _MM_HINT_T0)
            #define morphloom_load(place, order) (*(volatile uint64_t*)(place))
        #endif
        #define morphloom_add(place, amount, order) \\
            ((uint64_t)_InterlockedExchangeAdd64((volatile __int64*)(place), (__int64)(amount)))
        #define morphloom_swap_if(place, expected, value) \\
            (_InterlockedCompareExchange64((volatile __int64*)(place), (value), (expected)) == (__int64)(expected))
        #define MORPHLOOM_ACQUIRE 0
    #endif

    #ifdef __linux__
        #include <sys/mman.h>
        static inline void* morphloom_allocate_pages(size_t size, size_t page) {
            void* start;
            if (posix_memalign(&start, page, size)) return NULL;
            madvise(start, size, MADV_HUGEPAGE);
            return start;
        }
    #else
        #define morphloom_allocate_pages(size, page) malloc(size)
    #endif
    """
    int lowest_bit "morphloom_lowest_bit" (u64 bits)
    void prefetch "morphloom_prefetch" (const void* address)
    # Whoever loads, with ACQUIRE, a value that was swapped in also sees all that was written before the swap.
    u64 atomic_load "morphloom_load" (u64* place, int order)
    u64 atomic_add "morphloom_add" (u64* place, u64 amount, int order)
    bint atomic_swap_if "morphloom_swap_if" (u64* place, u64 expected, u64 value)
    int ACQUIRE "MORPHLOOM_ACQUIRE"
    # In huge pages where the system hands them out unasked. NULL if there is no room; `free` gives it back.
    void* allocate_pages "morphloom_allocate_pages" (size_t size, size_t page)

cdef extern from "Python.h" nogil:  # lookups in constant tables, which need no GIL
    u32 to_upper "Py_UNICODE_TOUPPER" (u32 code)
    u32 to_lower "Py_UNICODE_TOLOWER" (u32 code)
    bint is_alphanumeric "Py_UNICODE_ISALNUM" (u32 code)
    bint is_letter "Py_UNICODE_ISALPHA" (u32 code)

cdef extern from "Python.h":
    bint pause_collector "PyGC_Disable" ()
    bint resume_collector "PyGC_Enable" ()
