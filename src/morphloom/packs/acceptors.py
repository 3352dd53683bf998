"""Adds a pack's vocabularies to its archive as ordinary acceptors, which only other tools read."""

from morphloom.archive.layout import VOCABULARY_PREFIX
from morphloom.archive.reader import Archive
from morphloom.archive.writer import rewritten
from morphloom.language.vocabularies import Vocabularies
from morphloom.progress import Progress
from morphloom.vocabulary.acceptor import build_acceptor
from morphloom.vocabulary.entries import Entries


def with_acceptors(archive: Archive) -> bytes:
    fsts, vocabularies, names = {}, Vocabularies(archive), archive.pack.vocabularies
    with Progress("Writing acceptors", len(names), unit="step") as progress:
        for name in names:
            fsts[VOCABULARY_PREFIX + name] = build_acceptor(Entries(*vocabularies[name].entries()))
            progress.advance()
    return rewritten(archive, more_fsts=fsts)
