# The flags of a folding table, and places in a text.

from morphloom.kernel.base.types cimport Bytes

cdef enum:  # a folding table holds each code point's folded form and these flags
    CODE_BITS = 0x1FFFFF
    IN_WORD = 0x200000
    JOINER = 0x400000
    IS_UPPER = 0x800000
    IS_LOWER = 0x1000000
    IRREGULAR = 0x2000000   # folds to no character or to several
    CONTINUES = 0x4000000   # may fold together with the character before
    BEGINS = 0x8000000      # may fold together with the character after
    INVISIBLE = 0x10000000  # folds to nothing, and belongs to a word only inside it
    TYPESET = 0x20000000    # invisible, or a hyphen other than ASCII's: a respelling keeps it
    COMPOSES = 0x40000000   # a Hangul vowel or final, which joins the syllable before it
    BLOCK = 128             # code points that are stored together
    BLOCK_COUNT = 1024      # two planes: all but rare ideographs

cdef enum:  # Unicode composes Hangul syllables by arithmetic
    HANGUL_SYLLABLES = 0xAC00
    HANGUL_INITIALS = 0x1100
    HANGUL_VOWELS = 0x1161
    HANGUL_FINALS = 0x11A7  # stands for no final
    HANGUL_INITIAL_COUNT = 19
    HANGUL_VOWEL_COUNT = 21
    HANGUL_FINAL_COUNT = 28

cdef struct Extent:  # bytes of a text
    size_t start
    size_t end

cdef struct Words:  # how far a text has been searched for words
    Bytes data
    size_t size
    Extent word      # the last one found
    Extent verbatim  # the next stretch to pass over
