"""A vector FST with standard arcs. Its symbol tables stand beside it, because attached ones stop other readers."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import pynini

from morphloom.export.job import Job, Written, run_program
from morphloom.export.static.machine import Builder, decode_pairs, encode_pairs, weight


def labelled(job: Job) -> tuple[pynini.Fst, dict[int, str], list[str]]:
    """The transducer with the job's kind of labels, their names, and its limits."""
    fst, symbols, limits = job.static()
    if job.labels == "utf8":
        return fst, symbols, limits
    speller, pairs = Builder(), encode_pairs(fst)
    speller.fst.set_final(0)
    for label, pair in enumerate(pairs[1:], 1):
        spelt = zip_longest(*(symbols[side].encode() for side in pair), fillvalue=0)
        first, *rest = speller.numbered([*spelt] or [(0, 0)])[0]
        target = speller.fst.add_state() if rest else 0
        speller.fst.add_arc(0, pynini.Arc(label, first, weight(0.0), target))
        for index, byte_pair in enumerate(rest, 1):
            source, target = target, speller.fst.add_state() if index < len(rest) else 0
            speller.fst.add_arc(source, pynini.Arc(0, byte_pair, weight(0.0), target))
    fst = pynini.compose(fst.arcsort(), speller.fst.arcsort()).project("output")
    names = {0: ""} | {byte: chr(byte) if byte < 0x80 else f"<0x{byte:02X}>" for byte in range(1, 256)}
    return decode_pairs(fst, [(0, 0), *list(speller.numbers)[1:]]).arcsort(), names, limits


def write(job: Job) -> Written:
    fst, symbols, limits = labelled(job)
    table = "".join(f"{_name(text)}\t{label}\n" for label, text in sorted(symbols.items())).encode()
    files = [job.save(".fst", fst.write_to_string()), job.save(".isyms", table), job.save(".osyms", table)]
    tokens = f"--token_type={job.labels}"
    command = (
        f"echo WORD > word.txt && farcompilestrings {tokens} --far_type=fst word.txt word.fst && "
        f"fstcompose word.fst {job.quoted('.fst')} | fstshortestpath > best.fst && farprintstrings {tokens} best.fst"
    )
    return Written(files, command, limits)


def _name(text: str) -> str:
    if text in ("", " "):
        return "<space>" if text else "<eps>"
    return text if text.isprintable() else f"<0x{ord(text):02X}>"


def answers(job: Job, words: Sequence[str], scratch: Path) -> list[list[str]]:
    """The tool takes one FST, so each word goes in behind its number."""
    numbers = [f"{number} " for number in range(len(words))]
    numbered = pynini.string_map(zip(numbers, map(pynini.escape, words), strict=True), output_token_type=job.labels)
    numbered.write(str(scratch / "words.fst"))
    run_program(
        "fstcompose", scratch / "words.fst", job.path(".fst").absolute(), scratch / "out.fst", package="libfst-tools"
    )
    composed = pynini.Fst.read(str(scratch / "out.fst")).arcsort()
    paths = (pynini.shortestpath(pynini.compose(number, composed)) for number in numbers)
    return [[path.string(job.labels)] if path.num_states() else [] for path in paths]
