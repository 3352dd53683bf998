# Constants of the writers.

cdef enum:
    MAX_DIGITS = 24      # bytes that spelling a number may write
    MAX_SPLITS = 32      # of one token in a word lattice
    MAX_LATTICE_PATHS = MAX_SPLITS + 1  # and the token itself
