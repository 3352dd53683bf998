"""Times the compiler against thraxcompiler: clean, incremental and unchanged builds, and large unions and tables.

The default project is a text normaliser of 15 files, written here with seeded tables. `--project` takes another.
"""

import argparse
import random
import re
import shlex
import shutil
import tempfile
from pathlib import Path

from harness import MORPHLOOM, measure, print_row, report

LEXICON = Path(__file__).parent.parent / "grammars/de/lexicon"
TABLE_ROWS = 123_000
UNITS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()  # noqa: SIM905
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
SHARED = "import 'bytes.grm' as b;\nimport 'util.grm' as u;\n"
NUMERIC = SHARED + "import 'numbers.grm' as n;\n"
CLASSES = {
    "dates": NUMERIC
    + """
        month = StringFile['months.tsv'];
        day = b.digit{1,2} @ n.ORDINAL;
        year = (b.digit{2} @ n.CARDINAL) u.gap (b.digit{2} @ n.CARDINAL) | (b.digit{4} @ n.CARDINAL <1>);
        date = month " " day u.D[","]? " " year | u.I["the "] day u.I[" of"] " " month " " year;
        export RULE = Optimize[date @ u.TIDY];""",
    "decimals": NUMERIC
    + """export RULE = Optimize[(("-" : "minus ")? n.CARDINAL ("." : " point ") n.DIGITS) @ u.TIDY];""",
    "fractions": NUMERIC
    + """
        halves = u.Word[("secondths" : "halves") | ("fourths" : "quarters")];
        export RULE = Optimize[((b.digit{1,3} @ n.CARDINAL) ("/" : " ") n.ORDINAL u.I["s"]) @ halves @ u.TIDY];""",
    "measures": NUMERIC
    + """
        unit = StringFile['units.tsv'];
        singular = CDRewrite[u.D["s"], "[BOS]one " b.letter+, "[EOS]", b.any];
        export RULE = Optimize[(n.CARDINAL (" "? : " ") unit u.I["s"]) @ singular @ u.TIDY];""",
    "money": NUMERIC
    + """
        cents = ("." : " and ") (b.digit{2} @ n.CARDINAL) u.I[" cents"];
        export RULE = Optimize[(n.CARDINAL cents? " " StringFile['currencies.tsv']) @ u.TIDY];""",
    "telephones": NUMERIC
    + """
        doubled = u.Word[StringFile['doubles.tsv']];
        group = b.digit{2,4} @ n.DIGITS;
        export RULE = Optimize[(("+" : "plus ")? group (("-" | " " : ", ") group){1,3}) @ doubled];""",
    "times": NUMERIC
    + """
        pair = b.digit{1,2} @ n.CARDINAL;
        export RULE = Optimize[(pair (":" : " ") pair ((":" : " and ") pair u.I[" seconds"])?) @ u.TIDY];""",
    "addresses": NUMERIC
    + """
        streets = u.Word[StringFile['streets.tsv']];
        export RULE = Optimize[((b.digit{1,4} @ n.CARDINAL) (" " b.letter+){1,3}) @ streets];""",
    "abbreviations": SHARED + """export RULE = Optimize[(b.letter | ".")+ @ u.Word[StringFile['short.tsv']]];""",
    "spellings": SHARED + """export RULE = Optimize[StringFile['spellings.tsv'] @ u.TIDY];""",
}
NUMBERS = (
    SHARED
    + """
    power = "[E1]" | "[E2]" | "[E3]" | "[E6]" | "[E9]" | "[E12]";
    any = (b.byte_ | power)*;
    func Group[higher, d, mark] { return ((higher? d ("" : "[E2]"))? d ("" : "[E1]"))? d ("" : mark); }
    large = Group[Group[Group[Group["", b.digit, "[E12]"], b.digit, "[E9]"], b.digit, "[E6]"], b.digit, "[E3]"];
    factors = Optimize[
        Group[large, b.digit, ""]
      @ CDRewrite[u.D["0[E1]" | "0[E2]"], "", "", any]
      @ CDRewrite[u.D["0"], "", "[E3]" | "[E6]" | "[E9]" | "[E12]", any]
      @ CDRewrite[u.D[power - "[E1]" - "[E2]"], "[BOS]" | (power - "[E1]" - "[E2]"), "", any]
      @ CDRewrite[u.D["0"], power, "[EOS]", any]];
    name = StringFile['names.tsv'];
    export CARDINAL = Optimize[factors @ ((name u.gap)* name)];
    ending = CDRewrite[StringFile['ordinals.tsv'] | (u.I["th"] <1>), b.letter, "[EOS]", b.any];
    export ORDINAL = Optimize[CARDINAL @ ending];
    export DIGITS = Optimize[(b.digit @ name) (u.gap (b.digit @ name))*];"""
)
UTIL = """import 'bytes.grm' as b;
    func I[x] { return "" : x; }
    func D[x] { return x : ""; }
    func Word[change] { return CDRewrite[change, "[BOS]" | " ", " " | "[EOS]", b.any]; }
    export gap = I[" "];
    export TIDY = Optimize[CDRewrite[D[" "], "[BOS]" | " ", "", b.any] @ CDRewrite[D[" "], "", "[EOS]", b.any]];"""


