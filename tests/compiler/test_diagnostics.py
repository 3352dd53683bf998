"""What the compiler says about faulty grammars. Jobs run in this process, which spares each case a worker's start."""

import random
import re
from pathlib import Path

import pynini
import pytest
from conftest import write_files

from morphloom.compiler.diagnostics import GrammarError
from morphloom.compiler.options import Options
from morphloom.compiler.planning.builtins import BUILTINS
from morphloom.compiler.planning.plan import Plan
from morphloom.compiler.planning.planner import plan_exports
from morphloom.compiler.running.scheduler import compute
from morphloom.compiler.running.worker import run_job

SIGMA = '("a" | "b")*'
BESIDE = {
    "lib.grm": 'export vowel = "a"; hidden = "b";\nfunc Swap[context] {\n'
    f'return CDRewrite["a" : "b", context, "", {SIGMA}]; }}',
    "loop.grm": "import 'g.grm' as g;",
    "words.tsv": "a\tä\n",
    "wide.tsv": "a\n\n# note\na\tb\t1\t2\n",
    "comma.tsv": "a\tb\t1,5\n",
    "bracket.tsv": "a\n[b\n",
    "numbers.tsv": "one\t\t1\nseventeen\t17\n",
    "spaced.tsv": " \na\n  \n",
    "commas.tsv": "a,b\nc,d\n",
    "nfd.tsv": "a\nu\u0308\n",
    "symbols.txt": "<eps> 0\nNoun 1\n",
}


class InProcessPool:
    """One worker, which is also its pool."""

    answer = None

    def grow(self, wanted):
        pass

    def wait(self):
        return [self]

    def send(self, job):
        self.answer = run_job(job, "standard")

    def receive(self):
        return self.answer


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, BESIDE))

    def build(source, **options):
        Path("g.grm").write_bytes(source.encode(errors="surrogateescape"))
        plan = Plan(Options(**options))
        goals = [step for step, _ in plan_exports(plan, [Path("g.grm")]).values()]
        fsts, warnings = compute(plan, goals, None, InProcessPool())
        return list(map(pynini.Fst.read_from_string, fsts)), [*plan.warnings.values(), *warnings]

    return build


def pointed_at(source):
    """The source without its ‸, and the place that this marks."""
    before = source.partition("‸")[0].split("\n")
    return source.replace("‸", ""), f"g.grm:{len(before)}:{len(before[-1]) + 1}: " if "‸" in source else ""


