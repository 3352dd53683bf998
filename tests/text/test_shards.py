import gzip
import json
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import write_files

SHARDS = {"a.txt": "Hausboot\n", "more/b.txt": "Rathaus, Rathaus\n", ".hidden": "x"}


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.txt")}


def test_a_rerun_skips_only_what_is_unchanged(run, toy_far, tmp_path):
    source, target = write_files(tmp_path / "in", SHARDS), tmp_path / "out"
    assert "2 shards written" in run("segment", toy_far, source, "-o", target).errors
    assert contents(target) == {"a.txt": b"Haus@@ boot\n", "more/b.txt": b"Rat@@ haus, Rat@@ haus\n"}
    assert "0 shards written" in run("segment", toy_far, source, "-o", target, "--threads", 1).errors
    write_files(source, {"a.txt": "Bootshaus\n"})
    assert "1 shards written" in run("segment", toy_far, source, "-o", target).errors
    assert "2 shards written" in run("segment", toy_far, source, "-o", target, "--marker", "+").errors
    assert "outside the input" in run("segment", toy_far, source, "-o", source, status=2).errors


def test_globs_and_urls(run, toy_far, tmp_path):
    write_files(tmp_path, SHARDS)
    assert run("vocab", toy_far, f"file://{tmp_path}/**/*.txt").text == "Rathaus\t2\nHausboot\t1\n"
    assert "names no files" in run("segment", toy_far, f"{tmp_path}/*.tsv", status=1).errors


def test_a_folder_of_shards_loses_only_earlier_outputs(run, toy_far, tmp_path):
    source, target = write_files(tmp_path / "in", SHARDS), write_files(tmp_path / "out", {"more/b.txt": "mine"})
    assert "b.txt would be overwritten" in run("segment", toy_far, source, "-o", target, status=1).errors
    assert contents(target) == {"more/b.txt": b"mine"}
    (target / "more/b.txt").unlink()
    run("segment", toy_far, source, "-o", target)
    copy = shutil.copytree(target, tmp_path / "copy", copy_function=shutil.copy)
    assert "0 shards written" in run("segment", toy_far, source, "-o", copy).errors
    write_files(target, {"a.txt": "edited"})
    assert "a.txt would be overwritten" in run("segment", toy_far, source, "-o", target, status=1).errors


def test_files_in_a_zip(run, toy_far, tmp_path):
    write_files(tmp_path / "in/c", SHARDS)
    packed = shutil.make_archive(tmp_path / "c", "zip", tmp_path / "in")
    assert run("segment", toy_far, f"zip://c/*.txt::{packed}").text == "Haus@@ boot\n"
    run("segment", toy_far, f"zip://c::{packed}", "-o", tmp_path / "out")
    assert sorted(contents(tmp_path / "out")) == ["a.txt", "more/b.txt"]
    assert "both an input" in run("segment", toy_far, f"zip://c/a.txt::{packed}", "-o", packed, status=2).errors
    assert "cannot be opened" in run("segment", toy_far, f"zip://*::{toy_far}", status=1).errors


def test_shards_over_http(run, toy_far, tmp_path):
    pytest.importorskip("aiohttp")
    source = write_files(tmp_path / "in", SHARDS)
    (source / "z.gz").write_bytes(gzip.compress(b"Hausboot\n"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=source)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        run("segment", toy_far, f"{url}/z.gz?sig=a/b", "-o", tmp_path / "one.txt")
        assert (tmp_path / "one.txt").read_text() == "Haus@@ boot\n"
        command = "segment", toy_far, f"{url}/*.txt", f"{url}/z.gz?sig=abc", "-o", tmp_path / "out"
        assert "2 shards written" in run(*command).errors
        write_files(source, {"a.txt": "Boothaus\n"})
        assert "1 shards written" in run(*command).errors
        assert contents(tmp_path / "out") == {"a.txt": b"Boot@@ haus\n"}
        run("segment", toy_far, f"{url}/", "-o", tmp_path / "all")
        assert sorted(contents(tmp_path / "all")) == ["a.txt", "more/b.txt"]
        server.shutdown()


def test_reading_and_writing_over_ftp(run, toy_far, tmp_path):
    servers = pytest.importorskip("pyftpdlib.servers")
    from pyftpdlib.authorizers import DummyAuthorizer
    from pyftpdlib.handlers import FTPHandler

    write_files(tmp_path / "in", SHARDS)
    users = DummyAuthorizer()
    users.add_user("me", "word", str(tmp_path), perm="elradfmw")
    server = servers.FTPServer(("127.0.0.1", 0), type("Handler", (FTPHandler,), {"authorizer": users}))
    threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
    url = f"ftp://me:word@127.0.0.1:{server.address[1]}"
    try:
        assert "2 shards written" in run("segment", toy_far, f"{url}/in", "-o", f"{url}/out").errors
        assert "0 shards written" in run("segment", toy_far, f"{url}/in", "-o", f"{url}/out").errors
        assert contents(tmp_path / "out")["more/b.txt"] == b"Rat@@ haus, Rat@@ haus\n"
        run("segment", toy_far, tmp_path / "in/a.txt", "-o", f"{url}/one.gz")
        assert gzip.decompress((tmp_path / "one.gz").read_bytes()) == b"Haus@@ boot\n"
        assert "both an input" in run("vocab", toy_far, f"{url}/one.gz", "-o", f"{url}/one.gz", status=2).errors
    finally:
        server.close_all()


@pytest.fixture
def cluster(tmp_path):
    pytest.importorskip("distributed")
    address_file, processes = tmp_path / "scheduler.json", []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", str(address_file)]
        processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(tmp_path))
        wait_until(lambda: address_file.exists() and address_file.read_text().endswith("}"))
        address = json.loads(address_file.read_text())["address"]
        with pytest.importorskip("distributed").Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_cluster_that_loses_a_worker_gives_the_local_result(run, toy_far, tmp_path, cluster):
    address, workers = cluster
    texts = {f"{index:03}.txt": f"Autobus {index} Busauto Hausboot\n" * 20_000 for index in range(80)}
    source = write_files(tmp_path / "in", texts)
    options = [toy_far, source, "--vocab", write_files(tmp_path, {"words": "Auto\nBus\n"}) / "words"]
    run("segment", *options, "-o", tmp_path / "local")
    command = [sys.executable, "-m", "morphloom", "segment", *options, "-o", tmp_path / "out", "--scheduler", address]
    with subprocess.Popen(command) as driver:
        wait_until(lambda: driver.poll() is not None or len(list(tmp_path.glob("out/*.txt"))) >= 4)
        workers[0].kill()
        assert len(list(tmp_path.glob("out/*.txt"))) < len(texts)
    assert driver.returncode == 0
    assert contents(tmp_path / "out") == contents(tmp_path / "local")
    assert not list(tmp_path.glob("out/**/*.tmp"))
    run("vocab", toy_far, source, "-o", tmp_path / "counts.tsv", "--scheduler", address)
    assert (tmp_path / "counts.tsv").read_text() == run("vocab", toy_far, source).text
