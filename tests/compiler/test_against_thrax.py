"""The same grammars must give the same relations here and in thraxcompiler."""

import random
import re
import shutil
import subprocess
from pathlib import Path

import pynini
import pytest
from conftest import write_files

import morphloom
from morphloom.archive.reader import Archive
from morphloom.packs.folder import GRAMMARS

THRAX = shutil.which("thraxcompiler")
pytestmark = pytest.mark.skipif(THRAX is None, reason="thraxcompiler is not on PATH (conda-forge: thrax)")
EXAMPLES = Path(THRAX or "").resolve().parent.parent / "share/thrax/grammars"
SHIPPED = sorted(str(path.relative_to(GRAMMARS)) for path in Path(GRAMMARS).rglob("*.grm"))


def thrax(grammar, *flags):
    """Builds the imports first, each from its own folder, and leaves every archive beside its source."""
    if not (far := grammar.with_suffix(".far")).exists():
        for imported in re.findall(r"^ *import '(.*?)'", grammar.read_text(errors="replace"), re.MULTILINE):
            thrax(grammar.parent / imported, *flags)
        command = [THRAX, f"--input_grammar={grammar.name}", f"--output_far={far.name}", "--print_rules=false", *flags]
        done = subprocess.run(command, cwd=grammar.parent, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout + done.stderr
    return Archive.open(far)


def by_name(archive, key, numbers):
    """The rule, trimmed, with its generated symbols numbered as in `numbers`."""
    fst = pynini.Fst.read_from_string(bytes(archive.fst(key).data)).set_input_symbols(None).set_output_symbols(None)
    pairs = [(label, numbers[name]) for label, name in archive.generated_symbols().items()]
    return (fst.relabel_pairs(pairs, pairs) if pairs else fst).connect()


def language(fst, side):
    tropical = fst if fst.arc_type() == "standard" else pynini.arcmap(fst, map_type="to_std")
    return pynini.determinize(pynini.arcmap(pynini.project(tropical, side), map_type="rmweight").rmepsilon())


def weight(fst, inputs, outputs):
    ends = (pynini.accep("".join(f"[{n}]" for n in side if n), arc_type=fst.arc_type()) for side in (inputs, outputs))
    paths = next(ends) @ fst @ next(ends)
    return float(pynini.shortestdistance(paths, reverse=True)[paths.start()]) if paths.num_states() else float("inf")


def assert_same_relation(ours, theirs, name):
    """Domains and ranges exactly; then either the minimal machines are equal, or random pairs weigh the same."""
    if ours.arc_type() == "standard" and ours.num_states() and theirs.num_states():
        encoder = pynini.EncodeMapper(encode_labels=True, encode_weights=True)
        if pynini.equivalent(*(pynini.determinize(pynini.rmepsilon(fst).encode(encoder)) for fst in (ours, theirs))):
            return
    for side in ("input", "output"):
        assert pynini.equivalent(language(ours, side), language(theirs, side)), f"{name}: {side}s differ"
    ours.arcsort(), theirs.arcsort()
    for source in (ours, theirs) if ours.num_states() else ():
        paths = pynini.randgen(source, npath=12, seed=7, max_length=200).connect().paths()
        while not paths.done():
            pair = paths.ilabels(), paths.olabels()
            assert weight(ours, *pair) == pytest.approx(weight(theirs, *pair), abs=0.01), f"{name}: {pair}"
            paths.next()


def assert_same(grammar, *flags, **options):
    ours, theirs = morphloom.compile(grammar, **options).archive, thrax(grammar, *flags)
    assert ours.keys() == theirs.keys()
    assert set(ours.generated_symbols().values()) == set(theirs.generated_symbols().values())
    numbers = {name: label for label, name in ours.generated_symbols().items()}
    for key in ours.keys():  # noqa: SIM118
        assert_same_relation(by_name(ours, key, numbers), by_name(theirs, key, numbers), key)
    return ours, theirs


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("thrax") / "examples")


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    return shutil.copytree(GRAMMARS, tmp_path_factory.mktemp("shipped") / "grammars")


@pytest.mark.parametrize(
    "name",
    ["byte", "bytestringcopy", "example", "mpdt", "numbers", "paradigms_and_features", "pdt", "replace", "tokenizer"],
)
def test_thrax_examples(examples, name):
    assert_same(examples / f"{name}.grm")


def test_the_failing_example_fails_here_too(examples):
    with pytest.raises(morphloom.MorphloomError, match=r'assert.grm:26:.*"veggieburger" but got "burger"'):
        morphloom.compile(examples / "assert.grm")


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_grammars(shipped, name):
    assert_same(shipped / name)


