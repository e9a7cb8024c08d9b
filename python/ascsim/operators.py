"""Operator directories: op_host and op_kernel."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from . import _core, _options
from ._arrays import Arguments, Lent, from_bytes, is_torch, to_torch
from ._findings import describe_run, raise_findings
from .definition import Attribute, Definition, Parameter
from .errors import ArgumentError, ProjectError
from .profiles import Profile
from .results import Run, Tiling


def load(
    path: str | os.PathLike[str],
    *,
    name: str | None = None,
    soc: str | None = None,
    defines: Mapping[str, object] | None = None,
    flags: Sequence[str] = (),
    check: bool | None = None,
    threads: int | None = None,
) -> "Operator":
    """Builds an operator's host side. Its kernel is built for each type and tiling key as a call first needs it.

    `name` picks one operator of a project that has several. `defines` and `flags` go to the compiler, for host and
    kernel code. `soc`, `check` and `threads` default to ASCSIM_SOC, ASCSIM_CHECK and ASCSIM_THREADS.
    """
    directory = Path(path).absolute()
    if directory.is_file():
        raise ProjectError(f"{path} is a file, not an operator directory; load_kernels() takes a kernel's source")
    settings = _options.settings(soc=soc, check=check, threads=threads)
    return Operator(_core.Operator(settings, directory, name or "", _options.compiler_flags(defines, flags)), settings)


@dataclass(slots=True)
class _Call:
    inputs: list[list[Lent]]
    attributes: list[Any]
    outputs: list[list[Lent]]

    def for_core(self) -> tuple[Arguments, list[Any], Arguments]:
        def described(arguments: list[list[Lent]]) -> Arguments:
            return [[(lent.type_name, lent.array.shape, lent.data) for lent in argument] for argument in arguments]

        return described(self.inputs), self.attributes, described(self.outputs)


def _plain(value: Any) -> Any:
    """An attribute's value without NumPy or PyTorch types."""
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) or is_torch(value) else value


class Operator:
    """Inputs and then attributes are passed by position or by name, and `out=` gives arrays for the outputs."""

    def __init__(self, core: _core.Operator, settings: _core.Settings) -> None:
        self._core = core
        self._settings = settings
        name, inputs, outputs, attributes, infers_shapes = core.definition()
        self.definition = Definition(
            name,
            tuple(Parameter(n, presence, tuple(types), updates) for n, presence, types, updates in inputs),
            tuple(Parameter(n, presence, tuple(types), updates) for n, presence, types, updates in outputs),
            tuple(Attribute(*attribute) for attribute in attributes),
            infers_shapes,
        )
        self._names = [given.name for given in self.definition.inputs] + [a.name for a in self.definition.attributes]
        self._updated = {output.updates for output in self.definition.outputs}

    def __repr__(self) -> str:
        return f"<ascsim.Operator {self.definition}>"

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        """Returns the output, or a tuple of several: tensors if any argument was one, else NumPy arrays."""
        __tracebackhide__ = True
        outputs, tiling, report = self._launch(self._bind(arguments, named))
        if report.has_findings:
            raise_findings(describe_run(report, outputs, self._describe(tiling)))
        return outputs[0] if len(outputs) == 1 else outputs

    def run(self, /, *arguments: Any, **named: Any) -> Run:
        """Calls the operator, and returns the outputs with the tiling and the report. Findings are not raised."""
        outputs, tiling, report = self._launch(self._bind(arguments, named))
        return describe_run(report, outputs, self._describe(tiling))

    def profile(self, /, *arguments: Any, **named: Any) -> Profile:
        """As `run`, with an estimate of the time on the device."""
        outputs, tiling, report = self._launch(self._bind(arguments, named), _options.profiling(self._settings))
        return Profile(describe_run(report, outputs, self._describe(tiling)), report)

    def tiling(self, /, *arguments: Any, **named: Any) -> Tiling:
        """Runs only the host code."""
        return self._describe(self._prepare(arguments, named))

    def _prepare(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> _core.Tiling:
        return self._core.prepare(self._settings, *self._bind(arguments, named).for_core())

    def _describe(self, tiling: _core.Tiling) -> Tiling:
        return Tiling(tiling.key, tiling.blocks, tiling.workspace_bytes, dict(self._core.describe(tiling)), tiling.data)

    def _refuse(self, problem: str) -> ArgumentError:
        return ArgumentError(f"{self.definition.name}: {problem}; it is {self.definition}")

    def _lend(self, parameter: Parameter, value: Any, role: str, written: bool) -> list[Lent]:
        role = f"{self.definition.name}: {role} '{parameter.name}'"
        if value is None:
            return []
        if parameter.presence != "list":
            return [Lent(value, role, written=written)]
        if not isinstance(value, list | tuple):
            raise ArgumentError(f"{role} takes a list of arrays, not {type(value).__name__}")
        return [Lent(item, role, written=written) for item in value]

    def _bind(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> _Call:
        inputs, outputs = self.definition.inputs, self.definition.outputs
        if len(arguments) > len(self._names):
            raise self._refuse(f"{len(arguments)} arguments are too many")
        values = [*arguments, *(named.pop(name, None) for name in self._names[len(arguments) :])]
        out = named.pop("out", None)
        for name in named:
            raise self._refuse(f"'{name}' is given twice" if name in self._names else f"nothing is named '{name}'")
        if out is not None and len(outputs) == 1:
            out = (out,)
        if out is not None and not (isinstance(out, list | tuple) and len(out) == len(outputs)):
            raise self._refuse(f"out takes a tuple of {len(outputs)}, with None for an output that is to be made")
        return _Call(
            [self._lend(given, values[at], "input", at in self._updated) for at, given in enumerate(inputs)],
            [_plain(value) for value in values[len(inputs) :]],
            [self._lend(outputs[at], value, "output", True) for at, value in enumerate(out or [None] * len(outputs))],
        )

    def _launch(
        self, call: _Call, settings: _core.Settings | None = None
    ) -> tuple[tuple[Any, ...], _core.Tiling, _core.Report]:
        made, tiling, report = self._core.launch(settings or self._settings, *call.for_core())
        wants_torch = any(is_torch(lent.source) for argument in call.inputs + call.outputs for lent in argument)
        outputs = []
        for parameter, given, tensors in zip(self.definition.outputs, call.outputs, made, strict=True):
            if parameter.updates is not None:
                given = call.inputs[parameter.updates]
            if given:
                arrays = [lent.write_back() for lent in given]
            else:
                arrays = [from_bytes(*tensor) for tensor in tensors]
                arrays = [to_torch(array) for array in arrays] if wants_torch else arrays
            outputs.append(arrays if parameter.presence == "list" else arrays[0] if arrays else None)
        return tuple(outputs), tiling, report
