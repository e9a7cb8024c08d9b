"""The examples check their own results, and must draw no diagnostic even without the compiler's synchronisation."""

from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).resolve().parents[2] / "examples").rglob("*.asc"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_passes(work, example):
    result = work.ascsim("run", example, "--cce-auto-sync=off", "-Wall", "-Werror", "-O1")
    assert "PASSED" in result.stdout
    assert result.stderr == ""
