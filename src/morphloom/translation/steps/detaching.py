"""Takes chosen affixes off words: drops them, or makes them tokens where the target language has its function words."""

from fnmatch import fnmatchcase
from functools import lru_cache

from morphloom.errors import MorphloomError, suggest
from morphloom.packs.recipes import Affix, Detach
from morphloom.runtime.analyzer import Analyzer


class Detacher:
    """The first of the step's `affixes` that matches a part decides. A part that none matches stays in the word."""

    def __init__(self, step: Detach, analyzer: Analyzer) -> None:
        roles = {role for role in analyzer.roles if role}
        for affix in step.affixes:
            if affix.role not in roles:
                raise MorphloomError(
                    f"detach: the pack gives no part the role {affix.role}. {suggest(affix.role, roles)}"
                )
        self._analyzer, self._affixes, self._takes_lemma = analyzer, step.affixes, step.stem == "lemma"
        self._affix = lru_cache(1 << 12)(self._find_affix)

    def __call__(self, word: str) -> str:
        readings = self._analyzer.readings(word)
        if not readings or len(parts := readings[0][2]) < 2:
            return word
        affixes = [self._affix(role, lemma) for _, _, lemma, role, _ in parts]
        if all(affixes) or not any(affixes):
            return word
        before: list[str] = []
        rest, after = "", []
        for index, ((start, end, lemma, _, _), affix) in enumerate(zip(parts, affixes, strict=True)):
            if affix is None:
                is_beside_cut = any(affixes[max(index - 1, 0) : index + 2])
                rest += self._respelt(word[start:end], lemma, start > 0) if is_beside_cut else word[start:end]
            elif affix.place == "word":
                rest += affix.token
            elif affix.place == "after":
                after.append(affix.token or lemma)
            elif affix.place == "before":  # the outermost suffix comes first, and prefixes keep their order
                before.insert(0 if rest else len(before), affix.token or lemma)
        return " ".join([*before, rest, *after])

    def _respelt(self, surface: str, lemma: str, is_inner: bool) -> str:
        """An affix may have changed its neighbour's letters, or hidden a noun's capital."""
        if self._takes_lemma and surface.lower() != lemma.lower():
            return lemma
        return lemma[:1] + surface[1:] if is_inner and surface[:1] == lemma[:1].lower() else surface

    def _find_affix(self, role: int, lemma: str) -> Affix | None:
        for affix in self._affixes:
            if affix.role == self._analyzer.roles[role] and any(fnmatchcase(lemma, own) for own in affix.lemmas):
                return None if affix.place == "word" and not affix.token else affix
        return None
