"""The compiler's time limit holds on every platform. A regular expression, like OpenFst, keeps the GIL."""

import subprocess
import sys

from morphloom.compiler.running.limits import ran_out_of_time

WORKER = """
import re, time
from morphloom.compiler.running.limits import confine, limit_time
confine(4096)
started = time.process_time()
limit_time(0.5); limit_time(None)
while time.process_time() < started + 1: pass
print("idle", flush=True)
limit_time(0.2)
re.match("(a*)*b", "a" * 99)
"""


def test_only_a_job_is_stopped_at_the_time_limit():
    done = subprocess.run([sys.executable, "-c", WORKER], input="", capture_output=True, text=True, timeout=120)
    assert done.stdout == "idle\n" and ran_out_of_time(done.returncode, done.stderr)
