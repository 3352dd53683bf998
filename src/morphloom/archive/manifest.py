"""What an archive says about itself and its pack. docs/packs.md explains each setting."""

from collections.abc import Mapping

from morphloom.archive.records import EMPTY, LARGEST_NUMBER, Record

DEFAULT_PRESET = "default"
MAX_MAGNITUDE = 100_000
COST, LENGTH = (-MAX_MAGNITUDE, MAX_MAGNITUDE), (0, MAX_MAGNITUDE)
SHOWS = ("lemma", "output", "surface", "nothing")
USES_OF_VOCAB = ("replace", "filter", "extend", "keep", "empty")


class VocabularySettings(Record, limits={"user": USES_OF_VOCAB, "default_count": (1e-18, LARGEST_NUMBER)}):
    tables: tuple[str, ...] = ()
    wordfreq: str | None = None
    default_count: float = 1.0
    min_count: float = 0.0
    user: str = "replace"
    trie: str = "main"


class Vocabulary(VocabularySettings):
    """`member` is its place among those that share its trie."""

    member: int = 0


class Unlisted(Record, limits={"cost": COST, "per_character": COST}):
    cost: float
    per_character: float = 0.0


class Slot(Record, limits={"scale": COST, "bias": COST, "min_length": LENGTH}):
    vocabulary: str
    role: str | None = None
    scale: float = 1.0
    bias: float = 0.0
    min_length: int = 1
    unlisted: Unlisted | None = None


class InLinesWith(Record, limits={"weights": COST}):
    characters: str
    weights: Mapping[str, float]


class TaskSettings(Record, limits={"ranking": ("sum", "mean"), "min_length": LENGTH, "show": SHOWS, "weights": COST}):
    grammar: str
    rule: str
    ranking: str = "sum"
    min_length: int = 0
    keep_case: bool = False
    show: Mapping[str, str] = EMPTY
    slots: Mapping[str, Slot] = EMPTY
    weights: Mapping[str, float] = EMPTY
    in_lines_with: InLinesWith | None = None

    @property
    def default_show(self) -> str:
        return self.show.get("default", "lemma")


class Task(TaskSettings):
    """`folding` names the tables that fold its words."""

    folding: str


class Tokenizer(Record, limits={"ordinal_digits": LENGTH, "initial_letters": LENGTH}):
    joiners: str = "-'’_"
    letters: str = ""
    ordinal_digits: int = 0
    initial_letters: int = 1
    suspended_hyphens: bool = False
    clitics: tuple[str, ...] = ()
    rule: str = ""


class Redundancy(Record):
    classes: Mapping[str, str] = EMPTY
    default: tuple[str, ...] = ()
    pseudo_tags: tuple[str, ...] = ()
    sentence_ends: tuple[str, ...] = ()
    model: str = ""


class Spelling(Record):
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()


class Backoff(Record, limits={"costs": COST}):
    task: str = "lemmatize"
    costs: Mapping[str, float] = EMPTY
    relatives: bool = True
    unknown_only: Mapping[str, str] = EMPTY


class Tuning(Record):
    fixed: tuple[str, ...] = ()


class Answers(Record, limits={"words": (0, 1_000_000)}):
    words: int = 75_000
    wordfreq: str | None = None


class PackSettings(Record, limits={"labels": ("utf8", "byte")}):
    """What pack.toml and the archive say alike. packs/recipes.py types the recipes, which few runs read."""

    name: str
    labels: str | None = None
    grammars: tuple[str, ...] = ()
    inventories: Mapping[str, str] = EMPTY
    tokenizer: Tokenizer = Tokenizer()
    redundancy: Redundancy = Redundancy()
    spelling: Spelling = Spelling()
    backoff: Backoff = Backoff()
    tuning: Tuning = Tuning()
    answers: Answers = Answers()
    recipes: Mapping[str, object] = EMPTY


class Pack(PackSettings):
    """`presets` holds each preset's tasks in full, and `lists` the rows of the small tables."""

    folding: str
    presets: Mapping[str, Mapping[str, Task]]
    vocabularies: Mapping[str, Vocabulary] = EMPTY
    lists: Mapping[str, tuple[tuple[str, ...], ...]] = EMPTY
    notice: str = ""

    @property
    def reads_bytes(self) -> bool:
        return self.labels == "byte"

    @property
    def all_tasks(self) -> list[Task]:
        return [task for preset in self.presets.values() for task in preset.values()]


class Manifest(Record):
    """All is empty for another tool's FAR, and `pack` is None for a compiled grammar.

    `tables` has each table's start, its size and, if it is deflated, its full size. `marks` has the marks that each
    task's rule writes, and `sources` the digest of each file that the pack was built from.
    `layout` is the kernel's TABLES_VERSION, or a checksum in its place.
    """

    format: int | None = None
    morphloom: str | None = None
    layout: int | str | None = None
    tables: Mapping[str, tuple[int, ...]] = EMPTY
    pack: Pack | None = None
    marks: Mapping[str, tuple[str, ...]] = EMPTY
    sources: Mapping[str, str] = EMPTY
    inventories: Mapping[str, int] = EMPTY

    def is_consistent(self) -> bool:
        """Whether the names that one part uses are defined by another."""
        if (pack := self.pack) is None:
            return not self.marks
        return (
            all([pack.presets.get(DEFAULT_PRESET), *pack.presets.values()])
            and all(row and all(row) for rows in pack.lists.values() for row in rows)
            and all(task.rule in self.marks for task in pack.all_tasks)
            and all(slot.vocabulary in pack.vocabularies for task in pack.all_tasks for slot in task.slots.values())
        )
