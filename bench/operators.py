"""Operators through Python, and sweeps."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from device import Device
from measure import best_times, duration, heading, row, slowdown, speedup

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"


def python_calls(device: Device, build: Path) -> None:
    import ascsim

    heading("A Python call / the same launch from C++, on 4096 x 4096")
    x = np.random.default_rng(1).random((4096, 4096), np.float32)
    for name, attributes in (("topk_custom", {"k": 32}), ("softmax_custom", {})):
        op = ascsim.load(EXAMPLES / name)
        results = op.run(x, **attributes).outputs
        outputs = [device.empty(result.shape, result.dtype) for result in results]
        path = np.frombuffer(bytes(EXAMPLES / name) + b"\0", np.uint8)
        launch = device.bind("launchOperator", path, device.upload(x), *x.shape, outputs[0], outputs[-1], 32)
        ours, theirs = best_times(partial(op, x, **attributes), launch)
        outputs[0].expect(results[0])
        slowdown(name, ours, theirs, at_most=1.1)
    small = partial(ascsim.load(EXAMPLES / "topk_custom"), x[:4, :64].copy(), k=8)
    print(f"  {'a small cached call':<44}{duration(best_times(small)[0])}, target: below 200 us")

    def cold(*command: object) -> float:
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | {"ASCSIM_CACHE": cache, "PYTHONPATH": str(build / "python")}
            start = time.perf_counter()
            said = subprocess.run(list(map(str, command)), env=environment, cwd=cache, check=True, capture_output=True)
            return float(said.stdout or time.perf_counter() - start)

    first_call = "import ascsim, numpy, sys, time; t = time.time(); ascsim.load(sys.argv[1])(numpy.ones(64, 'f'), k=8)"
    ours, theirs = np.min(
        [
            (
                cold(sys.executable, "-c", first_call + "; print(time.time() - t)", EXAMPLES / "topk_custom"),
                cold(build / "bin/ascsim", "build", EXAMPLES / "add.asc", "-o", "add"),
            )
            for _ in range(3)
        ],
        axis=0,
    )
    slowdown("first call of TopK, cold / building Add", ours, theirs, at_most=3)


def sweeps() -> None:
    import ascsim

    heading("Sweeping softmax, workers' start included")
    project = EXAMPLES / "softmax_custom"

    def sweep(jobs: int, cases: int, elements: int) -> float:
        start = time.perf_counter()
        result = ascsim.sweep(project, project / "reference.py", cases=cases, max_elements=elements, jobs=jobs)
        if result.passed != cases:
            raise RuntimeError(str(result))
        return time.perf_counter() - start

    sweep(2, 50, 4096)
    for cases, power in ((8000, 12), (2000, 21)):
        one, two = sweep(1, cases, 1 << power), sweep(2, cases, 1 << power)
        if power == 12:
            row("small cases a second on one worker / 100", f"{cases / one:.0f}", cases / one / 100, 1, at_most=False)
        speedup(f"up to 2^{power} elements, one worker / two", two, one, at_least=1.7)
