"""From the library's report to results, exceptions and warnings."""

import json
import warnings
from dataclasses import fields
from typing import Any

from . import _core
from .errors import KernelError, KernelWarning
from .results import Diagnostic, Location, Run, Tiling


def _diagnostic(entry: dict[str, Any], text: str) -> Diagnostic:
    locations = tuple(Location(place["file"], place["line"], place["label"]) for place in entry["locations"])
    values: dict[str, Any] = entry | {"locations": locations, "notes": tuple(entry["notes"]), "text": text.rstrip("\n")}
    return Diagnostic(**{known.name: values[known.name] for known in fields(Diagnostic)})


def describe_run(report: _core.Report, outputs: tuple[Any, ...] = (), tiling: Tiling | None = None) -> Run:
    entries = json.loads(report.json())
    diagnostics = tuple(map(_diagnostic, entries["diagnostics"], report.texts()))
    return Run(outputs, tiling, diagnostics, tuple(entries["launches"]))


def raise_findings(run: Run) -> None:
    """Warnings point at the line that called this function's caller."""
    __tracebackhide__ = True
    if any(found.severity == "error" for found in run.diagnostics):
        raise KernelError(run)
    for found in run.diagnostics:
        warnings.warn(KernelWarning(found), stacklevel=3)
