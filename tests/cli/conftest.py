"""Runs the ascsim command of the build folder that ASCSIM_BUILD names."""

import json
import os
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ASCSIM_BUILD", ROOT / "build")).resolve()
COMPILERS = {"default": "", "g++": "g++"}


class Workspace:
    """A folder to build and run in, with a build cache of its own."""

    prefix = BUILD
    programs = ROOT / "tests/cli/programs"

    def __init__(self, folder):
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("ASCSIM_")}
        self.environment["ASCSIM_CACHE"] = str(folder / "cache")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return path

    def execute(self, *command, status=0, **variables):
        """Fails unless the command exits with `status`."""
        result = subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
            check=False,
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def ascsim(self, *arguments, **options):
        return self.execute(BUILD / "bin/ascsim", *arguments, **options)

    def shell(self, script, **options):
        """Runs a script after the exports of `ascsim env`."""
        return self.execute("bash", "-ec", f'eval "$("$0" env)"; {script}', BUILD / "bin/ascsim", **options)

    def report(self):
        return json.loads((self.folder / "report.json").read_text())

    def findings(self):
        """The report's diagnostics, each as its kind and the text of the line that it points at."""
        found = []
        for diagnostic in self.report()["diagnostics"]:
            location = diagnostic["locations"][0]
            lines = (self.folder / location["file"]).read_text(errors="replace").splitlines()
            found.append((diagnostic["kind"], lines[location["line"] - 1].strip()))
        return found


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture(scope="module", params=COMPILERS)
def each_compiler(request, tmp_path_factory):
    """A workspace for each host compiler, which the tests of a module share."""
    compiler = COMPILERS[request.param]
    if compiler and not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    workspace = Workspace(tmp_path_factory.mktemp("shared"))
    workspace.environment["ASCSIM_CXX"] = compiler
    return workspace


@pytest.fixture(scope="module")
def built(each_compiler):
    """A workspace that holds ./scenarios, whose runs write report.json."""
    each_compiler.ascsim("build", each_compiler.programs / "scenarios.asc", "-o", "scenarios")
    each_compiler.environment["ASCSIM_REPORT"] = "report.json"
    return each_compiler
