"""Searching macros and arguments for the lowest estimated time."""

import itertools
import json
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from . import _core, _options, _trials
from ._arrays import Lent
from ._isolation import Limits
from ._search import Outcome, Search, StrPath, sources_under, write_report
from .errors import ArgumentError

# About the model's median error on the timings that it was fitted to.
_CLOSE = 0.05
# Fixed, so that the candidates do not depend on the number of workers.
_BATCH = 4
_MOST_VALUES = 10_000

Params = dict[str, str]


@dataclass(frozen=True)
class Candidate:
    params: Params
    valid: bool
    estimated_us: float | None
    reason: str
    """Why it was rejected."""
    close_to_best: bool = False


@dataclass(frozen=True)
class Tuning:
    """The valid candidates come first, from the fastest. `space` has each parameter's values."""

    best: Params | None
    candidates: tuple[Candidate, ...]
    space: dict[str, list[str]]
    complete: bool = True

    def __str__(self) -> str:
        widths = [max(len(text) for text in [name, *values]) for name, values in self.space.items()]

        def row(cells: Iterable[str], time: str, note: str) -> str:
            return "  ".join([*map(str.rjust, cells, widths), time.rjust(13), note]).rstrip()

        lines = [row(self.space, "estimate (us)", "")]
        for one in self.candidates:
            note = "best" if one.params == self.best else "too close to the best to tell" if one.close_to_best else ""
            time = f"{one.estimated_us:.2f}" if one.valid else "rejected"
            lines.append(row(one.params.values(), time, note or " ".join(one.reason.split())))
        size = math.prod(map(len, self.space.values()))
        best = " ".join(f"{name}={value}" for name, value in (self.best or {}).items())
        lines.append(
            f"{len(self.candidates)} of {size} candidates tried; " + (f"best: {best}" if best else "none is valid")
        )
        return "\n".join(lines)


def substitute(text: str, params: Params) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: params.get(match[1], match[0]), text)


def _macros(names: Iterable[str], files: Iterable[Path], arguments: Iterable[Any]) -> list[str]:
    """The parameters that the sources use. The others need no build of their own."""
    text = b"\n".join(path.read_bytes() for path in files)
    macros = []
    for name in names:
        word = name.encode()
        is_argument = any(f"{{{name}}}" in given for given in arguments if isinstance(given, str))
        is_guarded = re.search(rb"(#\s*ifn?def\s+|defined\s*\(?\s*)%s\b" % word, text)
        if re.search(rb"#\s*define\s+%s\b" % word, text) and not is_guarded:
            if not is_argument:
                raise ArgumentError(f"the source always defines {name} itself: put '#ifndef {name}' around that")
        elif re.search(
            rb"(?<![.\w])(?<!->)%s\b" % word, re.sub(rb'//[^\n]*|/\*.*?\*/|"[^"\n]*"', b"", text, flags=re.S)
        ):
            macros.append(name)
        elif not is_argument:
            raise ArgumentError(f"{name} is neither a macro that the source uses nor {{{name}}} in an argument")
    return macros


