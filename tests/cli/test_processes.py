"""Several processes, kills, and a cache that is stale or cannot be written."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from conftest import TOY_FILES, TOY_PACK, write_files

import morphloom
from morphloom.loading import cache

WORD = "Ratstür"


@pytest.fixture
def unbuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("MORPHLOOM_CACHE", str(tmp_path / "cache"))
    return write_files(tmp_path / "toy", TOY_FILES)


def command_after(setup):
    return [sys.executable, "-c", f"import os, sys\n{setup}\nfrom morphloom.cli import main\nsys.exit(main())"]


def test_eight_processes_build_a_pack_once(unbuilt):
    announce = "import morphloom.packs.builder as b; f = b.build_pack; b.build_pack = lambda *p: print('!') or f(*p)"
    write_files(unbuilt.parent, {"in": WORD})
    command = [*command_after(announce), "segment", unbuilt, unbuilt.parent / "in"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") for _ in range(8)]
    outputs = [process.communicate()[0] for process in processes]
    assert [output.replace("!\n", "") for output in outputs] == ["Rats@@ tür"] * 8
    assert "".join(outputs).count("!") == 1


@pytest.mark.parametrize("moment", ["builder.laid_out", "os.replace"])
def test_a_kill_during_a_build(run, unbuilt, moment):
    setup = f"from morphloom.packs import builder\n{moment} = lambda *_: os.kill(os.getpid(), 9)"
    assert subprocess.run([*command_after(setup), "segment", unbuilt], input=b"").returncode == -signal.SIGKILL
    assert run("segment", unbuilt, stdin=WORD).text == "Rats@@ tür"
    assert not list((unbuilt.parent / "cache").glob(".*.tmp"))


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_kill_during_a_write_keeps_the_old_file(toy_far, tmp_path, stop):
    (tmp_path / "out").write_text("old")
    command = [*command_after("import signal; signal.signal(2, signal.default_int_handler)"), "segment", toy_far]
    with subprocess.Popen([*command, "-o", tmp_path / "out"], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(f"{WORD}\n".encode() * 300_000)  # more than a pipe holds, so the work has begun
        process.stdin.flush()
        process.send_signal(stop)
        assert process.wait() != 0 and b"Traceback" not in process.stderr.read()
    assert (tmp_path / "out").read_text() == "old"
    assert stop == signal.SIGKILL or os.listdir(tmp_path) == ["out"]


def test_a_home_that_cannot_be_written(run, unbuilt):
    home = unbuilt / "words.tsv"  # nothing can be made beneath a file, even by root
    environment = {name: value for name, value in os.environ.items() if "CACHE" not in name} | {"HOME": str(home)}
    assert run("segment", unbuilt, stdin=WORD, env=environment).text == "Rats@@ tür"


def test_threads_build_a_pack_once_without_a_cache(unbuilt, monkeypatch):
    monkeypatch.setenv("MORPHLOOM_CACHE", str(unbuilt / "words.tsv" / "cache"))
    builds, build = [], cache.compile_pack
    monkeypatch.setattr(cache, "compile_pack", lambda folder: builds.append(folder) or build(folder))
    with ThreadPoolExecutor(4) as pool:
        assert [toy.segment(WORD) for toy in pool.map(morphloom.load, [unbuilt] * 4)] == [["Rats", "tür"]] * 4
    assert len(builds) == 1
    write_files(unbuilt, {"words.tsv": "Auto\nBus\n"})
    assert morphloom.load(unbuilt).segment("Autobus") == ["Auto", "bus"]


def test_a_stale_or_damaged_cache_is_rebuilt(unbuilt, monkeypatch):
    def archives():
        assert morphloom.load(unbuilt).segment(WORD) == ["Rats", "tür"]
        return list((unbuilt.parent / "cache").glob("toy-*.far"))

    (first,) = archives()
    first.write_bytes(b"damaged")
    assert archives() == [first] and first.read_bytes() != b"damaged"
    monkeypatch.setattr(cache, "__version__", "999")
    (upgraded,) = archives()
    assert upgraded != first


def test_an_edit_that_keeps_size_and_time_is_noticed(unbuilt):
    assert morphloom.load(unbuilt).analyze(WORD)
    before = (unbuilt / "pack.toml").stat()
    write_files(unbuilt, {"pack.toml": TOY_PACK.replace("Toy", "Yot")})
    os.utime(unbuilt / "pack.toml", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert morphloom.load(unbuilt).name == "Yot"


@pytest.mark.filterwarnings("ignore:.*use of fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes(toy, method):
    assert toy.segment_text(WORD) == "Rats@@ tür"  # the parent has warmed its caches
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert list(pool.map(toy.segment_text, [WORD, "Hausboot"] * 2)) == ["Rats@@ tür", "Haus@@ boot"] * 2


def test_threads_share_an_object_from_its_first_use(toy_far):
    def everything(language, rule):
        text = "Ratstür, Hausboot: Boote! " * 300
        words = text.split()
        return [
            language.segment_text(text),
            language.lemmatize_batch(words),
            language.normalize(WORD),
            language.analyze(WORD, 3),
            language.tokenize(text),
            language.backoff(["Haus"]).rewriter.rewrite(text),
            rule.apply_batch(["haus", "boot"]),
        ]

    def loaded():
        return morphloom.load(toy_far, vocab=["Rat", "Tür"], protect=["Boote"]), morphloom.load_rule(toy_far, "SPLIT")

    expected, interval = everything(*loaded()), sys.getswitchinterval()
    assert "Rats@@ tür" in expected[0]
    shared, start = loaded(), threading.Barrier(32)
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(32) as pool:
            assert list(pool.map(lambda _: (start.wait(), everything(*shared))[1], range(32))) == [expected] * 32
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("command", ["prepare --train -", "compile"])
def test_a_run_after_a_killed_one_succeeds(run, unbuilt, command):
    name, *options = command.split()
    arguments = [name, unbuilt, *options, "-o", unbuilt.parent / "out"]
    morphloom.load(unbuilt)
    killed = command_after("os.replace = lambda *_, **__: os.kill(os.getpid(), 9)")
    assert subprocess.run([*killed, *arguments], input=WORD.encode()).returncode == -signal.SIGKILL
    run(*arguments, stdin=WORD)
    assert run("segment", unbuilt.parent / "out" if name == "compile" else unbuilt, stdin=WORD).text == "Rats@@ tür"
