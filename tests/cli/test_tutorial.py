"""The commands of docs/tutorial.md print what it shows."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STEPS = re.findall(r"```sh\n(.*?)```.*?```text\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)


def test_each_step_prints_what_the_tutorial_shows(work):
    (work.folder / "examples").symlink_to(ROOT / "examples")
    work.environment["PATH"] = f"{Path(sys.executable).parent}:{work.environment['PATH']}"
    assert len(STEPS) == 5
    for commands, shown in STEPS:
        printed = work.shell(f"exec 2>&1\n{commands}").stdout
        assert [line for line in shown.splitlines() if line not in printed] == [], printed
