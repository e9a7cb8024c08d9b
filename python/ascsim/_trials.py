"""One checked run of an operator or a program. These run in a child process."""

import json
import os
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from . import _core
from ._arrays import from_bytes
from ._cases import Case
from ._isolation import describe_status, die_with_parent, limited
from ._references import as_array, first_difference, load_reference, members
from ._search import Outcome
from .errors import ArgumentError, BuildError, HostError, InferenceError, MissingKernelError, TilingError
from .operators import Operator, load

_HINTS = ("SHAPES", "LIMITS", "VALUES", "TYPES")
_KINDS: dict[type[Exception], str] = {
    BuildError: "build",
    HostError: "host-fault",
    MissingKernelError: "missing-kernel",
}


@dataclass(frozen=True)
class Subject:
    """An operator and its reference, in a form that can be sent to a worker."""

    directory: Path
    name: str | None
    flags: tuple[str, ...]
    reference: Path | None
    token: str


@lru_cache(maxsize=16)
def _load(subject: Subject, soc: str | None, profile: bool = False) -> Operator:
    op = load(subject.directory, name=subject.name, soc=soc, flags=subject.flags)
    op._settings = op._settings.changed({"ASCSIM_PROFILE": str(int(profile))})
    return op


def _failure(kind: str, message: str, place: str = "") -> Outcome:
    return {"status": "failed", "kind": kind, "message": message, "place": place}


def _verdict(report: dict[str, Any]) -> Outcome:
    outcome: Outcome = {"status": "passed", "diagnostics": report["diagnostics"]}
    if report["launches"] and all("estimated_us" in launch for launch in report["launches"]):
        outcome["estimated_us"] = round(sum(launch["estimated_us"] for launch in report["launches"]), 4)
    for found in report["diagnostics"]:
        if found["severity"] == "error":
            place = "".join(f"{at['file']}:{at['line']}: " for at in found["locations"][:1])
            return outcome | _failure(found["kind"], place + found["message"], place)
    return outcome


def _blank_outputs(op: Operator, combination: int, expected: list[Any]) -> Any:
    """For an operator that leaves its outputs' shapes to the caller. The filling shows what it does not write."""

    def blank(value: Any, type_name: str) -> Any:
        return np.full(as_array(value).shape, np.nan if "float" in type_name else 85).astype(type_name)

    out = [
        None
        if value is None or output.updates is not None
        else [blank(item, output.types[combination]) for item in value]
        if output.presence == "list"
        else blank(value, output.types[combination])
        for output, value in zip(op.definition.outputs, expected, strict=True)
    ]
    return out[0] if len(out) == 1 else out


def _call(subject: Subject, op: Operator, arguments: dict[str, Any], expected: list[Any] | None) -> Outcome:
    definition = op.definition
    reference = load_reference(subject.reference, subject.token) if subject.reference else None
    given = {p: members([arguments.get(p.name)]) for p in definition.inputs}
    inputs = [array.copy() for arrays in given.values() for array in arrays]
    named = dict(arguments)
    if definition.infers_shapes:
        with limited():
            tiling = op._prepare((), dict(named))
    if reference is not None:
        try:
            expected = reference(definition, arguments)
        except ArgumentError:
            raise
        except Exception as error:
            return {"status": "refused", "message": f"the reference raised {type(error).__name__}: {error}"}
    if not definition.infers_shapes:
        types = {p: arrays[0].dtype.name for p, arrays in given.items() if arrays}
        fits = [all(p.types[at] == name for p, name in types.items()) for at in range(len(definition.outputs[0].types))]
        if expected is not None and any(fits):
            named["out"] = _blank_outputs(op, fits.index(True), expected)
        with limited():
            tiling = op._prepare((), dict(named))
    op._core.compile(tiling)
    with limited():
        outputs, _, report = op._launch(op._bind((), named))
    outcome = _verdict(json.loads(report.json())) | {"key": tiling.key}
    if expected is None:
        return outcome | {"outputs": outputs}
    tolerance = reference.names.get("TOLERANCE") if reference else None
    if outcome["status"] == "passed" and (wrong := first_difference(definition, outputs, expected, inputs, tolerance)):
        return outcome | _failure("wrong-result", wrong[1], wrong[0])
    return outcome


