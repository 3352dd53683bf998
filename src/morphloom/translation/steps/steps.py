"""Turns a recipe's steps into functions: of lines where a step needs them, otherwise of distinct tokens."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial

from morphloom.archive.reader import Archive
from morphloom.errors import MorphloomError
from morphloom.kernel import Fronter, word_spans
from morphloom.language.language import Language
from morphloom.language.tasks import bare_analyzer
from morphloom.language.vocabularies import open_folding
from morphloom.packs import recipes
from morphloom.runtime.split_marks import separator
from morphloom.text.formats.moses import ESCAPE_TABLE
from morphloom.translation.steps.detaching import Detacher
from morphloom.translation.steps.fallback import FallingBack
from morphloom.translation.steps.tokens import Changes, Counts, Stage, changes_between, rewritten, stage_of, summed
from morphloom.vocabulary.word_list import WordList


def _composed(token: str) -> str:
    return " ".join(unicodedata.normalize("NFC", token).replace("\ufeff", "").split())


def compose(tokens: list[str]) -> Changes:
    """Puts tokens in NFC, and cuts them at Unicode's other spaces and line separators."""
    odd = [token for token in tokens if not token.isascii()]
    return changes_between(odd, list(map(_composed, odd)))


lowercase = stage_of(str.lower)
escape = stage_of(lambda text: text.translate(ESCAPE_TABLE))


@dataclass
class Steps:
    """`monolingual` adds to the training counts, and `vocab` replaces the pack's vocabulary.

    Without `protects_parts`, an entry of `protect` such as `Kuehne+Nagel` is spared only by the steps that take tokens.
    """

    archive: Archive
    recipe: recipes.Recipe
    protect: WordList | None = None
    vocab: WordList | None = None
    protects_parts: bool = True
    monolingual: Counts = field(default_factory=dict)
    _languages: dict[str, Language] = field(default_factory=dict)

    def language(self, step: recipes.Task | None = None) -> Language:
        preset, settings = (step.preset, step.settings) if step else ("default", {})
        if (key := f"{preset} {settings}") not in self._languages:
            self._languages[key] = Language(self.archive, self.vocab, self._protected_words, preset, settings)
        return self._languages[key]

    @cached_property
    def _protected_words(self) -> WordList | None:
        """What the grammars are given, which protect each word of an entry."""
        if self.protect is None or self.protects_parts:
            return self.protect
        folding = open_folding(self.archive, self.archive.pack.folding)
        words = [entry for entry in self.protect.words if word_spans(folding, entry) in ([], [(0, len(entry))])]
        return WordList(words, [1.0] * len(words))

    def of_lines(self, step: recipes.Step) -> Callable[[bytes], bytes]:
        match step:
            case recipes.Tokenize():
                return self.language().tokenizer
            case recipes.Front():
                return Fronter({unicodedata.normalize(form, token) for token in step.tokens for form in ("NFC", "NFD")})
            case recipes.Reduce():
                return self._reducer(step)
            case recipes.Normalize():
                return self.language(step).analyzer("normalize").text_rewriter()
        stage = self.of_tokens(step, {})
        return self.chunk_rewriter(lambda token: stage([token]).get(token, token))

    def chunk_rewriter(self, rewrite: Callable[[str], str]) -> Callable[[bytes], bytes]:
        return bare_analyzer(self.archive).rewriter_calling(rewrite, chunks=True)

    def _reducer(self, step: recipes.Reduce) -> Callable[[bytes], bytes]:
        from morphloom.translation.steps.redundancy import Reducer

        reducer = Reducer(self.language(), step.classes)
        try:
            list(reducer.reduce_lines(["."]))
        except MorphloomError as error:  # said now, and not once the first file has been read
            raise MorphloomError(f"the step reduce tags text; --skip reduce leaves it out. For it, {error}") from None
        return lambda text: "\n".join([*reducer.reduce_lines(text.decode().split("\n")[:-1]), ""]).encode()

    def of_tokens(self, step: recipes.Step, counts: Counts) -> Stage:
        """`counts` are those of the training text as it reaches the step."""
        match step:
            case recipes.Replace():
                tokens = {_composed(token): result for token, result in step.tokens.items()}
                return self._sparing(partial(_replace, tokens, str.maketrans(step.characters)))
            case recipes.Normalize():
                return stage_of(self.language(step).normalize_text)
            case recipes.Segment():
                return self._if_rare(step, counts, partial(_segment, step, self._trained(step, counts)))
            case recipes.Detach():
                analyzer = self._trained(step, counts).analyzer("segment")
                return self._if_rare(
                    step, counts, stage_of(analyzer.rewriter_calling(Detacher(step, analyzer)).rewrite)
                )
            case recipes.Lemmatize():
                return self._if_rare(step, counts, stage_of(self._trained(step, counts).lemmatize_text))
        assert isinstance(step, recipes.Fallback)
        max_count = step.max_count if isinstance(step, recipes.Singletons) else 0
        known = self._folded(counts)
        return self._sparing(FallingBack(self.language(step), known, self._fold, self._affixes(), step, max_count))

    @property
    def _fold(self) -> Callable[[str], str]:
        """Text that will be lower-cased keeps its case for the grammars, but is counted without it."""
        return str.lower if self.recipe.lowercase else str

    def _folded(self, counts: Counts) -> Counts:
        if not self.recipe.lowercase:
            return counts
        folded: Counts = {}
        for token, count in zip(map(str.lower, counts), counts.values(), strict=True):
            folded[token] = folded.get(token, 0) + count
        return folded

    def _trained(self, step: recipes.Trained, counts: Counts) -> Language:
        if step.vocabulary == "pack":
            return self.language(step)
        counts = summed(counts, self.monolingual)
        extra = self.vocab or WordList([], [])
        words = WordList([*counts, *extra.words], [*map(float, counts.values()), *extra.counts])
        return Language(self.archive, words, self._protected_words, step.preset, step.settings)

    def _if_rare(self, step: recipes.Trained, counts: Counts, stage: Stage) -> Stage:
        if (limit := step.max_count) is None:
            return stage
        count, fold = self._folded(counts).get, self._fold
        return lambda tokens: stage([token for token in tokens if count(fold(token), 0) <= limit])

    def _sparing(self, stage: Stage) -> Stage:
        if self.protect is None:
            return stage
        protected = set(map(str.casefold, self.protect.words))
        return lambda tokens: stage([token for token in tokens if token.casefold() not in protected])

    def _affixes(self) -> tuple[str, ...]:
        marks = [separator(step.marker).strip() for step in self.recipe.steps if isinstance(step, recipes.Segment)]
        for step in self.recipe.steps:
            if isinstance(step, recipes.Detach):
                marks += [affix.token for affix in step.affixes if affix.place == "word"]
        if self.archive.pack.redundancy.classes:  # the text may have been reduced beforehand
            from morphloom.translation.steps.redundancy import Reducer

            marks += Reducer(self.language()).tags
        return tuple(filter(None, marks))


def _replace(table: Changes, characters: dict[int, str], tokens: list[str]) -> Changes:
    changes = stage_of(lambda text: text.translate(characters))(tokens) if characters else {}
    return changes | {token: table[token] for token in tokens if token in table}


def _segment(step: recipes.Segment, language: Language, tokens: list[str]) -> Changes:
    # With a space after each token, one that really ends in the marker is escaped as in running text.
    split = rewritten(lambda text: language.segment_text(text, step.parts, step.marker), tokens, " \n")
    return changes_between(tokens, split)
