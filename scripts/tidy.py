"""Runs clang-tidy on every C++ and Ascend C source, skipping those that passed before with the same text."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONFIG = ROOT / ".clang-tidy"
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "ascsim" / "tidy"
# The SIMD targets share their source, so checking one of them is enough.
EXTRA_FLAGS = ["-DHWY_COMPILE_ONLY_STATIC"]
# What the compilers spell alike. The rest, such as precompiled headers, is GCC's own.
SHARED_FLAGS = ("-D", "-I", "-isystem", "-std=", "-march=")
LAUNCH = re.compile(r"([\w:]+(?:<[^<>]*>)?)\s*<<<(.*?)>>>")
KERNEL_FLAGS = ["-xc++", "-std=gnu++17", f"-I{ROOT}/include", "-include", "ascsim/kernel_launch.h"]


@dataclass
class Unit:
    source: Path
    flags: list[str]


def shared_flags(words: list[str]) -> list[str]:
    kept = [word for before, word in pairwise(words) if word.startswith(SHARED_FLAGS) or before == "-isystem"]
    return [*kept, standard_library(words[0])]


@cache
def standard_library(compiler: str) -> str:
    libgcc = subprocess.check_output([compiler, "-print-libgcc-file-name"], text=True)
    return f"--gcc-install-dir={Path(libgcc).parent}"


def cpp_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source.is_relative_to(ROOT) and not source.is_relative_to(build):
            units.append(Unit(source, shared_flags(shlex.split(entry["command"])) + EXTRA_FLAGS))
    return units


def kernel_units(build: Path, scratch: Path) -> list[Unit]:
    """clang-tidy cannot read a launch, so it sees copies in which each is a plain call after a use of its settings."""
    units = []
    patterns = ("examples/**/*.asc", "examples/**/*.h", "bench/kernels/*.asc", "bench/kernels/*.h")
    for source in sorted(source for pattern in patterns for source in ROOT.glob(pattern)):
        copy = scratch / source.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(LAUNCH.sub(r"[](auto...) {}(\2), \1", source.read_text()))
        if source.suffix == ".asc":
            units.append(Unit(copy, [*KERNEL_FLAGS, f"-I{build}/aliases"]))
    return units


def other_units(build: Path) -> list[Unit]:
    """Those that only the driver or the sanitised build compiles, and that need nothing generated."""
    headers = [f"-I{ROOT}/include", f"-I{build}/aliases"]
    host = [*ROOT.glob("examples/*/op_host/*.cpp"), *ROOT.glob("tests/**/op_host/*.cpp")]
    return [Unit(source, ["-std=gnu++17", "-DASCSIM_OPERATOR_HOST", *headers]) for source in host] + [
        Unit(ROOT / "tests/fuzz/readers.cpp", ["-std=gnu++23", standard_library("g++"), f"-I{ROOT}/src", *headers])
    ]


def passes(unit: Unit) -> bool:
    # Comments stay in, since they may switch a check off.
    text = subprocess.run(
        ["clang-22", *unit.flags, "-E", "-C", "-P", unit.source], capture_output=True, check=False
    ).stdout
    stamp = PASSED / hashlib.sha256(CONFIG.read_bytes() + text.replace(bytes(ROOT), b"")).hexdigest()
    if stamp.exists():
        return True
    # From version 22 on it skips the system headers, which makes it three times as fast.
    command = ["clang-tidy-22", "--quiet", f"--config-file={CONFIG}", str(unit.source), "--", *unit.flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    PASSED.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, cpp_units(build) + other_units(build) + kernel_units(build, Path(scratch))))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
