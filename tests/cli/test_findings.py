"""Suppressing a finding, its colours, and stopping at it in a debugger."""

import os
import pty
import subprocess

import pytest


def copy_line(built):
    lines = (built.programs / "scenarios.asc").read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if "DataCopy(" in line)


@pytest.mark.parametrize(
    ("rules", "suppressed"),
    [
        ("truncated-copy scenarios.asc:{line}", True),
        ("\ufeff# known\r\n\r\n  Truncated-Copy\tprograms/scenarios.asc  # padded by the host\r\n", True),
        ("* *.asc:*", True),
        ("race scenarios.asc", False),
        ("truncated-copy scenarios.asc:1", False),
        ("truncated-copy narios.asc", False),
    ],
)
def test_a_rule_suppresses_only_what_it_names(built, rules, suppressed):
    built.write("known.txt", rules.format(line=copy_line(built)).encode())
    result = built.execute("./scenarios", "warning", ASCSIM_SUPPRESS="known.txt")
    assert ("truncated-copy" not in result.stderr) == suppressed
    assert (len(built.report()["diagnostics"]), built.report()["suppressed"]) == ((0, 1) if suppressed else (1, 0))


def test_a_fault_that_stops_the_launch_cannot_be_suppressed(built):
    built.write("known.txt", "* *")
    assert "out-of-bounds" in built.execute("./scenarios", "error", status=66, ASCSIM_SUPPRESS="known.txt").stderr


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (b"\nraces a.asc", "known.txt:2: 'races' is not a kind"),
        (b"race", "should be a kind and a file"),
        (b"race a.asc:ten", "'ten' is not a line number"),
        ("race a.asc".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_rule_is_explained(built, rules, message):
    built.write("known.txt", rules)
    assert message in built.execute("./scenarios", "clean", status=2, ASCSIM_SUPPRESS="known.txt").stderr


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_terminals(built, variables, coloured):
    reader, terminal = pty.openpty()
    subprocess.run([built.folder / "scenarios", "warning"], stderr=terminal, env=variables, check=True)
    assert (b"\x1b[" in os.read(reader, 4096)) == coloured
    assert "\x1b" not in built.execute("./scenarios", "warning").stderr


def test_a_debugger_stops_at_the_faulting_call(built):
    debugger = ["gdb", "-nx", "-batch", "-ex", "run", "-ex", "backtrace", "--args"]
    result = built.execute(*debugger, "./scenarios", "warning", ASCSIM_BREAK="on")
    assert "SIGTRAP" in result.stdout
    assert f"scenarios.asc:{copy_line(built)}" in result.stdout
    built.execute("./scenarios", "warning", ASCSIM_BREAK="on")
