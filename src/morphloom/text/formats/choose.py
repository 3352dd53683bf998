"""Chooses the writer for an output format of `segment`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from morphloom import kernel
from morphloom.errors import UsageError
from morphloom.language.language import Language
from morphloom.runtime.analyzer import checked_parts
from morphloom.runtime.arguments import checked_count
from morphloom.runtime.rewriter import TextLister
from morphloom.runtime.split_marks import DEFAULT_MARKER, separator
from morphloom.text.blocks import BLOCK_BYTES, Block, naming_bad_bytes
from morphloom.text.formats import moses

LATTICE_ALTERNATIVES = 3
LATTICE_ESCAPES = {"\\": "\\\\", "'": "\\'", moses.EMPTY_CHOICE: moses.ESCAPED_EMPTY_CHOICE}


def format_writer(
    language: Language,
    name: str,
    n: int | None = None,
    *,
    parts: str = "surface",
    marker: str = DEFAULT_MARKER,
    escape: bool = True,
) -> TextLister:
    """Its `rewrite(text)` gives what `morphloom segment --format NAME --nbest N` writes."""
    count = checked_count(n or 1)
    if name == "confusion":
        from morphloom.text.formats.confusion import position_writers

        return _lister(position_writers(language, n, escape), b"", b"\n", f"{moses.EMPTY_CHOICE} 1\n\n".encode())
    model = language.analyzer("segment").model
    match name:
        case "tsv":
            return _lister(partial(kernel.TsvWriter, model, count))
        case "jsonl":
            return _lister(partial(kernel.JsonWriter, model, count), b'{"text":', b"]}\n", as_json=True)
        case "moses-lattice" | "cdec-lattice":
            for_moses = name == "moses-lattice"
            writer = partial(
                kernel.LatticeWriter,
                model,
                separator(marker).encode(),
                count=n or LATTICE_ALTERNATIVES,
                as_lemmas=checked_parts(parts) == "lemma",
                logarithms=not for_moses,
                escapes=LATTICE_ESCAPES | (moses.ESCAPES if for_moses and escape else {}),
                reserved=moses.EMPTY_CHOICE,
            )
            return _lister(writer, b"(", b")\n", f"((('{moses.BLANK}',{int(for_moses)},1),),)\n".encode())
    raise UsageError(f"there is no format {name}. Choose tsv, jsonl, moses-lattice, cdec-lattice or confusion.")


def listing(lister: TextLister, block: Block, threads: int | None = None) -> Iterable[bytes]:
    """Only threads gain from listing a block ahead of writing it, and a very long line must never be held whole."""
    if threads != 1 and len(block.data) < 8 * BLOCK_BYTES:
        return lister.all_pieces(block.data)
    return _listed_while_written(lister, block)


def _listed_while_written(lister: TextLister, block: Block) -> Iterator[bytes]:
    with naming_bad_bytes(block):
        yield from lister.pieces(block.data)


def _lister(
    make_writer: Callable[[], kernel.Writer],
    opening: bytes = b"",
    closing: bytes = b"",
    blank: bytes = b"",
    as_json: bool = False,
) -> TextLister:
    return TextLister(lambda: kernel.Lister(make_writer(), opening, closing, blank, as_json))