ERRORS = {
    'a = "a"‸\nb = "b";': "a ; is missing",
    'a = "a" <1>‸\nb = "b";': "a ; is missing",
    'a = "a"‸\nexport b = "b";': "a ; is missing",
    'a = "a"‸': "a ; is missing",
    "import 'lib.grm' as lib‸\na = lib.vowel;": "a ; is missing",
    'a = ‸("a" | "b";': r"\( is never closed",
    'a = Optimize‸["a";': r"\[ is never closed",
    'func F[] ‸{ return "a";': "{ is never closed",
    'a = "a" ‸<1;': "weight is never closed",
    'a = "a;\nb = "b‸";': "string in line 1 lack",
    'a = "a" : "b" | "c" ‸: "d";': "second : needs brackets",
    'a = "a" ‸<1> | "b";': "weight ends an expression",
    'a = ("a" <1>) ‸<2>;': "weight already",
    'a = "a" ‸<1,5>;': "decimal point",
    'a = "a"*‸?;': "second repetition",
    'a = "a"{2,‸};': r"x\{2\} x\*",
    'a = "a"{‸2,0};': "smaller count comes first",
    "a = ‸“a”;": "typographic",
    'w‸örter = "a";': "U.00F6",
    '‸byte = "a";': "keyword",
    "a = \"a\";\n‸import 'lib.grm' as lib;": "imports come first",
    'import ‸"lib.grm" as lib;': "single quotes",
    'func F[] { return "a"; }‸;': "Remove it",
    '‸return "a";': "belongs in a function",
    'a = ‸"[-1]";': "keeps",
    'a = ‸"[a";': "unbalanced bracket",
    'a = ‸"\udce4".utf8;': "0xE4 is not valid UTF-8",
    'a = "a".‸utf;': "Did you mean utf8",
    "t = SymbolTable['symbols.txt']; a = ‸\"noun\".t;": "Did you mean Noun",
    'vowel = "a"; a = "b" ‸vowle;': "Did you mean vowel",
    'a = ‸b; b = "b";': "only those above it",
    'a = "a"; ‸a = "b";': "already defined in line 1",
    'a = ‸Optimise["a"];': "Did you mean Optimize",
    'a = ‸Project["a"];': r"too few arguments. Write Project\[fst, 'input'/'output'\]",
    "a = Project[\"a\", ‸'ouput'];": "Did you mean output",
    "a = \"a\" | ‸'b';": "double quotes",
    'a = StringFile[‸"words.tsv"];': "single quotes",
    "export ‸a = 'text';": "only an FST",
    'func F[] { x = "a"; } export ‸a = F[];': "no return",
    'a = "a"; func F[] { return ‸a; } b = F[];': "pass it as an argument",
    "func F[] { return ‸F[]; } a = F[];": "calls itself",
    "import 'lib.grm' as lib; a = ‸lib.hidden;": "Export it from lib.grm",
    "import 'lib.grm' as lib; a = ‸vowel;": "Did you mean lib.vowel",
    "import 'lib.grm' as lib; a = ‸lob.vowel;": "Did you mean lib",
    "import ‸'lob.grm' as lib;": "Did you mean lib.grm",
    "import 'loop.grm' as loop;": "loop.grm:1:8: .*cycle: g.grm → loop.grm → g.grm",
    f'export a = ‸CDRewrite["a" : "b", "", "a" <1>, {SIGMA}];': "right context .* weighted. Use RmWeight",
    'import \'lib.grm\' as l;\nexport a = l.Swap["a" : "b"];': "(?s)lib.grm:3:8: .*acceptor.*in the rule a, g.grm:2:8",
    'export a = ("a" : "b") - ‸"a";': "left side of a difference must be an acceptor",
    'export a = ‸Determinize[Optimize[("a" : "b") | ("a" : "c")]];': "one output for each input",
    'export a = ‸Replace["[R][XX]", "[XX]", "a" "[XX]"];': r"never end: \[XX\] → \[XX\]",
    'export a = ‸Replace["[R]", "a", "b"];': "a label for each of the 2",
    "f = Feature['n', 'sg', 'pl']; a = FeatureVector[Category[f], ‸'n=sing'];": "Did you mean n=sg",
    'export a = ‸Category["a"];': "must be one feature",
    'unused = ‸AssertEqual["ä[tag]", "b"];': r'expected "b" but got "ä\[tag\]"',
    'unused = ‸AssertNull["a"];': 'no output but got "a"',
    'unused = ‸AssertEmpty["a"?];': 'expected "" but got "a"',
    "export a = StringFile['wide.tsv'];": "wide.tsv:4:1: a row has three columns",
    "export a = StringFile['comma.tsv'];": "comma.tsv:1:1: .*decimal point",
    "export a = StringFile['bracket.tsv'];": "bracket.tsv:2:1: .*unbalanced",
    "export a = SymbolTable['wide.tsv'];": "wide.tsv:1:1: a row of a symbol table",
    "export a = ‸LoadFst['words.tsv'];": "no OpenFst binary",
    "export a = ‸LoadFstFromFar['words.tsv', 'x'];": "not a FAR",
    "export a = " + "Invert[" * 2000 + '"a"' + "]" * 2000 + ";": "nested too deeply",
    "a\0 \0=\0": "UTF-16",
}
WARNINGS = {
    'export a = ‸"ä" | "ö".utf8;': "read as bytes.* meets utf8",
    "export a = ‸StringFile['words.tsv', utf8];": "output of this table is left in bytes",
    "export a = StringFile['words.tsv', ‸'UTF8'];": "Did you mean utf8",
    "export a = StringFile['numbers.tsv'];": "numbers.tsv:1:1: .*this number is a weight",
    f'export a = ‸CDRewrite["a" : "[tag]", "", "", {SIGMA}];': r'writes .* Add "\[tag\]" to sigma_star',
    f'export a = ‸CDRewrite["a" : "b", "c", "[EOS]", {SIGMA}];': 'looks for .* Add "c" to sigma_star',
    'export a = ‸CDRewrite["a" : "b", "", "", "a" | "b"];': "not repeated",
    'b = "c" @ ‸"a"; export a = b | "d";': 'compiles to nothing.* never reads "c"',
    'export a = "a" - (‸"a" | "b");': "compiles to nothing",
    'export a = ‸"\udce4";': "not UTF-8",
    "export a = StringFile['spaced.tsv'];": "spaced.tsv:3:1: .*space that ends",
    "export a = StringFile['commas.tsv'];": "commas.tsv:1:1: .*only a tab",
    "export a = StringFile['nfd.tsv'];": "nfd.tsv:2:1: .*decomposed",
    '‸a = "a";': "exports nothing",
    'func F[] { return "a"; } func ‸F[] { return "b"; }': "this one never",
}


@pytest.mark.parametrize("case", ERRORS, ids=lambda case: ascii(case[:50]))
def test_errors(build, case):
    source, place = pointed_at(case)
    with pytest.raises(GrammarError, match=ERRORS[case]) as raised:
        build(source)
    assert str(raised.value).startswith(place)


@pytest.mark.parametrize("case", WARNINGS, ids=ascii)
def test_warnings(build, case):
    source, place = pointed_at(case)
    _, [warning] = build(source)
    assert warning.startswith(place) and re.search(WARNINGS[case], warning)


