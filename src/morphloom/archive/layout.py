"""What the reader and the writer of archives agree on. docs/architecture.md describes the format."""

import struct

FORMAT_VERSION = 2
FAR_MAGIC = struct.pack("<ii", 2125656924, 1)  # an sttable, version 1
LIST_FAR_MAGIC = struct.pack("<ii", 5656924, 1)

CHECKSUM_KEY = "*Checksum"
MANIFEST_KEY = "*Manifest"
TABLES_KEY = "*Runtime"
SYMBOLS_KEY = "*StringFstSymbolTable"
VOCABULARY_PREFIX = "vocabulary."
DEFLATED_RULE_PREFIX = "fst."  # of the table that holds a rule in place of an entry of its own
ANSWERS_TABLE = "answers"
ANSWERED_TASKS = ("segment", "lemmatize", "normalize")  # in the order of its rows

CHECKSUM_DIGITS = 8
TABLE_ALIGNMENT = 64
FIRST_GENERATED_LABEL = 0xF0000


def checksum(data: memoryview, digits_at: int) -> bytes:
    """The CRC-32 of every byte but the checksum's own digits."""
    from zlib_ng.zlib_ng import crc32  # several times faster than zlib's

    return b"%08x" % crc32(data[digits_at + CHECKSUM_DIGITS :], crc32(data[:digits_at]))
