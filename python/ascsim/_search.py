"""What sweeping and tuning share: handing out work, keeping what is finished, and the report."""

import hashlib
import json
import os
import pickle
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any

from tqdm import tqdm

from . import _core
from ._isolation import Limits, Stopped, isolated, stop_children
from .errors import ArgumentError

StrPath = str | os.PathLike[str]
# What came of one piece of work, as plain JSON values.
Outcome = dict[str, Any]


def _attempt(limits: Limits, function: Callable[..., Outcome], arguments: tuple[Any, ...]) -> Outcome:
    try:
        return isolated(limits, function, *arguments)
    except Stopped as stop:
        return {"status": "failed", "kind": stop.kind, "message": str(stop)}


def sources_under(directory: Path) -> list[Path]:
    return [path for path in directory.rglob("*") if path.suffix in (".asc", ".cc", ".cpp", ".h", ".hpp", ".txt")]


class Search:
    """Each finished outcome goes into a journal, which a search of the same files and settings can resume from."""

    def __init__(
        self,
        identity: object,
        files: Iterable[Path],
        *,
        limits: Limits,
        executor: Executor | None,
        jobs: int | None,
        resume: bool,
        progress: bool,
    ) -> None:
        if not (limits.seconds > 0 and limits.memory_mib > 0 and (jobs is None or jobs > 0)):
            raise ArgumentError("the time limit, the memory limit and the number of jobs must be above 0")
        self.limits = limits
        # Workers keep what they have loaded under this name, so that a later search sees edits.
        self.token = uuid.uuid4().hex
        self._executor = executor or ThreadPoolExecutor(jobs or len(os.sched_getaffinity(0)), self.token)
        self._owns_executor = executor is None
        variables = [os.environ.get(f"ASCSIM_{name}") for name in ("SOC", "CHECK", "SUPPRESS", "CXX")]
        digest = hashlib.sha256(pickle.dumps((identity, limits, variables)))
        for path in sorted(files):
            digest.update(os.fsencode(path) + path.read_bytes())
        self._path = _core.journal_folder() / digest.hexdigest()
        self._known: dict[str, Outcome] = {}
        if resume and self._path.exists():
            for line in self._path.read_text().splitlines():
                # The last line may have been cut short.
                with suppress(json.JSONDecodeError):
                    self._known.update(json.loads(line))
        self._journal = self._path.open("a" if resume else "w", buffering=1)
        self._progress = progress
        self._counts_refused = True
        self._bar = tqdm(disable=True)

    def __enter__(self) -> "Search":
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None) -> None:
        self._bar.close()
        self._journal.close()
        if error is None:
            self._path.unlink(missing_ok=True)
        if self._owns_executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
            stop_children(self.token)

    def _counts(self, outcome: Outcome) -> bool:
        return self._counts_refused or outcome.get("status") != "refused"

    def expect(self, stage: str, total: int | None, *, counts_refused: bool = True) -> None:
        self._counts_refused = counts_refused
        self._bar.close()
        # A log gets a line now and then, not a moving bar.
        pause = 0.1 if os.isatty(2) else 10
        self._bar = tqdm(
            desc=stage, total=total, disable=not self._progress, leave=False, unit="", delay=pause, mininterval=pause
        )

    def finished(self, name: str) -> Outcome | None:
        return self._known.get(name)

    def once(self, function: Callable[..., Outcome], *arguments: Any) -> Outcome:
        """For work that is not kept."""
        return self._executor.submit(_attempt, self.limits, function, arguments).result()

    def run(
        self, function: Callable[..., Outcome], work: Mapping[str, tuple[Any, ...]], limits: Limits | None = None
    ) -> list[Outcome]:
        """`work` has each call's arguments under a name that describes it fully."""
        waiting = {
            self._executor.submit(_attempt, limits or self.limits, function, arguments): name
            for name, arguments in work.items()
            if name not in self._known
        }
        self._bar.update(sum(self._counts(self._known[name]) for name in work if name in self._known))
        try:
            for future in as_completed(waiting):
                outcome = self._known[waiting[future]] = future.result()
                self._journal.write("\n" + json.dumps({waiting[future]: outcome}))
                self._bar.update(self._counts(outcome))
        finally:
            for future in waiting:
                future.cancel()
        return [self._known[name] for name in work]


def write_report(
    section: dict[str, Any], outcomes: Sequence[Outcome], report: StrPath | None, html: StrPath | None
) -> None:
    """The diagnostics are those of all the runs, each once."""
    diagnostics: dict[str, dict[str, Any]] = {}
    for outcome in outcomes:
        for found in outcome.get("diagnostics", ()):
            same = diagnostics.setdefault(json.dumps([found["kind"], found["locations"]]), found | {"count": 0})
            same["count"] += found["count"]
    text = json.dumps({"version": 1, "diagnostics": list(diagnostics.values()), "launches": []} | section, indent=1)
    if report is not None:
        _core.replace_file(Path(report), text + "\n")
    if html is not None:
        _core.replace_file(Path(html), _core.to_html(text))