def alternatives(strings):
    return " | ".join(f'"{string}"' for string in strings)


def words(chance, count):
    return ["".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=chance.randint(3, 9))) for _ in range(count)]


def write_project(folder):
    chance = random.Random(0)
    sizes = {"months": 24, "units": 300, "currencies": 200, "streets": 60, "short": 150, "spellings": 10_000}
    tables = {name: zip(words(chance, size), words(chance, size), strict=True) for name, size in sizes.items()}
    tables["doubles"] = [(f"{unit} {unit}", f"double {unit}") for unit in UNITS]
    tables["ordinals"] = [("ne", "nest"), ("ve", "fth"), ("y", "ieth")]
    tables["names"] = [
        *enumerate(UNITS),
        *((f"1[E1]{number or ''}", name) for number, name in enumerate(TEENS)),
        *((f"{number}[E1]", name) for number, name in enumerate(TENS, 2)),
        *zip(["[E2]", "[E3]", "[E6]", "[E9]", "[E12]"], "hundred thousand million billion trillion".split()),  # noqa: B905, SIM905
    ]
    for name, rows in tables.items():
        (folder / f"{name}.tsv").write_text("".join(f"{left}\t{right}\n" for left, right in rows))
    grammars = CLASSES | {"numbers": NUMBERS, "util": UTIL}
    grammars["bytes"] = f"""
        export byte_ = Optimize[{alternatives(f"[{label}]" for label in range(1, 256))}];
        export digit = Optimize[{alternatives("0123456789")}];
        export letter = Optimize[{alternatives("abcdefghijklmnopqrstuvwxyz")}];
        export any = byte_*;"""
    imports = "".join(f"import '{name}.grm' as {name};\n" for name in CLASSES)
    grammars["classes"] = imports + f"export TOKEN = Optimize[{' | '.join(f'{name}.RULE' for name in CLASSES)}];"
    grammars["main"] = """import 'classes.grm' as c;\nexport TEXT = c.TOKEN (" " c.TOKEN)*;"""
    for name, text in grammars.items():
        (folder / f"{name}.grm").write_text(text + "\n")


def in_build_order(folder, name):
    imports = re.findall(r"^\s*import\s+'(.*?)'", (folder / name).read_text(errors="replace"), re.MULTILINE)
    return list(dict.fromkeys([*(each for imported in imports for each in in_build_order(folder, imported)), name]))


def thrax(folder, names, runs):
    flags = f"thraxcompiler --print_rules=false --indir={shlex.quote(str(folder))}"
    commands = [
        f"{flags} --input_grammar={shlex.quote(name)} --output_far={shlex.quote(str(folder / name)[:-3])}far"
        for name in names
    ]
    return measure(["sh", "-c", " && ".join(commands)], runs=runs)


def morphloom(folder, name, cache):
    command = [*MORPHLOOM, "compile", f"--indir={folder}", name, "-o", cache / "out.far"]
    return measure(command, runs=1, env={"MORPHLOOM_CACHE": str(cache)})


