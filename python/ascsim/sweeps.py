"""Searching an operator's shapes for bugs."""

import os
import random
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from . import _core, _options, _trials
from ._cases import Case, Point, Space
from ._isolation import Limits
from ._search import Outcome, Search, StrPath, sources_under, write_report
from .errors import ArgumentError, AscsimError

_PROBES = 24
_MOST_TILES = 8
# A refused case is replaced, up to this many draws for each case that was asked for.
_DRAWS_PER_CASE = 10
_MOST_SHRUNK = 8
_SHRINK_RUNS = 400
# Each of these runs lasts as long as the time limit.
_SHRINK_TIMEOUTS = 12


@dataclass(frozen=True)
class Failure:
    """The cases that fail in one way. `case` and `message` are those of the smallest that was found."""

    kind: str
    message: str
    count: int
    case: str
    command: str


@dataclass(frozen=True)
class Sweep:
    """`keys` counts the cases that reached each tiling key, and `refusals` has the first few reasons."""

    passed: int
    failed: int
    refused: int
    keys: dict[int, int]
    failures: tuple[Failure, ...]
    refusals: tuple[str, ...]
    warnings: tuple[str, ...]
    complete: bool = field(default=True, repr=False)

    def __str__(self) -> str:
        lines = [f"warning: {text}" for text in self.warnings]
        for failure in self.failures:
            lines += [f"{failure.kind} in {failure.count} of the cases; the smallest:", f"  {failure.message}"]
            lines.append(f"  {failure.command}")
        if self.refused > (_DRAWS_PER_CASE - 1) * (self.passed + self.failed):
            lines += ["Most cases were refused. SHAPES and LIMITS in the reference file can aim them better:"]
            lines += [f"  {reason}" for reason in self.refusals]
        keys = ", ".join(f"{key} ({count})" for key, count in self.keys.items()) or "none"
        lines.append(f"{self.passed} passed, {self.failed} failed, {self.refused} refused; tiling keys reached: {keys}")
        return "\n".join(lines)


def _fault(outcome: Outcome) -> tuple[str, str] | None:
    return (outcome["kind"], outcome.get("place", "")) if outcome["status"] == "failed" else None


class _Sweeper:
    def __init__(self, search: Search, subject: _trials.Subject, command: list[str]) -> None:
        self.search, self.subject, self.command = search, subject, command
        self.cases: list[Case] = []
        self.smallest: dict[tuple[str, str], Case] = {}

    def run(self, cases: Sequence[Case]) -> list[Outcome]:
        return self.search.run(_trials.run_case, {str(case): (self.subject, case) for case in cases})

    def learn_tiles(self, space: Space) -> None:
        """A number that the tiling gives for several shapes may be the length of a tile."""
        generator = random.Random(0)
        cases = [space.case(space.draw(generator, seed)) for seed in range(_PROBES)]
        outcomes = self.search.run(_trials.tiling_numbers, {f"tiling {case}": (self.subject, case) for case in cases})
        seen = Counter(number for outcome in outcomes for number in sorted(set(outcome.get("numbers", ()))))
        space.tiles = [n for n, count in seen.most_common() if count > 1 and 64 < n < 1 << 18][:_MOST_TILES]

    def shrink(self, space: Space, point: Point, fault: tuple[str, str]) -> None:
        runs = timeouts = 0

        def fails(changes: Point) -> bool:
            nonlocal point, runs, timeouts
            smaller = space.changed(point, changes)
            if smaller is None or runs >= _SHRINK_RUNS or timeouts >= _SHRINK_TIMEOUTS:
                return False
            outcome = self.run([space.case(smaller)])[0]
            runs, timeouts = runs + 1, timeouts + (outcome.get("kind") == "timeout")
            if _fault(outcome) == fault:
                point, self.smallest[fault] = smaller, space.case(smaller)
            return point is smaller

        before = None
        while before != point:
            before = point
            for changes in list(space.simplifications(point)):
                fails(changes)
            for name in reversed(space.sizes(point)):
                passing = None
                for value in space.smaller_values(name, point):
                    if fails({name: value}):
                        break
                    passing = value
                # A threshold lies between the two. The steps keep an alignment that the operator may ask for.
                step = 1 << (point[name] - passing).bit_length() if passing is not None else 0
                while step := step // 2:
                    if point[name] - step > (passing or 0):
                        fails({name: point[name] - step})

    def result(self, complete: bool) -> tuple[Sweep, list[Outcome]]:
        finished = [(case, outcome) for case in self.cases if (outcome := self.search.finished(str(case)))]
        outcomes = [outcome for _, outcome in finished]
        counts = Counter(map(_fault, outcomes))
        failures: dict[tuple[str, str], Failure] = {}
        for case, outcome in finished:
            if (fault := _fault(outcome)) and fault not in failures:
                text = str(self.smallest.get(fault, case))
                message = (self.search.finished(text) or outcome)["message"]
                command = shlex.join([*self.command, "--case", text])
                failures[fault] = Failure(fault[0], message, counts[fault], text, command)
        warnings = {
            (found["kind"], str(found["locations"])): "".join(
                f"{at['file']}:{at['line']}: " for at in found["locations"][:1]
            )
            + f"{found['message']} [{found['kind']}]"
            for outcome in reversed(outcomes)
            for found in outcome.get("diagnostics", ())
            if found["severity"] == "warning"
        }
        statuses = Counter(outcome["status"] for outcome in outcomes)
        sweep = Sweep(
            passed=statuses["passed"],
            failed=statuses["failed"],
            refused=statuses["refused"],
            keys=dict(sorted(Counter(outcome["key"] for outcome in outcomes if "key" in outcome).items())),
            failures=tuple(failures.values()),
            refusals=tuple(outcome["message"] for outcome in outcomes if outcome["status"] == "refused")[:3],
            warnings=tuple(warnings.values()),
            complete=complete,
        )
        return sweep, outcomes


