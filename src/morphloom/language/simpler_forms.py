"""Finds the simpler forms of a word: those with fewer affixes and the same lemma. It knows no vocabulary."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from morphloom.runtime.analyzer import Analyzer, Part
from morphloom.runtime.bindings import COPY_SLOT

MAX_ENDING = 8  # letters, where the grammar does not make an ending a part of its own
MAX_AFFIXES = 8  # on each side of the stem, which bounds the number of forms


class Peeling(NamedTuple):
    """The parts that `show` has as `nothing` are the affixes, and `costs` prices the loss of each role."""

    analyzer: Analyzer
    show: Mapping[str, str]
    costs: Mapping[str, float]

    def candidates(self, word: str) -> list[str]:
        """What is left of the word as its parts are peeled off, nearest first."""
        analyses = self.analyzer.analyze(word)
        if not analyses:
            return []
        parts, default = analyses[0].parts, self.show.get("default")
        stem = [index for index, part in enumerate(parts) if self.show.get(part.role, default) != "nothing"] or [0]
        forms = [form for *_, form in sorted(self._peelings(parts, stem[0], stem[-1] + 1))]
        if stem[-1] == len(parts) - 1:
            forms[1:1] = [word[:-length] for length in range(1, min(MAX_ENDING + 1, len(parts[-1].surface)))]
        return [form for form in dict.fromkeys(forms) if form != word]

    def _peelings(self, parts: Sequence[Part], start: int, end: int) -> Iterator[tuple[float, int, str]]:
        """Each form with the cost of what it has lost, and the number of prefixes among that."""
        copies = [index for index in range(end, len(parts)) if parts[index].role == COPY_SLOT]
        tail = copies[0] + 1 if copies else end  # a copy goes together with all between it and the stem
        repeated = {part.lemma for part in parts[end:tail]}
        firsts, lasts = range(start + 1)[:MAX_AFFIXES], range(tail, len(parts) + 1)[-MAX_AFFIXES:]
        for first, last, keeps_copy in product(firsts, lasts, {False, bool(copies)}):
            if keeps_copy and any(part.lemma in repeated for part in parts[:first]):
                continue
            kept = parts[first:last] if keeps_copy else [*parts[first:end], *parts[tail:last]]
            cost = sum(self.costs.get(part.role, 1) for part in [*parts[:first], *parts[last:]])
            if copies and not keeps_copy:
                cost += self.costs.get(COPY_SLOT, 1)
            rest = "".join(part.surface for part in kept[1:])
            yield cost, first, kept[0].surface + rest
            if first and kept[0].lemma != kept[0].surface.lower():  # the lost prefix may have changed the part after it
                yield cost, first, kept[0].lemma + rest


def simpler_forms(
    word: str, lemmatizer: Analyzer, peeling: Peeling | None, is_wanted: Callable[[str], object] = bool
) -> list[str]:
    """Nearest first, and the lemma last. `is_wanted` spares the other forms their costly check."""
    lemmatize, fold_all = lemmatizer.whole.scanner.rewrite_word, lemmatizer.model.folding.fold_all
    if (lemma := lemmatize(word)) == word:
        return []
    forms = list(filter(is_wanted, peeling.candidates(word))) if peeling else []
    folded_word, folded_lemma, *folded_forms = fold_all([word, lemma, *forms])
    distinct = {folded_word: word}
    for form, folded in zip(forms, folded_forms, strict=True):
        # Peeling can leave another word, or less than the lemma.
        if not folded_lemma.startswith(folded) and fold_all([lemmatize(form)])[0] == folded_lemma:
            distinct.setdefault(folded, form)
    if is_wanted(lemma):
        distinct.setdefault(folded_lemma, lemma)
    return list(distinct.values())[1:]
