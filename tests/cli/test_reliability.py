"""Awkward input and a failing machine, for every command that reads text, under a 2 GB address-space cap."""

import json
import os
import re
import resource
import subprocess
import sys
import unicodedata

import pynini
import pytest
from conftest import TOY_FILES, TOY_GRAMMAR, write_files

import morphloom
from morphloom.archive.reader import Archive
from morphloom.archive.writer import assemble
from morphloom.export.exporter import TARGETS
from morphloom.vocabulary.entries import Entries, build_table

MORPHLOOM = [sys.executable, "-m", "morphloom"]
ADDRESS_SPACE = 2 << 30
CPU_SECONDS = 10  # unlike the clock, this does not depend on what else the machine is doing
WORD = "Ratstür"

# Each command, and what it writes once for each WORD. Those in IN_PLACE write all else as it came.
COMMANDS = {
    "segment": "Rats@@ tür",
    "segment --parts lemma": "Rat@@ Tür",
    "lemmatize": "Rattür",
    "normalize": "Rattür",
    "join": WORD,
    "apply": "Rat+tür",
    "tokenize": WORD,
    "vocab": WORD,
    "segment --format tsv": "Rats|tür",
    "segment --format jsonl": '"Tür"',
    "segment --format moses-lattice": "Rats@@",
    "segment --format confusion": "Rattür ",
}
IN_PLACE = list(COMMANDS)[:6]
AWKWARD = {
    "BOM": f"\ufeff{WORD} x\n",
    "CRLF": f"{WORD}\r\n\r\nx {WORD}\r\n",
    "no final newline": f"x\n{WORD}",
    "NFD": unicodedata.normalize("NFD", f"{WORD} é\n"),
    "NUL": f"x\0y \0 {WORD}\n",
    "FST syntax": f"Haus[98]oot C:\\new [boundary] [ {WORD}\n",
    "emoji": f"👩‍👩‍👧 🇩🇪 {WORD} 😀\n",
    "1 MB token": f"{'haus' * 250_000} {WORD}\n",
}
each_command = pytest.mark.parametrize("command", COMMANDS)
each_stream = pytest.mark.parametrize("command", [command for command in COMMANDS if " " not in command])


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def composed(text):
    return unicodedata.normalize("NFC", text)


@pytest.fixture(scope="module")
def rule_far(tmp_path_factory):
    """Copies any text, and marks the filler of WORD."""
    grammar = 'export R = Optimize[(("Rats" : "Rat+" <-1>) | "R" | "a" | "t" | "s" | "[other]")*];'
    folder = write_files(tmp_path_factory.mktemp("rule"), {"r.grm": grammar})
    morphloom.compile(folder / "r.grm", folder / "r.far")
    return folder / "r.far"


@pytest.fixture(scope="module")
def call(toy_far, rule_far):
    def call(command, archive=None):
        name, *options = command.split()
        operands = {"join": [], "apply": [archive or rule_far, "R"]}.get(name, [archive or toy_far])
        return [name, *map(str, operands), *options]

    return call


def check_result(command, text, output):
    count = composed(text).count(WORD)
    if command in IN_PLACE:
        if command == "apply":  # it answers line by line, so a BOM and the kind of line end are not its text
            text, output = ("\n".join(one.removeprefix("\ufeff").splitlines()) for one in (text, output))
        if command in ("segment", "join"):
            assert morphloom.join(output) == text
        assert composed(output) == composed(text).replace(WORD, COMMANDS[command])
    elif command == "vocab":
        assert f"{WORD}\t{count}" in composed(output).split("\n")
    else:
        assert composed(output).count(COMMANDS[command]) == count
        if command == "tokenize":
            assert "".join(output.split()).lstrip("\ufeff") == "".join(text.split()).lstrip("\ufeff")
        if command.endswith("jsonl"):
            assert len([json.loads(line) for line in output.split("\n")[:-1]]) == len(text.splitlines())
        elif not command.endswith(("tsv", "confusion")):
            assert len(output.splitlines()) == len(text.splitlines())


