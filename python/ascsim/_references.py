"""A user's reference file, and whether an operator's outputs agree with it."""

import inspect
import math
import runpy
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import is_torch
from .definition import Definition
from .errors import ArgumentError

# A few steps of each type's precision, which leaves room for another order of sums and other maths routines.
_TOLERANCES = {"float16": 4e-3, "bfloat16": 3e-2, "float32": 1e-4, "float64": 1e-9, "complex64": 1e-4}
_FEW_ELEMENTS = 16


class Reference:
    def __init__(self, path: Path) -> None:
        sys.path.append(str(path.parent))
        try:
            self.names = runpy.run_path(str(path))
        except Exception as error:
            raise ArgumentError(f"{path} cannot be loaded: {type(error).__name__}: {error}") from None
        if not callable(self.names.get("reference")):
            raise ArgumentError(f"{path} should define reference(), which takes the inputs and attributes by name")
        self._path = path
        self._signature = inspect.signature(self.names["reference"])

    def check_fits(self, definition: Definition) -> None:
        given = [parameter.name for parameter in definition.inputs] + [a.name for a in definition.attributes]
        for name, parameter in self._signature.parameters.items():
            if name not in given and parameter.default is parameter.empty and parameter.kind != parameter.VAR_KEYWORD:
                raise ArgumentError(f"{self._path}: reference() takes '{name}', but the operator is {definition}")

    def __call__(self, definition: Definition, arguments: Mapping[str, Any]) -> list[Any]:
        """Floats reach the function as float64. It returns one value for each output, or None to leave one out."""
        values = {parameter.name: None for parameter in definition.inputs}
        values |= {a.name: a.default for a in definition.attributes} | dict(arguments)
        parameters = self._signature.parameters
        if all(parameter.kind != parameter.VAR_KEYWORD for parameter in parameters.values()):
            values = {name: value for name, value in values.items() if name in parameters}
        with np.errstate(all="ignore"):
            result = self.names["reference"](**{name: _widened(value) for name, value in values.items()})
        results = [result] if len(definition.outputs) == 1 else result
        if not isinstance(results, list | tuple) or len(results) != len(definition.outputs) or result is None:
            raise ArgumentError(f"{self._path}: reference() should return the outputs of {definition}")
        return list(results)


@lru_cache(maxsize=1)
def load_reference(path: Path, _token: str) -> Reference:
    return Reference(path)


def _widened(value: Any) -> Any:
    if isinstance(value, list):
        return [_widened(item) for item in value]
    if not isinstance(value, np.ndarray):
        return value
    return value.astype(np.float64 if "float" in value.dtype.name else value.dtype)


def as_array(value: Any) -> NDArray[Any]:
    if is_torch(value):
        value = value.detach().double() if value.is_floating_point() else value.detach()
    return np.asarray(value)


def members(values: Sequence[Any]) -> list[NDArray[Any]]:
    nested = [value if isinstance(value, list) else [value] for value in values]
    return [array for items in nested for array in items if isinstance(array, np.ndarray)]


def _typical(array: NDArray[Any]) -> float:
    sizes = np.abs(array[np.isfinite(array)])
    return float(sizes.mean()) if sizes.size else 0


def _wrong(actual: NDArray[Any], wanted: NDArray[Any], inputs: list[NDArray[Any]], tolerance: float | None) -> Any:
    if tolerance is None and actual.dtype.name not in _TOLERANCES:
        return actual != wanted
    if tolerance is None:
        tolerance = max(_TOLERANCES.get(array.dtype.name, 0) for array in [actual, *inputs])
    rounded = wanted.astype(actual.dtype)
    wide = np.result_type(wanted.dtype if wanted.dtype.kind == "c" else float, float)
    got, wanted = actual.astype(wide), wanted.astype(wide)
    # A result near zero has the error of the larger terms that cancelled in it.
    scale = _typical(wanted)
    largest = max(inputs, key=np.size, default=wanted)
    if wanted.size < max(largest.size, _FEW_ELEMENTS):
        share = max(0.02 * math.sqrt(largest.size / wanted.size), 0.25 if wanted.size < _FEW_ELEMENTS else 0)
        scale = max(scale, share * _typical(np.abs(_widened(largest))))
    least = np.finfo(np.float16 if actual.dtype == np.float16 else np.float32).smallest_subnormal
    close = np.isfinite(wanted) & (np.abs(got - wanted) <= tolerance * (np.abs(wanted) + scale) + float(least))
    return ~(close | (actual == rounded) | (np.isnan(got) & np.isnan(wanted)))


def first_difference(
    definition: Definition,
    outputs: Sequence[Any],
    expected: Sequence[Any],
    inputs: list[NDArray[Any]],
    tolerance: float | None,
) -> tuple[str, str] | None:
    """The name of the first output that is wrong, and how. Every element is compared."""
    for parameter, made, given in zip(definition.outputs, outputs, expected, strict=True):
        name, is_list = parameter.name, parameter.presence == "list"
        if given is None:
            continue
        if is_list and len(made) != len(given):
            return name, f"{name} has {len(made)} tensors, and should have {len(given)}"
        for actual, value in zip(made, given, strict=True) if is_list else [(made, given)]:
            wanted = as_array(value)
            if actual.squeeze().shape != wanted.squeeze().shape:
                return name, f"{name} has the shape {list(actual.shape)}, and should have {list(wanted.shape)}"
            wanted = wanted.reshape(actual.shape)
            with np.errstate(all="ignore"):
                wrong = np.asarray(actual.size > 0 and _wrong(actual, wanted, inputs, tolerance))
            if wrong.any():
                at = np.unravel_index(wrong.argmax(), actual.shape)
                where = f"{name}{[int(index) for index in at]} is {actual[at]}, and should be {wanted[at]}"
                return name, f"{where}; {wrong.sum()} of {actual.size} elements differ"
    return None
