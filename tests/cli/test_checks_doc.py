"""Each kernel in docs/checks.md draws the report printed there, and its cure draws none."""

import re
from pathlib import Path

DOC = (Path(__file__).resolve().parents[2] / "docs/checks.md").read_text()
SECTIONS = re.findall(r"^### `([a-z-]+)`\n.*?```diff\n(.*?)```\s*```text\n(.*?)```", DOC, re.MULTILINE | re.DOTALL)
KINDS = (Path(__file__).resolve().parents[2] / "src/machine/diagnostic.cpp").read_text()


def version(diff, left_out):
    return "".join(line[1:] for line in diff.splitlines(keepends=True) if not line.startswith(left_out))


def test_every_kind_has_its_report_and_its_cure(work):
    cases = ""
    for kind, diff, _ in SECTIONS:
        for name, left_out in ((kind, "+"), (f"{kind}-cured", "-")):
            work.write(f"{name}/kernel.asc", version(diff, left_out).encode())
            cases += f'if (name == "{name}") {{\n#include "{name}/kernel.asc"\n}}\n'
    work.write("cases.h", cases)
    work.ascsim("build", work.programs / "snippets.asc", "-I.", "-O0", "-w", "-o", "snippets")

    assert {kind for kind, _, _ in SECTIONS} == set(re.findall(r'"([a-z-]+)"', KINDS.split("};")[0]))
    for kind, diff, report in SECTIONS:
        blocks = 2 if "GetBlockIdx" in diff else 1
        found = work.execute("./snippets", kind, blocks, status=66 if "ascsim: error" in report else 0).stderr
        lines = re.sub(r"\S*/(\w+\.asc)", r"\1", found).splitlines()
        assert report.startswith(lines[0])
        assert f"[{kind}]" in lines[0]
        assert [line for line in lines if line in report.splitlines()] == report.splitlines()
        assert work.execute("./snippets", f"{kind}-cured", blocks).stderr == ""
