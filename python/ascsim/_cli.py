"""`ascsim sweep` and `ascsim tune`."""

import argparse
import ast
import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from . import _core
from .errors import ArgumentError, AscsimError, BuildError, ProjectError
from .sweeps import sweep
from .tuning import substitute, tune

_FAILED, _USAGE, _FAULT, _INTERRUPTED = 1, 2, 66, 130


def _assignments(option: str, words: Sequence[str]) -> list[tuple[str, str]]:
    for word in words:
        if "=" not in word:
            raise ArgumentError(f"{option} takes NAME=..., not '{word}'")
    return [word.partition("=")[::2] for word in words]


def _values(text: str) -> Sequence[object]:
    """V1,V2,... or LOW:HIGH[:STEP], where a step of xN multiplies."""
    match = re.fullmatch(r"(-?\d+)(?::|\.\.)(-?\d+)(?::([x*]?)(\d+))?", text)
    if match is None:
        return [value.strip() for value in text.split(",") if value.strip()]
    low, high, step = int(match[1]), int(match[2]), int(match[4] or 1)
    if step < (2 if match[3] else 1) or (match[3] and low < 1):
        raise ArgumentError(f"the range '{text}' never reaches its end")
    if match[3]:
        return [low * step**power for power in range(high.bit_length()) if low * step**power <= high]
    return range(low, high + 1, step)


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(text.capitalize() if text in ("true", "false") else text)
    except (SyntaxError, ValueError):
        return text


def _limit(text: str) -> Any:
    if text.count(":") == 1:
        return tuple(map(_literal, text.split(":")))
    values = _values(text)
    return values if isinstance(values, range) else [_literal(str(value)) for value in values]


def _parser(command: str) -> argparse.ArgumentParser:
    """Options that are left out take the functions' defaults."""
    parser = argparse.ArgumentParser(
        f"ascsim {command}",
        allow_abbrev=False,
        argument_default=argparse.SUPPRESS,
        usage={
            "sweep": "%(prog)s OPERATOR_DIR --reference FILE.py [options] [compiler flags]",
            "tune": "%(prog)s SOURCE...|OPERATOR_DIR --param NAME=V1,V2,... [options] [compiler flags] [-- ARGUMENTS]",
        }[command],
    )
    add = parser.add_argument
    many: dict[str, Any] = {"action": "append", "default": []}
    add("--reference", metavar="FILE.py", required=command == "sweep", help="defines reference() for an operator")
    add("--op", dest="name", help="which operator, in a project that has several")
    if command == "sweep":
        add("--cases", type=int, help="how many to run (default 200)")
        add("--case", help="run only this case, as a sweep has printed it")
        add("--shape", metavar="INPUT=SIZE,...", help="such as x=rows,n", **many)
        add("--limit", metavar="NAME=VALUES", help="for a size or attribute: V1,V2,... or LOW:HIGH[:STEP]", **many)
        add("--type", dest="types", action="append", help="of the first input; may be repeated")
        add("--soc", dest="socs", action="append", help="may be repeated (default: one of each core count)")
        add("--max-elements", type=int, help="in one tensor (default 2097152)")
    else:
        add("--param", metavar="NAME=VALUES", required=True, help="V1,V2,... or LOW:HIGH[:STEP|:xFACTOR]", **many)
        add("--trials", type=int, help="a larger space is sampled (default 64)")
        add("--in", dest="inputs", metavar="NAME=FILE.npy", help="an operator's input", **many)
        add("--attr", metavar="NAME=VALUE", help="an operator's attribute", **many)
        add("--out", metavar="DIR", help="for the outputs of the best candidate")
        add("--soc", help="the chip to model (default Ascend910B1)")
    add("--seed", type=int, help="(default 0)")
    add("--jobs", type=int, help="worker processes (default: one for each CPU)")
    add("--time-limit", type=float, metavar="SECONDS", help="for each run (default 10 to sweep, 60 to tune)")
    add("--memory-limit", type=int, metavar="MIB", help="for each run (default 4096)")
    add("--resume", action="store_true", help="go on from where the same command was interrupted")
    add("--report", metavar="FILE", help="write the results as JSON")
    add("--html", metavar="FILE", help="write the results as a page")
    for setting in ("threads", "check", "suppress"):
        add(f"--{setting}", help="as for 'ascsim run'")
    return parser


def _sweep(options: dict[str, Any], words: list[str]) -> int:
    shapes = dict(_assignments("--shape", options.pop("shape")))
    limits = {name: _limit(text) for name, text in _assignments("--limit", options.pop("limit"))}
    result = sweep(words[0], flags=words[1:], shapes=shapes, limits=limits, progress=True, **options)
    print(result)
    return _FAULT if result.failed else 0 if result.passed else _FAILED


def _tune(options: dict[str, Any], words: list[str], arguments: list[str]) -> int:
    params = {name: _values(text) for name, text in _assignments("--param", options.pop("param"))}
    files, texts, out = options.pop("inputs"), options.pop("attr"), options.pop("out", None)
    inputs: dict[str, Any] = {}
    for name, file in _assignments("--in", files):
        inputs.setdefault(name, []).append(file)
    inputs = {name: given[0] if len(given) == 1 else given for name, given in inputs.items()}
    attributes = dict(_assignments("--attr", texts))
    result = tune(
        words[0],
        params,
        flags=words[1:],
        arguments=arguments,
        inputs=inputs,
        attributes=attributes,
        progress=True,
        **options,
    )
    print(result, flush=True)
    if result.best is None or out is None:
        return _FAILED if result.best is None else 0
    command = ["run", *words, "--out", out, *(f"-D{name}={value}" for name, value in result.best.items())]
    command += [f"--in={word}" for word in files] + [f"--attr={substitute(word, result.best)}" for word in texts]
    command += [f"{option}={options[key]}" for option, key in [("--op", "name"), ("--soc", "soc")] if key in options]
    return subprocess.call([_core.install_root() / "bin/ascsim", *command])


def main(words: list[str]) -> int:
    end = words.index("--") if "--" in words else len(words)
    parser = _parser(words[0])
    parsed, others = parser.parse_known_args(words[1:end])
    if not others or others[0].startswith("-"):
        parser.error("name the source or the operator directory, before any compiler flags")
    options = vars(parsed)
    variables = {
        f"ASCSIM_{name.upper()}": options.pop(name) for name in ("threads", "check", "suppress") if name in options
    }
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _core.Settings().changed(variables)
        os.environ.update(variables)
        return _sweep(options, others) if words[0] == "sweep" else _tune(options, others, words[end + 1 :])
    except (AscsimError, OSError) as error:
        print(f"ascsim: error: {error}", file=sys.stderr)
        return _FAILED if isinstance(error, BuildError | ProjectError) else _USAGE
    except KeyboardInterrupt:
        print("ascsim: interrupted; add --resume to go on from here", file=sys.stderr)
        return _INTERRUPTED
