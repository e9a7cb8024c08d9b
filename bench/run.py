"""Measures ascsim's speed targets: run.py BUILD_FOLDER [SUITE...]."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import checks
import cube
import native
import oclgrind
import peers
from device import Device
from measure import heading

import operators


def families(build: Path) -> None:
    heading("Instruction families, furthest from memcpy first")
    subprocess.run([build / "bin" / "bench_families"], check=True)


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    device = Device(build)
    sys.path.insert(0, str(build / "python"))
    suites: dict[str, Callable[[], None]] = {
        "loops": lambda: native.against_loops(device),
        "core": lambda: peers.core_apis(device),
        "library": lambda: peers.library_apis(device),
        "matmul": lambda: cube.products(device),
        "attention": lambda: cube.attention(device),
        "fixed": lambda: native.fixed_costs(device),
        "build": lambda: native.build_time(build),
        "checks": lambda: checks.checker_time(device),
        "memory": lambda: checks.checker_memory(device),
        "profile": lambda: checks.profiler_time(device),
        "oclgrind": lambda: oclgrind.against_oclgrind(device),
        "python": lambda: operators.python_calls(device, build),
        "sweep": operators.sweeps,
        "families": lambda: families(build),
    }
    for name in sys.argv[2:] or suites:
        if name not in suites:
            sys.exit(f"there is no suite '{name}'; choose from {', '.join(suites)}")
        suites[name]()


if __name__ == "__main__":
    main()