def _classify(error: Exception) -> Outcome:
    if isinstance(error, TilingError | InferenceError):
        return {"status": "refused", "message": str(error)}
    lines = str(error).splitlines()
    said = (
        next((line for line in lines if "error" in line), str(error)) if isinstance(error, BuildError) else str(error)
    )
    return _failure(_KINDS[type(error)], said)


_EXPECTED_ERRORS: tuple[type[Exception], ...] = (TilingError, InferenceError, *_KINDS)


def describe(subject: Subject) -> Outcome:
    """The operator's definition, and the hints in its reference file."""
    assert subject.reference is not None
    reference = load_reference(subject.reference, subject.token)
    definition = _load(subject, None).definition
    reference.check_fits(definition)
    return {"definition": definition, "hints": {name.lower(): reference.names.get(name) for name in _HINTS}}


def tiling_numbers(subject: Subject, case: Case) -> Outcome:
    op = _load(subject, case.soc)
    arguments = case.arguments(blank=True)
    if not op.definition.infers_shapes:
        first = members(list(arguments.values()))[:1] * len(op.definition.outputs)
        arguments["out"] = first[0] if len(first) == 1 else first
    with suppress(*_EXPECTED_ERRORS, ArgumentError), limited():
        return {"numbers": [int(text) for text in op.tiling(**arguments).fields.values() if text.isdigit()]}
    return {}


def run_case(subject: Subject, case: Case) -> Outcome:
    try:
        return _call(subject, _load(subject, case.soc), case.arguments(), None)
    except _EXPECTED_ERRORS as error:
        return _classify(error)


def _tensor(value: Any) -> Any:
    if isinstance(value, list):
        return [_tensor(item) for item in value]
    return from_bytes(*_core.read_npy(value)) if isinstance(value, Path) else value.copy()


def run_operator(
    subject: Subject, soc: str | None, inputs: Mapping[str, Any], attributes: Mapping[str, Any], expected: Any
) -> Outcome:
    """Inputs may be paths, and attributes text as on the command line. With nothing to compare, returns the outputs."""
    try:
        op = _load(subject, soc, profile=True)
        lists = {parameter.name for parameter in op.definition.inputs if parameter.presence == "list"}
        arguments = {n: _tensor([v] if n in lists and not isinstance(v, list) else v) for n, v in inputs.items()}
        for name, value in attributes.items():
            arguments[name] = op._core.parse_attribute(name, value) if isinstance(value, str) else value
        return _call(subject, op, arguments, expected)
    except _EXPECTED_ERRORS as error:
        return _classify(error)


def run_program(words: list[str], arguments: list[str], soc: str | None, folder: Path) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        program, report, said = (Path(scratch) / name for name in ("program", "report.json", "said"))
        command = [str(_core.install_root() / "bin/ascsim"), "build", *words, "-o", str(program)]
        built = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", check=False)
        if built.returncode != 0:
            return _classify(BuildError(built.stderr))
        settings = {"ASCSIM_PROFILE": "1", "ASCSIM_REPORT": str(report)} | ({"ASCSIM_SOC": soc} if soc else {})
        with said.open("wb") as log, limited():
            status = subprocess.call(
                [program, *arguments],
                cwd=folder,
                env=os.environ | settings,
                stdout=log,
                stderr=subprocess.STDOUT,
                preexec_fn=die_with_parent,
            )
        outcome = _verdict(json.loads(report.read_bytes())) if report.exists() else {"status": "passed"}
        if outcome["status"] == "passed" and status != 0:
            text = said.read_text(errors="replace")
            # The profile's summary follows the program's own last words.
            own = (text.split("ascsim: ")[0] if "estimated_us" in outcome else text).strip().splitlines()
            return outcome | _failure("exit", ": ".join([describe_status(status), *own[-1:]])[:300])
        if outcome["status"] == "passed" and "estimated_us" not in outcome:
            return outcome | _failure("no-launch", "it launched no kernel")
        return outcome