@each_command
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_text(run, call, command, case):
    check_result(command, AWKWARD[case], run(*call(command), stdin=AWKWARD[case], preexec_fn=capped).stdout.decode())


@pytest.mark.parametrize("command", [command for command in COMMANDS if command != "apply"])
def test_a_50_mb_line(run, call, command, tmp_path):
    unit, repeats = f"{WORD} {'x' * 90} ", 500_000
    (tmp_path / "in").write_text(unit * repeats + "\n")
    run(*call(command), tmp_path / "in", "-o", tmp_path / "out", preexec_fn=capped)
    expected, count = (f"{WORD}\t{repeats}\n", 1) if command == "vocab" else (COMMANDS[command], repeats)
    assert (tmp_path / "out").read_bytes().count(expected.encode()) == count
    for path in tmp_path.iterdir():
        path.unlink()


def test_a_50_mb_line_is_one_string_to_a_rule(run, call, tmp_path):
    line = b"a" * 50_000_000 + b"\n"
    pynini.accep("a").write(tmp_path / "a.fst")
    assert run("apply", tmp_path / "a.fst", stdin=line + b"a\n", preexec_fn=capped).text == "\na\n"
    text = (b"x" * 10_000 + b"Rats") * 5_000 + b"\n"
    assert run(*call("apply"), stdin=text, preexec_fn=capped).stdout == text.replace(b"Rats", b"Rat+")


@pytest.mark.parametrize("command", [command for command in COMMANDS if command.startswith(("seg", "lem", "norm"))])
def test_a_200_letter_ambiguous_word(run, call, command, tmp_path):
    (tmp_path / "words").write_text("a\naa\naaa\naaaa\n")
    many = ["--nbest", 10] * ("--format" in command)
    output = run(*call(command), *many, "--vocab", tmp_path / "words", stdin="a" * 200 + "\n", preexec_fn=capped).text
    if command.startswith("segment") and not many:
        assert output == "@@ ".join(["aaaa"] * 50) + "\n"
    else:
        assert output.count("aaaa") >= 50


@pytest.mark.parametrize("weight", [0, 1, -1])
def test_an_epsilon_cycle(run, tmp_path, weight):
    (pynini.cross("", pynini.accep("x", weight=weight)).star + "a").write(tmp_path / "cycle.fst")
    best = run("apply", tmp_path / "cycle.fst", stdin="a\n", preexec_fn=capped).text
    assert (best.lstrip("x") if weight < 0 else best) == "a\n"
    assert run("apply", tmp_path / "cycle.fst", "--nbest", 3, stdin="a\n", preexec_fn=capped).text.count("\n") == 3


def run_into_closed_pipe(arguments, text=""):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        return subprocess.run([*MORPHLOOM, *arguments], input=text.encode(), stdout=closed, stderr=subprocess.PIPE)


@each_stream
def test_a_closed_pipe_is_quiet(call, command):
    done = run_into_closed_pipe(call(command), f"{WORD}\n" * 100_000)
    assert (done.returncode, done.stderr) == (0, b"")


@each_stream
@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_another_encoding_is_an_error_until_it_is_named(run, call, command, encoding):
    data = f"{WORD}\n".encode(encoding)
    assert "--encoding" in run(*call(command), stdin=data, status=1).errors
    if encoding == "utf-16":
        check_result(command, f"{WORD}\n", run(*call(command), "--encoding", encoding, stdin=data).text)


def nearly_full():
    resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4))
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # Python would keep the four bytes as a module's compiled form


def check_full_output(arguments):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*MORPHLOOM, *arguments], input=WORD.encode(), stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and done.stderr.endswith(b"No space left on device.\n")


@each_stream
def test_a_full_disk(run, call, command, tmp_path):
    check_full_output(call(command))
    (tmp_path / "out").write_text("old")
    assert "out" in run(*call(command), "-o", tmp_path / "out", stdin=WORD, status=1, preexec_fn=nearly_full).errors
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


