"""Imports the package from the build folder that ASCSIM_BUILD names."""

import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(Path(os.environ.get("ASCSIM_BUILD", ROOT / "build")).resolve() / "python"))


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ["ASCSIM_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def example(tmp_path):
    """Copies an example operator, with replacements in its sources."""

    def copy(name, *edits):
        project = shutil.copytree(ROOT / "examples" / name, tmp_path / name)
        for old, new in edits:
            (source,) = [path for path in project.glob("op_*/*.cpp") if old in path.read_text()]
            source.write_text(source.read_text().replace(old, new, 1))
        return project

    return copy


@pytest.fixture
def torch():
    return pytest.importorskip("torch")
