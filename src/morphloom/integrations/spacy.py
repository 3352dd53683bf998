"""A spaCy component: `nlp.add_pipe("morphloom")` sets `token.lemma_`, `token._.parts` and `token._.part_lemmas`."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import spacy
from spacy.tokens import Token

from morphloom.archive.reader import Archive
from morphloom.errors import MorphloomError
from morphloom.files import PathLike
from morphloom.language.language import Language
from morphloom.loading.cache import open_archive
from morphloom.loading.languages import load
from morphloom.packs.folder import built_in_packs
from morphloom.vocabulary.word_list import WordList, load_word_list

EXTENSIONS = {"parts": "surface", "part_lemmas": "lemma"}
SAVED_FILE = "language.msgpack"


class Config(msgspec.Struct):
    """The arguments of `morphloom.load`, as a pipeline's config has them."""

    language: str = ""
    preset: str | None = None
    vocab: str | list[str] | None = None
    protect: str | list[str] | None = None

    @property
    def is_built_in(self) -> bool:
        return self.language.lower() in built_in_packs()

    def load(self) -> Language:
        return load(self.language, preset=self.preset, vocab=self.vocab, protect=self.protect)


class Saved(msgspec.Struct):
    """What the files of `config` held. A built-in language has no `archive`."""

    config: Config
    archive: bytes | None
    vocab: WordList | None
    protect: WordList | None
    preset: str
    settings: dict[str, float]


class Morphology:
    """Without `overwrite`, a lemma that an earlier component gave is kept."""

    def __init__(self, language: Language | None, overwrite: bool = True, config: Config | None = None) -> None:
        self._language, self.overwrite, self._config = language, overwrite, config or Config()
        for name in EXTENSIONS:
            if not Token.has_extension(name):
                Token.set_extension(name, default=None)

    def __reduce__(self) -> tuple[Any, ...]:
        # A new process has to register the extensions too.
        return Morphology, (self.language, self.overwrite, self._config)

    @property
    def language(self) -> Language:
        if self._language is None:
            self._language = self._config.load()
        return self._language

    def __call__(self, doc: Any) -> Any:
        tokens = list(doc)
        words = [token.text for token in tokens]
        if "lemmatize" in self.language.tasks:
            for token, lemma in zip(tokens, self.language.lemmatize_batch(words), strict=True):
                if self.overwrite or not token.lemma:
                    token.lemma_ = lemma
        if "segment" in self.language.tasks:
            for name, kind in EXTENSIONS.items():
                for token, parts in zip(tokens, self.language.segment_batch(words, kind), strict=True):
                    token._.set(name, parts)
        return doc

    def to_bytes(self, **options: Any) -> bytes:
        archive, *arguments = self.language.__reduce__()[1]
        data = None if self._config.is_built_in else bytes(archive.data)
        return msgspec.msgpack.encode(Saved(self._config, data, *arguments))

    def from_bytes(self, data: bytes, **options: Any) -> "Morphology":
        """What this component's own config names differently, as after `spacy.load(config=…)`, is read anew."""
        try:
            saved = msgspec.msgpack.decode(data, type=Saved)
        except msgspec.DecodeError as error:
            raise MorphloomError(f"the pipeline's morphloom component is damaged: {error}. Save it again.") from None
        own, earlier = self._config, saved.config
        vocab = load_word_list(own.vocab) if own.vocab and own.vocab != earlier.vocab else saved.vocab
        protect = load_word_list(own.protect) if own.protect and own.protect != earlier.protect else saved.protect
        # A built-in name may be no more than the default, which is the pipeline's language.
        is_carried = own.is_built_in or own.language in ("", earlier.language)
        language = earlier.language if is_carried else own.language
        archive = _opened(saved.archive) if is_carried and saved.archive else open_archive(language)
        self._language = Language(archive, vocab, protect, own.preset or saved.preset, saved.settings)
        self._config = Config(language, own.preset, own.vocab or earlier.vocab, own.protect or earlier.protect)
        return self

    def to_disk(self, path: PathLike, **options: Any) -> None:
        data = self.to_bytes()
        Path(path).mkdir(exist_ok=True)
        Path(path, SAVED_FILE).write_bytes(data)

    def from_disk(self, path: PathLike, **options: Any) -> "Morphology":
        file = Path(path, SAVED_FILE)
        if file.exists():
            return self.from_bytes(file.read_bytes())
        self._language = self.language  # the config is all that was saved, so its files must be there
        return self


def _opened(data: bytes) -> Archive:
    """Through a file, so that another version's archive is laid out again."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "pipeline.far")).write_bytes(data)
        return Archive(bytes(open_archive(path).data), "the pipeline's language")


@spacy.Language.factory(  # type: ignore[untyped-decorator]
    "morphloom",
    assigns=["token.lemma", "token._.parts", "token._.part_lemmas"],
    default_config={"language": None, "preset": None, "vocab": None, "protect": None, "overwrite": True},
)
def make_component(
    nlp: Any,
    name: str,
    language: str | None,
    preset: str | None,
    vocab: str | list[str] | None,
    protect: str | list[str] | None,
    overwrite: bool,
) -> Morphology:
    """`language` defaults to the pipeline's. The other settings are those of `morphloom.load`."""
    config = Config(language or nlp.lang, preset, vocab, protect)
    # spaCy also calls this to load a saved pipeline, whose files may be gone. If none follows, the first use fails.
    if (language and not config.is_built_in) or isinstance(vocab, str) or isinstance(protect, str):
        with suppress(OSError, MorphloomError):
            return Morphology(config.load(), overwrite, config)
        return Morphology(None, overwrite, config)
    return Morphology(config.load(), overwrite, config)
