"""`ascsim sweep` and `ascsim tune` as commands."""

import signal
import subprocess
import time
from pathlib import Path

SOFTMAX = Path(__file__).resolve().parents[2] / "examples/softmax_custom"
CANDIDATE = Path(__file__).resolve().parents[1] / "python/programs/candidate.asc"

COUNTING_REFERENCE = """
    import os, time
    import numpy as np

    def reference(x):
        with open("calls", "a") as calls:
            calls.write("x")
        while os.path.getsize("calls") > 10 and not os.path.exists("go"):
            time.sleep(0.05)
        return np.exp(x) / np.exp(x).sum(axis=-1, keepdims=True)
"""


def test_an_interrupted_sweep_keeps_its_work_and_resumes(work):
    work.write("reference.py", COUNTING_REFERENCE)
    words = [
        "sweep",
        SOFTMAX,
        "--reference=reference.py",
        "--cases=30",
        "--jobs=1",
        "--type=float32",
        "--report=report.json",
    ]
    calls = work.folder / "calls"
    # A shell's background jobs ignore the signal.
    command = ["env", "--default-signal=INT", work.prefix / "bin/ascsim", *words]
    with subprocess.Popen(command, cwd=work.folder, env=work.environment) as process:
        while process.poll() is None and not (calls.exists() and calls.stat().st_size > 10):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert (work.report()["sweep"]["passed"], work.report()["sweep"]["complete"]) == (10, False)
    work.write("go", "")
    assert "30 passed, 0 failed" in work.ascsim(*words, "--resume").stdout
    assert calls.stat().st_size == 31


def test_a_printed_command_shows_the_failure_again(work):
    work.write("my reference.py", "def reference(x):\n    return x * 0 + 1\n")
    words = ["--cases=10", "--type=float16", "--limit", "n=1:50", "--shape", "x=2,n"]
    lines = work.ascsim("sweep", SOFTMAX, "--reference", "my reference.py", *words, status=66).stdout.splitlines()
    assert '["float16", [2, 2]]' in lines[2]
    assert lines[1] in work.shell(lines[2], status=66).stdout


def test_ranges_are_tuned(work):
    params = ["--param", "B=8:24:8", "--param=T=1024:65536:x8"]
    result = work.ascsim("tune", CANDIDATE, *params, "--", "copy", "{B}", "{T}", "2", ASCSIM_REPORT="report.json")
    assert work.report()["tuning"]["space"] == {"B": ["8", "16", "24"], "T": ["1024", "8192", "65536"]}
    assert result.stdout.count("rejected  buffer-overflow") == 3
    assert "9 of 9 candidates tried; best: B=24" in result.stdout


def test_without_the_package_it_says_how_to_install_it(work):
    result = work.ascsim("tune", CANDIDATE, ASCSIM_PYTHON=str(work.folder / "none"), PATH=str(work.folder), status=2)
    assert "pip install" in result.stderr