@pytest.mark.parametrize("other", ['"a" : "c"', '"a" : "b" <1>', '("a" : "d") | ("c" : "b")', '"a" : "b" | "[tag]"'])
def test_the_comparison_notices_a_difference(tmp_path, other):
    same = '("a" : "b") | ("c" : "d")' if "d" in other else '"a" : "b"'
    write_files(tmp_path, {"g.grm": f'unused = "[tag]"; export x = {same};'})
    thrax(tmp_path / "g.grm")
    write_files(tmp_path, {"g.grm": f'unused = "[tag]"; export x = {other};'})
    with pytest.raises(AssertionError, match="x: "):
        assert_same(tmp_path / "g.grm")


class RandomGrammar:
    STRINGS = ('"a"', '"b"', '"ab"', '"ba"', '""', '"[tag]"', '"c".utf8', '"[98]"')
    SIGMA = '("a" | "b" | "c" | "[tag]")*'

    def __init__(self, seed, *, is_finite=False):
        self.random = random.Random(seed)
        self.repeats = ["?", "{2}", "{1,2}"] if is_finite else ["?", "{2}", "{1,2}", "*", "+", "{0}"]

    def fill(self, templates, depth):
        """A is an unweighted acceptor and T any FST. Brackets are often left out, so that precedence counts."""
        parts = {
            "A": lambda: self.acceptor(depth - 1),
            "T": lambda: self.transducer(depth - 1),
            "R": lambda: self.random.choice(self.repeats),
            "W": lambda: self.random.choice(["1", "0.5", " 2.25 ", "1e1"]),
            "D": lambda: self.random.choice(["'ltr', 'obl'", "'rtl'", "'sim', 'opt'", "'sim'", "'rtl', 'opt'"]),
            "S": lambda: self.SIGMA,
        }
        return re.sub(r"\b[ATRWDS]\b", lambda hole: parts[hole[0]](), self.random.choice(templates))

    def acceptor(self, depth):
        if depth <= 0:
            return self.random.choice(self.STRINGS)
        forms = ["A", "A A", "A | A", "A | A | A", "A | A - A", "A A @ A | A", "(A)R", "Optimize[A]", "Reverse[A]"]
        forms += ["Minimize[Determinize[RmEpsilon[A]]]", "RmWeight[Project[T, 'output']]", "Difference[S, A]"]
        return self.fill(forms[:-1] if len(self.repeats) == 3 else forms, depth)

    def transducer(self, depth):
        if depth <= 0:
            return self.fill(["A", "(A : A)", "(A : A <W>)"], 0)
        forms = ["(A : A)", "(T : T)", "(T A <W>)", "T T", "T | T", "(T)R", "T @ T | T", "Invert[T]", "Optimize[T]"]
        forms += ["Union[T, T]", "ConcatDelayed[T, T]", "Compose[T, T, 'both']", "RmEpsilon[T]", "Reverse[T]"]
        if len(self.repeats) > 3:
            forms += ['CDRewrite["a" : A, A, A, S, D]', 'CDRewrite[A : "b" <W>, "[BOS]" | "b", "[EOS]" | "a", S, D]']
            forms += ["LenientlyCompose[Optimize[RmWeight[T]], Expand[ArcSorted[A]], S]"]
        return self.fill(forms, depth)

    def text(self, count):
        rules = (f"export r{number} = {self.transducer(3)};\n" for number in range(count))
        return "func ArcSorted[x] { return Optimize[x]; }\n" + "".join(rules)


@pytest.mark.parametrize("seed", range(2))
def test_random_expressions(tmp_path, seed):
    assert_same(write_files(tmp_path, {"g.grm": RandomGrammar(seed).text(100)}) / "g.grm")


@pytest.mark.parametrize("arc_type", ["log", "log64"])
def test_random_expressions_in_the_log_semiring(tmp_path, arc_type):
    write_files(tmp_path, {"g.grm": RandomGrammar(arc_type, is_finite=True).text(30)})
    assert_same(tmp_path / "g.grm", f"--arc_type={arc_type}", arc_type=arc_type)