def _cores(socs: Sequence[str] | None) -> dict[str, int]:
    known = dict(_core.socs())
    chosen = socs or ([os.environ["ASCSIM_SOC"]] if os.environ.get("ASCSIM_SOC") else None)
    if chosen is None:
        # One chip for each number of cores.
        return {name: cores for name, cores in known.items() if name == next(n for n in known if known[n] == cores)}
    return {name: _options.settings(soc=name).vector_cores for name in chosen}


def sweep(
    path: StrPath,
    reference: StrPath,
    *,
    name: str | None = None,
    cases: int = 200,
    seed: int = 0,
    case: str | None = None,
    shapes: Mapping[str, str] | None = None,
    limits: Mapping[str, Any] | None = None,
    types: Sequence[str] | None = None,
    socs: Sequence[str] | None = None,
    max_elements: int = 1 << 21,
    flags: Sequence[str] = (),
    time_limit: float = 10,
    memory_limit: int = 4096,
    executor: Executor | None = None,
    jobs: int | None = None,
    resume: bool = False,
    progress: bool = False,
    report: StrPath | None = None,
    html: StrPath | None = None,
) -> Sweep:
    """Runs an operator on drawn cases, compares it with a reference file, and shrinks each kind of failure.

    `shapes`, `limits` and `types` add to the file's SHAPES, LIMITS and TYPES. `case` runs one printed case instead.
    `time_limit` is in seconds and `memory_limit` in MiB, for each case.
    """
    if cases < 1 or seed < 0:
        raise ArgumentError("a sweep needs at least one case, and a seed of 0 or more")
    directory, file = Path(path).absolute(), Path(reference).absolute()
    if not file.is_file():
        raise ArgumentError(f"{reference}: no such file")
    words = _options.compiler_flags(None, flags)
    command = ["ascsim", "sweep", str(path), "--reference", str(reference), *(["--op", name] if name else []), *words]
    write_report({}, [], report, html)
    with Search(
        ("sweep", name, words),
        [file, *sources_under(directory)],
        limits=Limits(time_limit, memory_limit),
        executor=executor,
        jobs=jobs,
        resume=resume,
        progress=progress,
    ) as search:
        sweeper = _Sweeper(search, _trials.Subject(directory, name, tuple(words), file, search.token), command)
        described = search.once(_trials.describe, sweeper.subject)
        if "definition" not in described:
            raise AscsimError(f"{path} or its reference cannot be loaded: {described['message']}")
        hints = described["hints"]
        complete = False
        try:
            if case is not None:
                sweeper.cases = [Case.parse(case)]
                sweeper.run(sweeper.cases)
            else:
                space = Space(
                    described["definition"],
                    shapes={**(hints["shapes"] or {}), **(shapes or {})},
                    limits={**(hints["limits"] or {}), **(limits or {})},
                    values=hints["values"] or {},
                    types=types or hints["types"] or (),
                    cores=_cores(socs),
                    max_elements=max_elements,
                )
                _explore(sweeper, space, cases, seed)
            complete = True
        finally:
            result, outcomes = sweeper.result(complete)
            write_report({"sweep": asdict(result)}, outcomes, report, html)
    return result


def _explore(sweeper: _Sweeper, space: Space, count: int, seed: int) -> None:
    sweeper.search.expect("tiling", _PROBES)
    sweeper.learn_tiles(space)
    generator = random.Random(seed)
    sweeper.search.expect("cases", count, counts_refused=False)
    failing: dict[tuple[str, str], list[Point]] = {}
    left = count
    while batch := min(left, count * _DRAWS_PER_CASE - len(sweeper.cases)):
        points = [space.draw(generator, generator.getrandbits(31)) for _ in range(batch)]
        sweeper.cases += map(space.case, points)
        for point, outcome in zip(points, sweeper.run(sweeper.cases[-batch:]), strict=True):
            left -= outcome["status"] != "refused"
            if fault := _fault(outcome):
                failing.setdefault(fault, []).append(point)
    sweeper.search.expect("shrinking", None)
    for at, (fault, found) in enumerate(failing.items()):
        start = min(found, key=space.weight)
        sweeper.smallest[fault] = space.case(start)
        if at < _MOST_SHRUNK:
            sweeper.shrink(space, start, fault)
