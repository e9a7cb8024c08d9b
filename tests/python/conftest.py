"""Imports the package from the build folder that ASCSIM_BUILD names."""

import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(Path(os.environ.get("ASCSIM_BUILD", ROOT / "build")).resolve() / "python"))


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ["ASCSIM_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def torch():
    return pytest.importorskip("torch")