# The commands that read or write whole files. LANG is the archive, and the other capitals are files.
REPORTS = {
    "evaluate": "evaluate LANG GOLD",
    "tune": "tune LANG GOLD",
    "stats": "stats LANG GOLD",
    "info": "info LANG",
    "explain": "explain LANG Hausboot",
    "draw": "draw LANG SPLIT",
    "export": "export LANG --to openfst -o OUT",
}
WRITERS = {
    "compile": "compile PACK -o OUT.far",
    "tune": "tune LANG GOLD -o OUT.far",
    "stats": "stats LANG GOLD -o OUT.json",
    "draw": "draw LANG SPLIT -o OUT.dot",
    "prepare": "prepare LANG --train GOLD -o OUT",
    "new": "new OUT",
    **{target: f"export LANG --to {target} -o OUT" for target in TARGETS},
}
GOLD = "Ratstür\tRats|tür\nHausboot\tHaus|boot\nHaus\tHaus\nRathaus\tRat|haus\nBoot\tBoot\n"


@pytest.fixture
def spelt(toy_far, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"GOLD": GOLD}))
    return lambda command, archive=toy_far: [
        {"LANG": archive, "PACK": toy_far.parent}.get(word, word) for word in command.split()
    ]


@pytest.mark.parametrize("command", REPORTS)
def test_a_report_meets_a_closed_pipe_or_a_full_disk(spelt, command):
    done = run_into_closed_pipe(spelt(REPORTS[command]))
    assert (done.returncode, done.stderr) == (0, b"")
    check_full_output(spelt(REPORTS[command]))


@pytest.mark.parametrize("count", [1, 1000])
def test_failed_examples_are_a_failure_even_if_the_pipe_is_closed(tmp_path, count):
    write_files(tmp_path, {"r.grm": 'export R = "a";\n' + "#= apply R: a -> b\n" * count})
    done = run_into_closed_pipe(["test", tmp_path / "r.grm"])
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_leaves_nothing_half_written(run, spelt, command, tmp_path):
    assert "File too large" in run(*spelt(WRITERS[command]), status=1, preexec_fn=nearly_full).errors
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["GOLD"]
    run(*spelt(WRITERS[command]))


