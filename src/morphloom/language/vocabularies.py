"""The vocabularies that a loaded language uses: the archive's, or the user's in their place."""

from __future__ import annotations

from functools import cached_property

from morphloom.archive.reader import Archive, reporting_damage
from morphloom.hints import TYPE_CHECKING
from morphloom.kernel import Folding, Trie

if TYPE_CHECKING:
    from morphloom.vocabulary.word_list import WordList


def open_folding(archive: Archive, name: str) -> Folding:
    with reporting_damage(archive.name):
        return Folding(archive.table(f"{name}.characters"), Trie(archive.table(f"{name}.sequences")))


class Vocabularies(dict[str, Trie]):
    """Each is made when it is first asked for."""

    def __init__(self, archive: Archive, user_words: WordList | None = None) -> None:
        self._archive, self._pack, self._user_words = archive, archive.pack, user_words
        self.are_the_packs = user_words is None
        self._shared: dict[str, Trie] = {}

    def trie_of(self, words: WordList, folding: str) -> Trie:
        from morphloom.vocabulary.entries import build_table, fold_entries

        as_bytes = self._pack.reads_bytes
        return Trie(build_table([fold_entries(words, open_folding(self._archive, folding), as_bytes)], as_bytes))

    @cached_property
    def user_trie(self) -> Trie:
        assert self._user_words is not None
        return self.trie_of(self._user_words, self._pack.folding)

    def __missing__(self, name: str) -> Trie:
        settings = self._pack.vocabularies[name]
        treatment = "keep" if self._user_words is None else settings.user
        if treatment == "replace":
            return self.user_trie
        if settings.trie not in self._shared:
            self._shared[settings.trie] = Trie(self._archive.table(f"trie.{settings.trie}"))
        own = self._shared[settings.trie].member(settings.member)
        return self.setdefault(name, own if treatment == "keep" else self._adapted(own, treatment))

    def _adapted(self, own: Trie, treatment: str) -> Trie:
        from morphloom.vocabulary.entries import Entries, build_table, extended_entries, filtered_entries

        entries = Entries([], [], []) if treatment == "empty" else Entries(*own.entries())
        if treatment == "extend":
            entries = extended_entries(entries, Entries(*self.user_trie.entries()))
        else:
            folding = open_folding(self._archive, self._pack.folding)
            entries = filtered_entries(
                entries, folding.fold_all(entries.lemmas, self._pack.reads_bytes), self.user_trie
            )
        return Trie(build_table([entries], self._pack.reads_bytes))
