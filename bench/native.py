"""Kernels against plain C++, and the fixed costs of threads, launches and builds."""

import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from device import Device
from measure import best_times, duration, heading, slowdown, speedup

ROOT = Path(__file__).resolve().parent.parent
TILE_BYTES = 8192


def against_loops(device: Device) -> None:
    heading("Tiled Add on two threads / a vectorised one-thread C++ loop")
    for kind, dtype in (("Float", np.float32), ("Half", np.float16)):
        for power in (20, 25):
            x, y = np.random.default_rng(1).random((2, 1 << power)).astype(dtype)
            inputs, out = (device.upload(x), device.upload(y)), device.empty(x.shape, dtype)
            kernel = device.bind(f"add{kind}", *inputs, out, x.size, TILE_BYTES)
            # The loop gets the same aligned memory.
            loop = device.bind(f"vectorAdd{kind}", *inputs, device.empty(x.shape, dtype), x.size)
            with device.configured(threads=2):
                ours, theirs = best_times(kernel, loop)
            out.expect(x + y)
            slowdown(f"{kind.lower()}, 2^{power} elements", ours, theirs, at_most=1.25)


def fixed_costs(device: Device) -> None:
    heading("Threads and launches")
    x = np.random.default_rng(1).random(3 << 20, np.float32)
    out = device.empty(x.shape)
    kernel = device.bind("computeBound", device.upload(x), out, x.size)
    two, one = best_times(device.under(kernel, threads=2), device.under(kernel, threads=1))
    out.expect(x, 1e-4)
    speedup("compute-bound, one thread / two", two, one, at_least=1.8)
    print(f"  {'an empty 48-block launch':<44}{duration(best_times(device.bind('emptyLaunch'))[0])}, aim: below 100 us")


def build_time(build: Path) -> None:
    heading("Building the Add example / an empty program with the same standard headers")
    example = ROOT / "examples" / "add.asc"
    headers = re.findall(r"#include <\w+>", example.read_text() + example.with_name("example.h").read_text())
    command = build / "bin" / "ascsim"
    compiler = subprocess.check_output([command, "--version"], text=True).partition("kernel compiler:")[2].strip()
    with tempfile.TemporaryDirectory() as scratch:
        empty = Path(scratch, "empty.cpp")
        empty.write_text("\n".join([*headers, "int main() {}\n"]))
        output = ["-o", f"{scratch}/program"]
        ours, theirs = best_times(
            # `cc` is `build` without the cache.
            lambda: subprocess.run([command, "cc", example, *output], check=True),
            lambda: subprocess.run([compiler, "-std=c++17", "-O2", empty, *output], check=True),
        )
    slowdown("compile and link", ours, theirs, at_most=5)