CORNERS = {
    "symbols.txt": "<eps>\t0\nNoun 1\n[x]\t2\n\nä\t7\n",
    "table.tsv": "a\nb\tc\t1.5\nb\tc\t0.5 \n\td # why\ne\t\n\\#\t[hash]\n x \\[\tä\\n\nf\t\t2\n",
    "tags.tsv": "Noun ä\tn\t-1\n[x]\t[y]\n",
    "one.grm": 'export a = "[A][B]"; func Twice[x] { return x x; } func Own[] { return a; }',
    "two.grm": "import 'one.grm' as one; export b = \"[C][B]\" one.a;",
    "three.grm": 'export c = "[B][D][C]";',
    "g.grm": r"""
        import 'three.grm' as three;
        import 'two.grm' as two;
        table = SymbolTable['symbols.txt'];
        export imported = two.one.Twice[two.b] three.c two.one.Own[];
        export escapes = "\n\r\t\\\[\]\"\q'#" "two
        lines";
        export brackets = "[0][3][010][0x41][08][+1][N][ä][][a bc][1 2][BOS][a\]b][<epsilon>]";
        export modes = "ä" "ä".byte "ä😀".utf8 "Noun [x] ä".table "".table "Noun".SymbolTable['symbols.txt'];
        export bytes = StringFile['table.tsv'];
        export half = StringFile['table.tsv', utf8];
        export whole = StringFile['table.tsv', 'utf8', utf8];
        export misspelt = StringFile['table.tsv', 'UTF8', byte];
        export tags = StringFile['tags.tsv', table, byte];
        export weights = ("a" <-1>) | ("b" <Infinity>) | ("c" <0x10>) | ("d" | "e" : "f" <.5>);
        export loaded = LoadFstFromFar['three.far', 'c'];
        export cheapest = AssertEqual[("a" : "b" <1>) | ("a" : "c" <2>) | ("a" : "d" <1>), "d" | "e"];
        export null = AssertNull["a" @ "b"];
        export empty = AssertEmpty["a" : ""];
        export early = Later["a"] : Rewrite["b", "c"];
        export replaced = Replace["[R]x[Y]", "<x[Y]>", "a" : "[Y]", "b"+ <1>];
        number = Feature['num', 'sg', 'pl'];
        noun = Category[number, Feature['case', 'nom', 'acc', utf8]];
        export vector = FeatureVector[noun, 'num=pl'] | FeatureVector[noun] "x";
        export changed = ParadigmReplace[Optimize["go" | "goed"], "goed", "went"];
        nothing = NoReturn[];
        func NoReturn[] { check = AssertEqual["a", "a"]; }
        func Later[x] { y = x "z"; return y; never = undefined; }
        func Later[x] { return "second"; }
        func Rewrite[a, b] { return a b; }
    """,
}


def test_corners_of_the_language(tmp_path):
    thrax(write_files(tmp_path, CORNERS) / "three.grm")
    assert_same(tmp_path / "g.grm")


def test_saved_symbols_are_thraxs(tmp_path):
    rules = """export a = "x[tag]" : "ы".utf8; export b = "Noun".SymbolTable['symbols.txt']*; export c = Invert[a];"""
    write_files(tmp_path, {**CORNERS, "g.grm": rules})
    ours, theirs = assert_same(tmp_path / "g.grm", "--save_symbols", save_symbols=True)
    for key in "abc":
        assert ours.fst(key).input_symbols == theirs.fst(key).input_symbols
        assert ours.fst(key).output_symbols == theirs.fst(key).output_symbols


@pytest.mark.parametrize("flag", ["always_export", "optimize_all_fsts"])
def test_other_flags(tmp_path, flag):
    write_files(tmp_path, {"g.grm": 'func F[x] { y = x+; return y; } a = "a" : "b"; export b = F[a] | a;'})
    assert_same(tmp_path / "g.grm", f"--{flag}", **{flag: True})


@pytest.mark.parametrize("options", [{}, {"arc_type": "log"}, {"save_symbols": True}])
def test_thrax_imports_our_archives(tmp_path, options):
    write_files(tmp_path, CORNERS | {"g.grm": "import 'three.grm' as t; import 'two.grm' as u; export x = t.c u.b;"})
    for name in ("one", "two", "three"):
        morphloom.compile(tmp_path / f"{name}.grm", tmp_path / f"{name}.far", **options)
    flags = [f"--{name}={str(value).lower()}" for name, value in options.items()]
    assert_same(tmp_path / "g.grm", *flags, **options)


@pytest.mark.parametrize("arc_type", ["standard", "log"])
def test_large_tables(tmp_path, arc_type):
    chance = random.Random(arc_type)

    def table(inputs, space):
        def cell(pieces, between):
            return between.join(chance.choices(pieces, k=chance.randrange(5)))

        outputs = ["a", "b", "ä", "[tag]", "\\[", "[98]"]
        return "".join(f"{cell(inputs, space)}\t{cell(outputs, '')}\t{chance.randrange(4)}\n" for _ in range(1200))

    rules = """
        export bytes = StringFile['t.tsv'];
        export whole = Optimize[StringFile['t.tsv', utf8, utf8]];
        export tags = StringFile['tags.tsv', SymbolTable['symbols.txt'], byte];
        export combined = (bytes | "x") @ ("a" | ("b" : "c"))*;"""
    tables = {"t.tsv": table(["a", "b", "ä", "[in]"], ""), "tags.tsv": table(["Noun", "ä", "<eps>"], " ")}
    write_files(tmp_path, CORNERS | tables | {"g.grm": rules})
    assert_same(tmp_path / "g.grm", f"--arc_type={arc_type}", arc_type=arc_type)