def _sample(space: dict[str, list[str]], trials: int, seed: int, run: Callable[[list[Params]], list[Outcome]]) -> None:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed, n_startup_trials=max(trials // 4, 4)))
    # Positions keep the order of the values, which is what makes neighbours alike.
    axes = {name: optuna.distributions.IntDistribution(0, len(values) - 1) for name, values in space.items()}
    costs: dict[tuple[int, ...], float] = {}

    def nearest_untried(start: tuple[int, ...], taken: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
        tried, queue = set(taken), [start]
        for place in queue:
            if place not in tried:
                return place
            for axis, step in itertools.product(range(len(place)), (1, -1)):
                near = (*place[:axis], place[axis] + step, *place[axis + 1 :])
                if 0 <= near[axis] <= list(axes.values())[axis].high and near not in queue:
                    queue.append(near)
        raise AssertionError("a space that is sampled is larger than the trials")

    while len(costs) < trials:
        batch: list[tuple[int, ...]] = []
        for _ in range(min(_BATCH, trials - len(costs))):
            trial = study.ask(dict(axes))
            study.tell(trial, state=optuna.trial.TrialState.FAIL)
            # The last trials climb from the best so far. Before them, a repeated suggestion moves to a neighbour.
            climbs = costs and 4 * len(costs) >= 3 * trials
            wanted = min(costs, key=costs.__getitem__) if climbs else tuple(trial.params[name] for name in space)
            batch.append(nearest_untried(wanted, [*costs, *batch]))
        outcomes = run([{name: space[name][at] for name, at in zip(space, place, strict=True)} for place in batch])
        for place, outcome in zip(batch, outcomes, strict=True):
            costs[place] = outcome["estimated_us"] if outcome["status"] == "passed" else math.inf
            params = dict(zip(space, place, strict=True))
            study.add_trial(optuna.trial.create_trial(params=params, distributions=dict(axes), value=costs[place]))


def _ranked(space: dict[str, list[str]], finished: list[tuple[Params, Outcome]], complete: bool) -> Tuning:
    candidates = [
        Candidate(params, True, outcome["estimated_us"], "")
        if outcome["status"] == "passed"
        else Candidate(params, False, None, f"{outcome.get('kind', 'refused')}: {outcome['message']}")
        for params, outcome in finished
    ]
    candidates.sort(key=lambda one: one.estimated_us or math.inf)
    near = (candidates[0].estimated_us or 0) * (1 + _CLOSE) if candidates else 0
    marked = tuple(replace(one, close_to_best=(one.estimated_us or math.inf) <= near) for one in candidates)
    return Tuning(marked[0].params if near else None, marked, space, complete)


def _input(name: str, value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_input(name, item) for item in value]
    return Path(value).absolute() if isinstance(value, str | Path) else Lent(value, f"input '{name}'").contents()


def _space(params: Mapping[str, Iterable[object]]) -> dict[str, list[str]]:
    space = {}
    for name, given in params.items():
        values = [] if isinstance(given, str) else list(itertools.islice(given, _MOST_VALUES + 1))
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) or not 1 <= len(values) <= _MOST_VALUES:
            raise ArgumentError(f"the parameter '{name}' needs a macro's name and a list of 1 to {_MOST_VALUES} values")
        space[name] = list(dict.fromkeys(map(_options.word, values)))
    if not space:
        raise ArgumentError("name at least one parameter")
    return space


def tune(
    path: StrPath | Sequence[StrPath],
    params: Mapping[str, Iterable[object]],
    *,
    arguments: Sequence[str] = (),
    inputs: Mapping[str, Any] | None = None,
    attributes: Mapping[str, Any] | None = None,
    reference: StrPath | None = None,
    name: str | None = None,
    soc: str | None = None,
    flags: Sequence[str] = (),
    trials: int = 64,
    seed: int = 0,
    time_limit: float = 60,
    memory_limit: int = 4096,
    executor: Executor | None = None,
    jobs: int | None = None,
    resume: bool = False,
    progress: bool = False,
    report: StrPath | None = None,
    html: StrPath | None = None,
) -> Tuning:
    """Tries values of macros, and of {NAME} in `arguments` or `attributes`. A space beyond `trials` is sampled.

    `path` is a program's sources or an operator directory, whose `inputs` are arrays or .npy files. Without a
    `reference`, an operator's results must agree with those of the first candidate that runs without an error.
    """
    space = _space(params)
    if trials < 1:
        raise ArgumentError("tuning needs at least one trial")
    _options.settings(soc=soc)
    paths = [str(one) for one in (path if isinstance(path, list | tuple) else [path])]
    words = _options.compiler_flags(None, flags)
    is_operator = Path(paths[0]).is_dir()
    if not is_operator and (inputs or attributes or reference or name):
        raise ArgumentError(
            "inputs, attributes and a reference belong to an operator directory; a program checks itself"
        )
    tensors = {key: _input(key, value) for key, value in (inputs or {}).items()}
    named = dict(attributes or {})
    files = sources_under(Path(paths[0]).absolute()) if is_operator else list(_core.source_files(paths + words))
    macros = _macros(space, files, [*arguments, *named.values()])
    file = Path(reference).absolute() if reference else None
    data = [item for value in tensors.values() for item in (value if isinstance(value, list) else [value])]
    write_report({}, [], report, html)

    with Search(
        ("tune", paths, words, list(arguments), tensors, named, name, soc, str(Path.cwd())),
        [*files, *(item for item in [*data, file] if isinstance(item, Path))],
        limits=Limits(time_limit, memory_limit),
        executor=executor,
        jobs=jobs,
        resume=resume,
        progress=progress,
    ) as search:
        tried: list[Params] = []
        baseline = None

        def task(chosen: Params) -> tuple[Any, ...]:
            options = words + _options.compiler_flags({macro: chosen[macro] for macro in macros}, ())
            if not is_operator:
                return paths + options, [substitute(word, chosen) for word in arguments], soc, Path.cwd()
            subject = _trials.Subject(Path(paths[0]).absolute(), name, tuple(options), file, search.token)
            values = {key: substitute(v, chosen) if isinstance(v, str) else v for key, v in named.items()}
            return subject, soc, tensors, values, baseline

        def run(batch: list[Params]) -> list[Outcome]:
            nonlocal baseline
            for chosen in batch:
                if is_operator and file is None and baseline is None:
                    first = search.once(_trials.run_operator, *task(chosen))
                    baseline = first["outputs"] if first["status"] == "passed" else None
            tried.extend(batch)
            function = _trials.run_operator if is_operator else _trials.run_program
            return search.run(function, {json.dumps(chosen): task(chosen) for chosen in batch})

        size, complete = math.prod(map(len, space.values())), False
        search.expect("candidates", min(size, trials))
        try:
            if size <= trials:
                run([dict(zip(space, values, strict=True)) for values in itertools.product(*space.values())])
            else:
                _sample(space, trials, seed, run)
            complete = True
        finally:
            finished = [(chosen, done) for chosen in tried if (done := search.finished(json.dumps(chosen)))]
            result = _ranked(space, finished, complete)
            write_report(
                {"tuning": asdict(result)}, [done for _, done in finished if done["status"] == "passed"], report, html
            )
    return result
