"""Estimates of the time on the device, and comparing them."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _core
from ._findings import raise_findings
from .results import Run


class Profile:
    """One call with its estimate. `str` gives the summary that `ascsim profile` prints."""

    def __init__(self, run: Run, report: _core.Report) -> None:
        if "profile" not in (run.launches or ({},))[-1]:
            raise_findings(run)
        self.run = run
        self._report = report

    @property
    def estimated_us(self) -> float:
        return float(self.run.launches[-1]["estimated_us"])

    @property
    def details(self) -> dict[str, Any]:
        """The launch's `profile` in the JSON report: its bound, pipes, cores, lines, memories and advice."""
        return dict(self.run.launches[-1]["profile"])

    def __str__(self) -> str:
        return self._report.estimates()

    def save_report(self, path: str | os.PathLike[str]) -> None:
        _core.replace_file(Path(path), self._report.json())

    def save_html(self, path: str | os.PathLike[str]) -> None:
        _core.replace_file(Path(path), self._report.html())

    def save_trace(self, path: str | os.PathLike[str]) -> None:
        _core.replace_file(Path(path), self._report.trace())


@dataclass(frozen=True)
class Change:
    """A kernel's estimate in two reports, or None where a report lacks it. The total has an empty name."""

    kernel: str
    before_us: float | None
    after_us: float | None
    slower: bool


def compare(before: str | os.PathLike[str], after: str | os.PathLike[str], tolerance: float = 2) -> list[Change]:
    """Compares two report files. A kernel is `slower` if its estimate grew by more than `tolerance` percent."""
    return [Change(*row) for row in _core.compare(Path(before), Path(after), tolerance)]