def builds(folder, main, leaf, old, runs):
    names, source = in_build_order(folder, main), (folder / leaf).read_text()
    if old not in source:
        raise SystemExit(f"{leaf} does not hold {old}. Choose a string in it with --string.")
    theirs, timings = thrax(folder, names, runs), []
    for run in range(runs):
        cache = folder / f"cache{run}"
        (folder / leaf).write_text(source)
        clean, unchanged = morphloom(folder, main, cache), morphloom(folder, main, cache)
        (folder / leaf).write_text(source.replace(old, f'({old} | "edited")', 1))
        timings.append((clean.wall, clean.cpu, morphloom(folder, main, cache).wall, unchanged.wall))
    clean, cpu, edited, unchanged = map(min, zip(*timings, strict=True))
    report(f"clean build of {len(names)} files, wall (target 1.5×)", clean, "thraxcompiler", theirs.wall)
    report("the same, processor", cpu, "thraxcompiler", theirs.cpu)
    report(f"after an edit of {leaf}, wall (target 5×)", edited, "thraxcompiler, clean", theirs.wall)
    stale = [name for name in names if leaf in in_build_order(folder, name)]
    report("the same", edited, f"thraxcompiler, {len(stale)} files", thrax(folder, stale, runs).wall)
    report("the same", edited, "morphloom, clean", clean)
    report("unchanged, wall (target 0.3 s)", unchanged, "thraxcompiler, clean", theirs.wall)


def unions(folder, runs):
    for kind, form in {"strings": '"{}"', "weighted pairs": '("{}" : "{}" <0.5>)'}.items():
        for size in (2_500, 5_000, 10_000, 20_000, 40_000):
            chance, name = random.Random(size), f"{kind[0]}{size}.grm"
            members = map(form.format, words(chance, size), words(chance, size))
            (folder / name).write_text(f"export UNION = {' | '.join(members)};")
            seconds = min(morphloom(folder, name, folder / f"{name}.{run}").cpu for run in range(runs))
            label = f"union of {size:,} {kind}, processor"
            if size == 2_500:
                report(label, seconds, "thraxcompiler", thrax(folder, [name], 1).cpu)
            else:
                print(f"{label:<52} {seconds:8.3f} s   {seconds / size * 1e6:.0f} µs each", flush=True)


def forms_and_lemmas(count):
    """From the German lexicon. Where it has too few, compounds are made of them, as the language makes its own."""
    lines = (line for path in LEXICON.glob("*.tsv") for line in path.read_text(encoding="utf-8").splitlines())
    rows = [line.split("\t")[:-1] for line in lines if "\t" in line and not line.startswith("#")]
    pairs, chance = sorted({(row[0], row[-1]) for row in rows}), random.Random(count)
    chosen = chance.sample(pairs, min(count, len(pairs)))
    for form, lemma in chance.choices(pairs, k=count - len(chosen)):
        modifier = chance.choice(pairs)[1]
        chosen.append((modifier + form.lower(), modifier + lemma.lower()))
    return chosen


def tables(folder, runs):
    rules = {
        "bare": "StringFile['plain.tsv']",
        "in Optimize, utf8": "Optimize[StringFile['plain.tsv', utf8, utf8]]",
        "in Optimize, weighted": "Optimize[StringFile['weighted.tsv']]",
    }
    print_row("StringFile", "rows", "processor, s", "MB", heading=True)
    for size in (TABLE_ROWS, 10 * TABLE_ROWS):
        rows, chance = list(map("\t".join, forms_and_lemmas(size))), random.Random(size)
        (folder / "plain.tsv").write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
        weighted = "".join(f"{row}\t{chance.uniform(1, 15):.3f}\n" for row in rows)
        (folder / "weighted.tsv").write_text(weighted, encoding="utf-8")
        for label, rule in rules.items():
            (folder / "table.grm").write_text(f"export TABLE = {rule};")
            usages = []
            for _ in range(runs):
                with tempfile.TemporaryDirectory(dir=folder) as cache:
                    usages.append(morphloom(folder, "table.grm", Path(cache)))
            print_row(label, f"{size:,}", min(usages).cpu, f"{min(usages).megabytes:,.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", type=Path, help="a folder of grammars, which is copied")
    parser.add_argument("--main", default="main.grm", help="the grammar to build")
    parser.add_argument("--leaf", default="times.grm", help="the file to edit")
    parser.add_argument("--string", default='" seconds"', help="a string in it, which gains an alternative")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=["builds", "unions", "tables"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        if arguments.project:
            shutil.copytree(arguments.project, work, dirs_exist_ok=True)
        else:
            write_project(Path(work))
        if arguments.only in (None, "builds"):
            builds(Path(work), arguments.main, arguments.leaf, arguments.string, arguments.runs)
        if arguments.only in (None, "unions"):
            unions(Path(work), arguments.runs)
        if arguments.only in (None, "tables"):
            tables(Path(work), arguments.runs)


if __name__ == "__main__":
    main()
