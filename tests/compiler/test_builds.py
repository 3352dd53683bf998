"""Whole builds, with their workers: what is redone, what runs side by side, and how a build is stopped."""

import os
import pickle
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pynini
import pytest
from conftest import write_files

import morphloom
from morphloom.compiler.operations import rewriting
from morphloom.compiler.operations.context import Context
from morphloom.compiler.running import pool

PROJECT = {
    "letters.grm": 'export any = Optimize[("a" | "b" | "c" | "d")*];',
    "left.grm": """import 'letters.grm' as l; export rule = CDRewrite["a" : "b", "", "", l.any];""",
    "right.grm": "import 'letters.grm' as l; export rule = CDRewrite[StringFile['t.tsv'], \"\", \"\", l.any];",
    "t.tsv": "c\td\n",
    "main.grm": "import 'left.grm' as l; import 'right.grm' as r;\nexport MAIN = Optimize[l.rule @ r.rule];",
}
ENDLESS = 'fine = Optimize["a"+];\nexport boom = Optimize[(fine | "b")* "a" ("a" | "b"){60}];'


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("MORPHLOOM_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(write_files(tmp_path, PROJECT | {"boom.grm": ENDLESS}))
    return tmp_path


@pytest.fixture
def sent(monkeypatch):
    """The worker and the last operation of each job."""
    jobs, send = [], pool.Worker.send

    def noted(worker, job):
        jobs.append((worker, job.instructions[-1].operation))
        send(worker, job)

    monkeypatch.setattr(pool.Worker, "send", noted)
    return jobs


def output(text="ac", **options):
    return morphloom.compile("main.grm", **options)["MAIN"].apply(text)


def test_only_what_changed_is_compiled_again(project, sent):
    def rebuilt(changes):
        sent.clear()
        write_files(project, changes)
        return output(), [operation for _, operation in sent].count("cdrewrite"), bool(sent)

    assert rebuilt({}) == ("bd", 2, True)
    assert rebuilt({}) == ("bd", 0, False)
    assert rebuilt({"letters.grm": f'# why\nunused = "e"+; {PROJECT["letters.grm"]}'}) == ("bd", 0, False)
    assert rebuilt({"left.grm": PROJECT["left.grm"].replace('"b"', '"c"')}) == ("dd", 1, True)
    assert rebuilt({"t.tsv": "c\ta\n"}) == ("aa", 1, True)
    assert rebuilt(PROJECT) == ("bd", 0, False)


def test_an_edit_that_keeps_size_and_time_is_noticed(project):
    assert output() == "bd"
    before = os.stat("t.tsv")
    Path("t.tsv").write_text("c\ta\n")
    os.utime("t.tsv", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert output() == "ba"


def test_paths_are_sought_in_indir_and_then_beside_the_grammar(project):
    with pytest.raises(morphloom.MorphloomError, match="other is not one"):
        output(indir="other")
    (project / "other").mkdir()
    assert output(indir="other") == "bd"
    write_files(project, {"other/t.tsv": "c\ta\n"})
    assert output(indir="other") == "ba"


def test_a_damaged_cache_is_not_believed(project):
    first = morphloom.compile("main.grm").archive.data
    for number, entry in enumerate((project / "cache/rules").iterdir()):
        entry.write_bytes(entry.read_bytes()[:-1] + b"?" if number % 2 else b"")
    assert morphloom.compile("main.grm").archive.data == first


def test_warnings_are_repeated_from_the_cache(project, caplog):
    write_files(project, {"t.tsv": "c\te\n"})
    for source in (PROJECT["main.grm"], PROJECT["main.grm"], PROJECT["main.grm"] + "# edited"):
        caplog.clear()
        morphloom.compile(write_files(project, {"main.grm": source}) / "main.grm")
        assert 'Add "e" to sigma_star' in caplog.text


def test_an_archive_that_is_loaded_builds_itself(project):
    write_files(project, {"main.grm": "export MAIN = LoadFstFromFar['left.far', 'rule'];"})
    assert output() == "bc"


def test_independent_rules_run_side_by_side(project, sent, monkeypatch):
    wait = pool.Pool.wait

    def one_job_each(self):
        """A worker's first result is left unread until the other has a job, however late that one starts."""
        if len(sent) != 1:
            return wait(self)
        return wait_for(lambda: [worker for worker in wait(self) if worker is not sent[0][0]])

    write_files(project, {"g.grm": 'export a = Optimize["a"+]; export b = Optimize["b"+];'})
    with monkeypatch.context() as patch:
        patch.setattr(pool.Pool, "wait", one_job_each)
        parallel = morphloom.compile("g.grm", threads=2).archive.data
    assert len({worker for worker, _ in sent[:2]}) == 2
    monkeypatch.setenv("MORPHLOOM_CACHE", str(project / "another"))
    assert morphloom.compile("g.grm", threads=1).archive.data == parallel


def test_threads_keep_their_own_symbols(project):
    def symbols(number):
        write_files(project, {f"{number}.grm": f'export a = "a" : "[tag{number}]";'})
        return list(morphloom.compile(f"{number}.grm").archive.generated_symbols().items())

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(symbols, range(6))) == [[(0xF0000, f"tag{number}")] for number in range(6)]


def test_a_script_needs_no_main_guard_and_no_writable_cache(project):
    script = """import morphloom, multiprocessing
print(morphloom.compile("main.grm")["MAIN"].apply("ac"), flush=True)
def work(text):
    return morphloom.compile("left.grm")["rule"].apply(text)
with multiprocessing.get_context("fork").Pool(2) as workers:
    print(*workers.map(work, ["a", "ca"]))
"""
    write_files(project, {"script.py": script, "pynini/README": "", "cache": "a file, where the folder should be"})
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("bd\nb cb\n", "")


def test_a_compiled_grammar_pickles(project):
    assert pickle.loads(pickle.dumps(morphloom.compile("main.grm")))["MAIN"].apply("ac") == "bd"


@pytest.mark.parametrize(("limit", "words"), [({"max_megabytes": 120}, "120 MB"), ({"max_seconds": 0.2}, "0.2 s")])
def test_a_rule_that_blows_up_is_named(project, limit, words):
    with pytest.raises(morphloom.MorphloomError, match=f"boom.grm:2:8: the rule boom was stopped at .* {words}"):
        morphloom.compile("boom.grm", **limit)


def test_functions_that_blow_up_are_stopped(project, monkeypatch):
    monkeypatch.setattr("morphloom.compiler.planning.planner.MOST_CALLS", 1000)
    functions = "".join(f"func F{n}[x] {{ return F{n + 1}[x] F{n + 1}[x]; }}" for n in range(40))
    write_files(project, {"g.grm": functions + 'func F40[x] { return x; } export boom = F0["a"];'})
    with pytest.raises(morphloom.MorphloomError, match="boom was stopped after 1,000 function calls"):
        morphloom.compile("g.grm")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def resident_pages(process):
    try:
        return int(Path(f"/proc/{process}/statm").read_text().split()[1])
    except OSError:
        return 0


def child_of(parent):
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # the process has ended
            if f"\nPPid:\t{parent}\n" in status.read_text():
                return status.parent.name


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs /proc")
@pytest.mark.parametrize(("sign", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_an_interrupted_build_leaves_nothing_behind(project, sign, status):
    command = [sys.executable, "-m", "morphloom", "compile", "boom.grm", "--threads=1", "--max-megabytes=100000"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731  # a background job ignores it
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=restore) as build:
        worker = wait_for(lambda: child_of(build.pid))
        wait_for(lambda: resident_pages(worker) > 25_000)  # it is deep inside OpenFst
        build.send_signal(sign)
        assert (build.wait(30), build.stderr.read()) == (status, b"")
    wait_for(lambda: resident_pages(worker) < 25_000)
    assert not Path("boom.far").exists()


def test_thraxs_command_line(project, run):
    flags = "--input_grammar=main.grm", "--output_far=out.far", f"--indir={project}", "--save_symbols=false"
    (project / "elsewhere").mkdir()
    run("compile", *flags, cwd="elsewhere")
    assert run("apply", "elsewhere/out.far", "MAIN", stdin="ac\n").text == "bd\n"


def test_wide_unions(project):
    chance = random.Random(0)
    words = sorted({"".join(chance.choices("abcdefgh", k=chance.randint(2, 9))) for _ in range(9000)})
    grown = "".join(f'r{n + 1} = r{n} | ("{word}" : "{n}" <{n % 7}.0001>);' for n, word in enumerate(words[:600]))
    plain = " | ".join(f'"{word}"' for word in words)
    write_files(project, {"g.grm": f'r0 = "z"+; {grown} export PAIRS = r600; export WORDS = {plain};'})
    archive = morphloom.compile("g.grm").archive
    pairs, listed = (pynini.Fst.read_from_string(bytes(archive.fst(key).data)) for key in ("PAIRS", "WORDS"))
    assert sorted(listed.paths().istrings()) == words
    found = {(i, o, round(float(cost), 4)) for i, o, cost in ((listed | "zz") @ pairs).paths().items()}
    assert found == {(word, str(n), round(n % 7 + 0.0001, 4)) for n, word in enumerate(words[:600])} | {("zz", "zz", 0)}


@pytest.mark.parametrize("seed", range(60))
def test_a_narrowed_alphabet_gives_the_same_rewrite(seed):
    chance = random.Random(seed)

    def strings(letters, *more):
        made = ("".join(chance.choices(letters, k=chance.randint(0, 2))) for _ in range(chance.randint(1, 2)))
        return pynini.union(*(chance.choice([string, string, *more]) for string in made)).optimize()

    letters = pynini.union(*"abcdef", *chance.choice([[], ["xy", "xz", "wy", "wz"], ["xy", "wz", "xd"]]))
    sigma = chance.choice([letters.star, letters.star, letters.plus, letters ** (3, 3)]).optimize()
    change = pynini.cross(strings("ab"), strings("bcg")) + pynini.accep("", weight=chance.randint(0, 1))
    arguments = change, strings("ab", "[BOS]"), strings("ac", "[EOS]"), sigma
    arguments += chance.choice(["ltr", "rtl", "sim"]), chance.choice(["obl", "opt"])
    ours, plain = rewriting.cdrewrite(Context("", "standard", []), *arguments), pynini.cdrewrite(*arguments)
    for _ in range(30):
        text = "".join(chance.choices([*"aabbcdef", "xy", "wz", "xz"], k=chance.randint(0, 3)))
        outputs = [pynini.determinize((text @ rule).project("output").rmepsilon()) for rule in (ours, plain)]
        assert pynini.equivalent(*outputs), text
