"""Kernels that are launched directly, without an operator's host side."""

import ctypes
import numbers
import operator
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from . import _core, _options
from ._arrays import Bytes, Lent
from ._findings import describe_run, raise_findings
from .errors import ArgumentError
from .profiles import Profile
from .results import Run

_RAW = (bytes, bytearray, ctypes.Structure)


def load_kernels(
    source: str | os.PathLike[str],
    *,
    instances: Sequence[str] = (),
    soc: str | None = None,
    defines: Mapping[str, object] | None = None,
    flags: Sequence[str] = (),
    check: bool | None = None,
    threads: int | None = None,
) -> "Kernels":
    """Builds the `__global__` functions of one source file, whose `main`, if it has one, is not run.

    `instances` names the instances of kernel templates to build, such as "add<half>". The rest is as for `load`.
    """
    if isinstance(instances, str):
        raise ArgumentError(f"instances takes a list, such as {[instances]}")
    settings = _options.settings(soc=soc, check=check, threads=threads)
    cores = _core.load_kernels(Path(source).absolute(), list(instances), _options.compiler_flags(defines, flags))
    return Kernels({core.name: Kernel(core, settings) for core in cores})


def _number(value: Any, type_name: str, role: str) -> Bytes:
    try:
        if "int" in type_name:
            value = operator.index(value)
        elif not isinstance(value, numbers.Real | np.generic) or isinstance(value, np.flexible):
            raise TypeError(f"{type(value).__name__} is not a number")
        with np.errstate(over="raise"):
            return np.array([value], type_name).view(np.uint8)
    except (TypeError, OverflowError, FloatingPointError) as error:
        raise ArgumentError(f"{role} takes one {type_name}: {error}") from None


class Kernel:
    """`kernel[blocks](arguments...)` is Ascend C's `kernel<<<blocks>>>(arguments...)`."""

    def __init__(self, core: _core.Kernel, settings: _core.Settings) -> None:
        self._core = core
        self._settings = settings
        self._parameters = core.parameters()
        self.name = core.name

    def __repr__(self) -> str:
        return f"<ascsim.Kernel {self.name}({', '.join(parameter[0] for parameter in self._parameters)})>"

    def __getitem__(self, blocks: int) -> Callable[..., None]:
        return partial(self._call, blocks)

    def run(self, blocks: int, /, *arguments: Any) -> Run:
        """Launches the kernel and returns the report. Findings are not raised."""
        return describe_run(self._launch(blocks, arguments))

    def profile(self, blocks: int, /, *arguments: Any) -> Profile:
        """As `run`, with an estimate of the time on the device."""
        report = self._launch(blocks, arguments, _options.profiling(self._settings))
        return Profile(describe_run(report), report)

    def _call(self, blocks: int, /, *arguments: Any) -> None:
        __tracebackhide__ = True
        report = self._launch(blocks, arguments)
        if report.has_findings:
            raise_findings(describe_run(report))

    def _launch(self, blocks: int, arguments: tuple[Any, ...], settings: _core.Settings | None = None) -> _core.Report:
        if len(arguments) != len(self._parameters):
            raise ArgumentError(f"{self!r} takes {len(self._parameters)} arguments, not {len(arguments)}")
        count = int(_number(blocks, "int64", f"{self.name}: the block count").view(np.int64)[0])
        values: list[Bytes | None] = []
        copies: list[tuple[Lent, Bytes, str]] = []
        for position, (value, (name, is_pointer, type_name)) in enumerate(
            zip(arguments, self._parameters, strict=True)
        ):
            role = f"{self.name}: argument {position + 1}" + (f" ('{name}')" if name else "")
            if is_pointer and value is None:
                values.append(None)
            elif type_name and not is_pointer:
                values.append(_number(value, type_name, role))
            elif isinstance(value, _RAW):
                values.append(
                    np.frombuffer(bytearray(value) if isinstance(value, bytes) else memoryview(value), np.uint8)
                )
            else:
                lent = Lent(value, role)
                if type_name not in ("", "uint8", "int8", lent.type_name):
                    raise ArgumentError(f"{role} points at {type_name}, but the array holds {lent.type_name}")
                if lent.is_copy:
                    copies.append((lent, lent.data.copy(), role))
                values.append(lent.data)
        report = self._core.launch(settings or self._settings, count, values)
        # Nothing says which arguments are outputs, and an unchanged copy must not undo a write through another view.
        for lent, before, role in copies:
            if np.array_equal(lent.data, before):
                continue
            if not lent.is_writable:
                raise ArgumentError(f"{role} is read-only or broadcast, but the kernel wrote to it")
            lent.write_back()
        return report


class Kernels(Mapping[str, Kernel]):
    """The kernels of a source, by their qualified names. A plain name is an attribute too."""

    def __init__(self, kernels: dict[str, Kernel]) -> None:
        self._kernels = kernels

    def __getitem__(self, name: str) -> Kernel:
        if name not in self._kernels:
            raise KeyError(f"no kernel is named '{name}'; there are {list(self)}, and templates need instances=")
        return self._kernels[name]

    def __getattr__(self, name: str) -> Kernel:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._kernels)

    def __len__(self) -> int:
        return len(self._kernels)