@pytest.mark.parametrize("damage", ["cut in half", "one byte flipped"])
@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} LANG" for name in ("segment", "lemmatize", "normalize", "tokenize", "vocab", "reduce")),
        "apply LANG SPLIT",
        *REPORTS.values(),
        WRITERS["prepare"],
        WRITERS["openfst"],
    ],
)
def test_a_damaged_archive(run, spelt, toy_far, command, damage, tmp_path):
    data = bytearray(toy_far.read_bytes())
    data[len(data) // 2] ^= 1
    (tmp_path / "bad.far").write_bytes(data[: len(data) // 2] if damage == "cut in half" else data)
    done = run(*spelt(command, "bad.far"), stdin=WORD, status=1, preexec_fn=capped)
    assert "bad.far is damaged" in done.errors and not done.stdout


@pytest.mark.parametrize("case", [*AWKWARD, "50 MB line"])
def test_an_awkward_corpus(run, toy_far, case, tmp_path):
    text = AWKWARD.get(case) or f"{WORD} {'x' * 90} " * 500_000
    run("prepare", toy_far, "--train", "-", "--skip", "normalize", "-o", tmp_path, stdin=text, preexec_fn=capped)
    prepared = (tmp_path / "train.src").read_text(encoding="utf-8")
    (tmp_path / "train.src").unlink()
    assert prepared.count("Rats@@ tür") == composed(text).count(WORD)
    assert re.sub(r"@@|[\s\0]", "", prepared[:2_000_000]) in re.sub(r"[\s\0]", "", composed(text[:3_000_000]))
    assert run("prepare", tmp_path, stdin=text, preexec_fn=capped).text.split() == prepared.split()
    figures = run("stats", toy_far, "--skip", "normalize", "--format", "json", stdin=text, preexec_fn=capped).text
    assert json.loads(figures)["steps"] == json.loads((tmp_path / "stats.json").read_bytes())["steps"]


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_tagged_text(run, case):
    rows = re.sub(r"[^\s\ufeff]+ ?", lambda token: f"{token[0].strip()}\tXY\t<unknown>\tSYM.Other\n", AWKWARD[case])
    rows += "Ha\u0308usern\tNN\tHaus\tN.Reg.Dat.Pl.Neut"
    reduced = run("reduce", "de", stdin=rows.replace("\n", "\r\n") if case == "CRLF" else rows).text
    assert reduced.split() == [*AWKWARD[case].lstrip("\ufeff").split(), "Haus+s"]


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_gold(run, toy_far, case):
    rows = re.sub(r"[^\s\ufeff]+ ?", lambda word: "{0}\t{0}\n".format(word[0].strip()), AWKWARD[case])
    done = run("evaluate", toy_far, "-", "--task", "segment", "--errors", stdin=rows, preexec_fn=capped)
    assert done.text.splitlines()[:-1] == [f"{WORD}\tRats|tür\t{WORD}"]


@pytest.mark.parametrize("command", ["evaluate LANG -", "tune LANG -", "stats LANG", "prepare LANG --train - -o OUT"])
@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_a_file_in_another_encoding(run, spelt, command, encoding):
    assert "--encoding" in run(*spelt(command), stdin=GOLD.encode(encoding), status=1).errors
    named = run(*spelt(command), "--encoding", encoding, stdin=GOLD.encode(encoding))
    assert named.text == run(*spelt(command), stdin=GOLD).text


@pytest.mark.parametrize("command", ["explain", "draw"])
def test_awkward_words_as_arguments(run, toy_far, command):
    for word in ["haus[98]oot", "C:\\new", "[boundary]", "👩‍👩‍👧", "Ratstu\u0308r", "haus" * 50]:
        assert run(command, toy_far, word, preexec_fn=capped).text
    assert "UTF-8" in run(command, toy_far, "T\udcfcr", status=2).errors


def test_awkward_words_in_an_export(run, spelt, tmp_path):
    words = ["Rat", "Tu\u0308r", "Haus[98]oot", "C:\\new", "[boundary]", "x\0y", "😀", "haus" * 250_000]
    (tmp_path / "words").write_bytes("\r\n".join(words).encode("utf-8-sig"))
    for target in TARGETS:
        run(*spelt(WRITERS[target]), "--vocab", "words", preexec_fn=capped)
    exported = pynini.Fst.read("OUT/toy.fst")
    best = pynini.shortestpath(pynini.accep(WORD, token_type="utf8") @ exported)
    assert best.string(token_type="utf8") == "Rats@@ tür"


def test_a_lemma_that_is_not_utf_8_under_a_right_checksum(run, toy_far, tmp_path):
    archive = Archive.open(toy_far)
    tables = archive.tables()
    words = bytes(build_table([Entries(["rat", "tür"], [1.0, 1.0], ["Rat", "Qqq"])], False))
    assert words.count(b"Qqq") == 1
    tables["trie.main"] = words.replace(b"Qqq", b"Q\xff\xff")
    (tmp_path / "bad.far").write_bytes(assemble({}, {}, archive.manifest, tables))
    assert "damaged" in run("segment", tmp_path / "bad.far", "--format", "jsonl", stdin=WORD, status=1).errors


def test_a_pack_with_an_epsilon_cycle(run, spelt, tmp_path):
    grammar = TOY_GRAMMAR.replace("* word]", '* word ("" : "[filler]")*]')
    morphloom.compile(write_files(tmp_path / "toy", TOY_FILES | {"toy.grm": grammar}), "cycle.far")
    assert run("segment", "cycle.far", stdin=WORD, preexec_fn=capped).text == "Rats@@ tür"
    assert "Rats|tür" in run("segment", "cycle.far", "--nbest", 9, stdin=WORD, preexec_fn=capped).text
    for command in ("info", "draw", "export"):
        assert run(*spelt(REPORTS[command], "cycle.far"), preexec_fn=capped).text
