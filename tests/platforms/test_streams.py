"""Pipes, consoles and devices behave alike on every platform."""

import ast
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "morphloom"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_line_ends_and_control_characters_pass_through(run):
    text = "\ufeffSchulbücher\r\nSchulbücher\n\x1a Schulbücher\rSchulbücher"
    assert run("segment", "de", stdin=text).text == text.replace("Schul", "Schul@@ ")


def test_reports_and_messages_are_utf8_whatever_the_code_page(run):
    report = run("explain", "hi", "लड़कियों", env=os.environ | {"PYTHONIOENCODING": "cp1252"}).text
    assert "लड़की" in report and "\r" not in report
    assert "किताब.txt" in run("segment", "hi", "किताब.txt", status=1).errors


def test_each_line_of_a_pipe_is_answered_before_the_next_is_sent():
    with ThreadPoolExecutor(1) as reader, subprocess.Popen([*COMMAND, "segment", "de"], **PIPES) as process:
        for times in (1, 1, 400, 1):
            answer = reader.submit(process.stdout.readline)
            process.stdin.write(b"Arbeitszimmer " * times + b"\n")
            process.stdin.flush()
            try:
                assert answer.result(60) == b"Arbeits@@ zimmer " * times + b"\n"
            except TimeoutError:
                process.kill()
                raise
    assert process.returncode == 0


def test_a_reader_that_stops_early_is_no_error(here):
    (here / "long.txt").write_bytes(b"Arbeitszimmer\n" * 300_000)
    with subprocess.Popen([*COMMAND, "segment", "de", "long.txt"], **PIPES) as process:
        assert process.stdout.readline() == b"Arbeits@@ zimmer\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_devices(run, here):
    assert run("segment", "de", "-o", "/dev/stdout", stdin="Schulbücher\n").text == "Schul@@ bücher\n"
    assert run("segment", "de", "-o", os.devnull, stdin="Schulbücher\n").text == ""
    assert run("segment", "de", os.devnull).text == ""
    assert not os.listdir()


def test_redirected_files(here):
    (here / "in.txt").write_bytes(b"Arbeitszimmer\r\n" * 50_000)
    with open("in.txt", "rb") as source, open("out.txt", "wb") as target:
        subprocess.run([*COMMAND, "segment", "de"], stdin=source, stdout=target, check=True)
    assert (here / "out.txt").read_bytes() == b"Arbeits@@ zimmer\r\n" * 50_000
    with open("in.txt", "ab") as target:
        done = subprocess.run([*COMMAND, "segment", "de", "in.txt"], **PIPES | {"stdout": target})
    assert done.returncode == 2 and b"both an input" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [(["segment", "de", "in.txt"], "Schul@@ bücher Ελλάς"), (["segment", "de", "Ελλάς.txt"], "Ελλάς.txt")],
    ids=["output", "message"],
)
def test_a_console_shows_any_script(here, arguments, shown):
    (here / "in.txt").write_bytes("Schulbücher Ελλάς\n".encode())
    command = [sys.executable, Path(__file__).with_name("screen.py"), *COMMAND, *arguments]
    own_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    done = subprocess.run(command, input="", capture_output=True, text=True, creationflags=own_console, timeout=120)
    assert not done.stderr and shown in ast.literal_eval(done.stdout)