@pytest.mark.parametrize(
    "source",
    [
        'export a = "ä" : "ä".utf8;',
        'export a = "a" | "ä".utf8; # \udce4',
        'export a = AssertNull["a" @ "b"];',
        'export a = Optimize[(("ab" <1>) | ("ac" <2>))* "de"] - "de";',
        f'export a = CDRewrite["a" : "b", "[BOS]", "[EOS]", {SIGMA}];',
    ],
    ids=ascii,
)
def test_no_warning(build, source):
    assert build(source)[1] == []


def test_an_error_shows_its_line(build):
    with pytest.raises(GrammarError) as raised:
        build('vowel = "a";\n\tx = vowle;')
    assert str(raised.value) == "g.grm:2:6: vowle is not defined. Did you mean vowel?\n     x = vowle;\n         ^"


def test_saved_symbols_make_mixed_modes_an_error(build):
    with pytest.raises(GrammarError, match="mixes byte and utf8"):
        build('export a = "a" "b".utf8;', save_symbols=True)


def relation(fst):
    return sorted((i, o, float(weight)) for i, o, weight in fst.paths().items())


@pytest.mark.parametrize(
    "table",
    [
        "\ufeffä\tb\r\nlonger\tc\t1.5\r\nd\r\n",
        "ä\tb\rlonger\tc\t1.5\rd",
        "ä\t\t\tb\nlonger\t\tc\t\t1.5\nd\n",
        "\n\t\t\nä\tb\t\nlonger\tc\t1.5\t\t# why\nd\n\n",
    ],
    ids=["bom-crlf", "cr", "aligned", "spreadsheet"],
)
def test_tables_read_as_intended(build, table):
    Path("t.tsv").write_bytes(table.encode())
    [fst], warnings = build("export a = StringFile['t.tsv'];")
    assert (relation(fst), warnings) == ([("d", "d", 0), ("longer", "c", 1.5), ("ä", "b", 0)], [])


def test_arcsort(build):
    pairs = 'RmEpsilon[("b" : "x") | ("a" : "z") | ("c" : "y")]'
    fsts, _ = build(f"export i = ArcSort[{pairs}, 'input']; export o = ArcSort[{pairs}, 'output'];")
    assert ["".join(chr(arc.ilabel) for arc in fst.arcs(fst.start())) for fst in fsts] == ["abc", "bca"]


def test_loaded_symbols_keep_their_names(build):
    from morphloom.archive.writer import assemble

    pynini.cross("a", "b").write("one.fst")
    Path("x.far").write_bytes(assemble({"x": pynini.accep("[0xF0000]").write_to_string()}, {0xF0000: "BB"}))
    fsts, _ = build("""z = "[ZZ]"; export a = LoadFstFromFar['x.far', 'x'] @ "[BB]"; export b = LoadFst['one.fst'];""")
    assert fsts[0].paths().ilabels() == [0xF0001] and relation(fsts[1]) == [("a", "b", 0)]


def random_expression(chance, depth):
    leaves = ['"a"', '"ab"', '""', '"[tag]"', '"[-5]"', '"ä".utf8', "f", "t", "byte", "'input'", "'words.tsv'", "'n=x'"]
    leaves += ['("a" : "b")', '("a" <1>)', '("a" @ "b")', '("(" : ")")', SIGMA, "lib.vowel"]
    if not depth or chance.random() < 0.2:
        return chance.choice(leaves)
    name = chance.choice([*BUILTINS, "lib.Swap"])
    count = len(BUILTINS[name].signature.split(",")) if name in BUILTINS else 1
    operands = [random_expression(chance, depth - 1) for _ in range(count - chance.randrange(min(count, 3)))]
    return f"{name}[{', '.join(operands)}]" if chance.random() < 0.8 else chance.choice(" |@-:").join(operands)


def damaged(chance, source):
    at = chance.randrange(len(source))
    piece = chance.choice([*"\"'<>()[]{};:=,.*#\\\nä1", "", "func ", "export ", "return ", "import "])
    return source[:at] + piece + source[at + chance.choice([0, 1, 5, 1000]) :]


@pytest.mark.parametrize("seed", [0])
def test_no_grammar_gives_anything_but_a_grammar_error(build, seed):
    chance, compiled = random.Random(seed), 0
    start = (
        "import 'lib.grm' as lib; func G[x] { return x{1,2}; } f = Feature['n', 'x']; t = SymbolTable['symbols.txt'];"
    )
    for _ in range(500):
        source = f"{start}\nexport a = {random_expression(chance, chance.randint(1, 2))};"
        try:
            build(damaged(chance, source) if chance.random() < 0.4 else source)
            compiled += 1
        except GrammarError as error:
            assert re.match(r"\S+:\d+:\d+: \S", str(error)), source
    assert 25 < compiled < 475
