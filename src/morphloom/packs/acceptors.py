"""Adds a pack's vocabularies to its archive as ordinary acceptors, which only other tools read."""

from morphloom.archive.layout import VOCABULARY_PREFIX
from morphloom.archive.reader import Archive
from morphloom.archive.writer import assemble
from morphloom.language.vocabularies import Vocabularies
from morphloom.progress import Progress
from morphloom.vocabulary.acceptor import build_acceptor
from morphloom.vocabulary.entries import Entries


def with_acceptors(archive: Archive) -> bytes:
    fsts = {key: bytes(archive.fst(key).data) for key in archive.keys()}  # noqa: SIM118
    vocabularies, names = Vocabularies(archive), archive.manifest["pack"]["vocabularies"]
    with Progress("Writing acceptors", len(names), unit="step") as progress:
        for name in names:
            fsts[VOCABULARY_PREFIX + name] = build_acceptor(Entries(*vocabularies[name].entries()))
            progress.advance()
    tables = {name: bytes(archive.table(name)) for name in archive.manifest["tables"]}
    return assemble(fsts, archive.generated_symbols(), archive.manifest, tables)
