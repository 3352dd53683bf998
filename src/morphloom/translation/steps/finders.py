"""The ways from a word to one of the training vocabulary, among which a recipe's step chooses."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from morphloom.kernel import Folding
from morphloom.kernel.backoff.known import Known
from morphloom.kernel.backoff.nearest import NearestWriter
from morphloom.language.backoff import Simplifier, simpler_forms
from morphloom.runtime.analyzer import Analyzer
from morphloom.runtime.rewriter import PerThread

HALF_LENGTHS = range(3, 33)  # a shorter word is found in another by chance
Finder = Callable[[str], str | None]


class Finders:
    """Each finder takes a word, and gives one or several words of `counts`, or None.

    Words match if `folding` makes them equal or, with none, if their small letters are. `bare` takes any marks off the
    vocabulary's words first. A finder whose analyzer is missing finds nothing.
    """

    def __init__(
        self,
        counts: Mapping[str, float],
        folding: Folding | None,
        simplifier: Simplifier | None,
        lemmatizer: Analyzer | None,
        segmenter: Analyzer | None,
        bare: Callable[[list[str]], list[str]],
    ) -> None:
        self._counts, self._lemmatizer, self._segmenter, entries = counts, lemmatizer, segmenter, list(counts)
        self._known = known = Known(entries, list(counts.values()), bare(entries), folding)
        self._simplifying = simplifier and PerThread(lambda: simplifier.nearest_writer(known))
        self._relating = lemmatizer and PerThread(
            lambda: NearestWriter(simpler_forms(lemmatizer, None, [], known), takes_relatives=True)
        )

    def chosen(self, names: Sequence[str]) -> list[Finder]:
        finders = {
            "variant": self._variant,
            "simpler": self._simpler,
            "lemma": self._lemma,
            "closest": self._closest,
            "relative": self._commonest,
            "parts": self._parts,
            "halves": self._halves,
        }
        return [finders[name] for name in names]

    def _variant(self, word: str) -> str | None:
        """The same word in any letter case, and with any mark or tag."""
        return self._known.entry(self._known.key(word))

    def _simpler(self, word: str) -> str | None:
        """The known form that has lost the fewest affixes."""
        form = self._simplifying.scanner.simpler(word) if self._simplifying else None
        return form and self._variant(form)

    def _lemma(self, word: str) -> str | None:
        return self._variant(self._lemmatizer.text_rewriter().rewrite(word)) if self._lemmatizer else None

    def _closest(self, word: str) -> str | None:
        """Of the words with the same lemma, the one that begins most like this one, and then the best attested."""
        return self._relating.scanner.relative(word, self._known.key(word)) if self._relating else None

    def _commonest(self, word: str) -> str | None:
        return self._relating.scanner.relative(word, "") if self._relating else None

    def _parts(self, word: str) -> str | None:
        """The lemmas of the word's parts, where all are known."""
        parts = self._segmenter.text_rewriter("lemma", "").rewrite(word).split() if self._segmenter else []
        entries = list(filter(None, map(self._variant, parts)))
        return " ".join(entries) if len(entries) == len(parts) > 1 else None

    def _halves(self, word: str) -> str | None:
        """Two known words that spell the word, solid or with a hyphen. It needs no grammar of compounds."""
        return max(self._known_halves(self._known.key(word)), default=(0, None))[1]

    def _known_halves(self, key: str) -> Iterator[tuple[float, str]]:
        entry = self._known.entry
        for cut in HALF_LENGTHS[: len(key)]:
            rest = key[cut:].removeprefix("-")
            if len(rest) in HALF_LENGTHS and (first := entry(key[:cut])) and (last := entry(rest)):
                yield self._counts[first] * self._counts[last], f"{first} {last}"
