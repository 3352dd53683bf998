"""What a recipe of `prepare` may say."""

from typing import Annotated, Any, Literal

import msgspec

from morphloom.errors import MorphloomError, suggest

Count = Annotated[int, msgspec.Meta(ge=0)]
Form = Literal["variant", "simpler", "lemma", "closest", "relative", "parts", "halves"]
SINGLETON_FORMS: list[Form] = ["variant", "lemma", "relative"]


class Step(msgspec.Struct, tag_field="step", tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    @property
    def name(self) -> str:
        return type(self).__name__.lower()


class Tokenize(Step):
    pass


class Reduce(Step):
    classes: list[str] | None = None


class Front(Step):
    tokens: list[Annotated[str, msgspec.Meta(pattern=r"\A\S+\Z")]]


class Replace(Step):
    characters: dict[Annotated[str, msgspec.Meta(min_length=1, max_length=1)], str] = {}
    tokens: dict[str, str] = {}


class Task(Step):
    """A step that runs the pack's grammars."""

    preset: str = "default"
    settings: dict[str, float] = {}


class Normalize(Task):
    documents: Literal["all", "old"] = "all"


class Trained(Task):
    """A step that may consult the training counts."""

    vocabulary: Literal["pack", "training"] = "pack"
    max_count: Count | None = None


class Segment(Trained):
    parts: Literal["surface", "lemma"] = "surface"
    marker: str = "@@"


class Affix(msgspec.Struct, forbid_unknown_fields=True):
    role: str
    place: Literal["before", "after", "nowhere", "word"]
    lemmas: list[str] = msgspec.field(default_factory=lambda: ["*"])
    token: Annotated[str, msgspec.Meta(pattern=r"\A\S*\Z")] = ""


class Detach(Trained, kw_only=True):
    affixes: list[Affix]
    stem: Literal["lemma", "surface"] = "lemma"


class Lemmatize(Trained):
    pass


class Fallback(Task):
    """With no `forms`, it takes those of `lemmatize --unknown-to`."""

    forms: list[Form] | None = None
    match: Literal["folded", "lowercase"] = "folded"
    min_count: Annotated[int, msgspec.Meta(ge=1)] = 1


class Singletons(Fallback):
    forms: list[Form] | None = msgspec.field(default_factory=SINGLETON_FORMS.copy)
    max_count: Count = 1


class Unknown(Fallback):
    pass


class Hybrid(Step):
    twin: list[Replace | Segment | Detach | Lemmatize | Singletons] = msgspec.field(
        default_factory=lambda: [Lemmatize()]
    )


AnyStep = Tokenize | Reduce | Front | Replace | Normalize | Segment | Detach | Lemmatize | Singletons | Unknown | Hybrid
STEP_NAMES = [kind.__name__.lower() for kind in AnyStep.__args__]


class Recipe(msgspec.Struct, forbid_unknown_fields=True):
    steps: list[AnyStep]
    name: str = ""
    lowercase: bool = False
    escape: bool = False

    @property
    def line_steps(self) -> list[AnyStep]:
        """The steps up to the last that needs a word's neighbours. The others are run on distinct tokens."""
        last = max((index for index, step in enumerate(self.steps) if _needs_context(step)), default=-1)
        return self.steps[: last + 1]

    @property
    def token_steps(self) -> list[AnyStep]:
        return self.steps[len(self.line_steps) :]

    @property
    def converts_only_old_spelling(self) -> bool:
        return any(isinstance(step, Normalize) and step.documents == "old" for step in self.steps)


def _needs_context(step: Step) -> bool:
    return isinstance(step, Tokenize | Reduce | Front) or (isinstance(step, Normalize) and step.documents == "old")


def read_recipe(written: Any, name: str, place: str) -> Recipe:
    if isinstance(written, dict) and "steps" in written:
        written = {"name": name} | written | {"steps": _spelt_out(written["steps"], place)}
    try:
        recipe = msgspec.convert(written, Recipe)
    except msgspec.ValidationError as error:
        raise MorphloomError(f"{place}: {str(error).replace('$.', '')}. docs/translation.md lists the keys.") from None
    return checked_order(recipe, place)


def _spelt_out(steps: Any, place: str) -> Any:
    """A step with no settings may be written as its name alone."""
    if not isinstance(steps, list):
        return steps
    tables = [dict(step) if isinstance(step, dict) else {"step": step} for step in steps]
    for table in tables:
        if (name := str(table.get("step", "without a `step` key"))) not in STEP_NAMES:
            raise MorphloomError(f"{place}: there is no step {name}. {suggest(name, STEP_NAMES)}")
        if "twin" in table:
            table["twin"] = _spelt_out(table["twin"], place)
    return tables


def checked_order(recipe: Recipe, place: str) -> Recipe:
    for step in recipe.line_steps:
        if isinstance(step, Trained | Fallback | Hybrid):
            raise MorphloomError(f"{place}: {step.name} works on tokens. Move it after {recipe.line_steps[-1].name}.")
    if sum(isinstance(step, Hybrid) for step in recipe.steps) > 1:
        raise MorphloomError(f"{place} has hybrid twice. Keep one.")
    return recipe
