"""NumPy arrays and PyTorch tensors as contiguous bytes, and back."""

import math
import sys
from collections.abc import Sequence
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from .errors import ArgumentError

Bytes = NDArray[np.uint8]
# For each parameter its tensors, as type, shape and data.
Arguments = list[list[tuple[str, Sequence[int], Bytes]]]


@cache
def _type_name(dtype: np.dtype[Any]) -> str:
    """NumPy works a name out afresh each time, which takes longer than the rest of the conversion."""
    return dtype.name


def is_torch(value: object) -> bool:
    # Importing PyTorch takes seconds, and whoever has a tensor has done so.
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def _as_numpy(value: Any, role: str) -> NDArray[Any]:
    """Shares the value's memory."""
    if isinstance(value, np.ndarray | np.generic):
        if isinstance(value, np.ma.MaskedArray) or value.dtype.hasobject:
            raise ArgumentError(f"{role} takes plain numbers, not masked values or Python objects")
        return np.asarray(value)
    if not is_torch(value):
        raise ArgumentError(f"{role} takes a NumPy array or a PyTorch tensor, not {type(value).__name__}")
    torch = sys.modules["torch"]
    tensor = value.detach().resolve_conj().resolve_neg()
    try:
        if tensor.dtype == torch.bfloat16:
            return np.asarray(tensor.view(torch.int16).numpy().view(ml_dtypes.bfloat16))
        return np.asarray(tensor.numpy())
    except (TypeError, RuntimeError) as error:
        raise ArgumentError(f"{role} takes a dense tensor on the CPU: {error}") from None


def _pack_nibbles(values: Bytes) -> Bytes:
    padded = np.append(values, np.zeros(values.size % 2, np.uint8))
    return (padded[0::2] & 15 | padded[1::2] << 4).astype(np.uint8)


def from_bytes(type_name: str, shape: Sequence[int], data: Bytes) -> NDArray[Any]:
    if type_name == "int4":
        data = np.stack([data & 15, data >> 4], axis=1).reshape(-1)[: math.prod(shape)]
    return data.view(type_name).reshape(shape)


def to_torch(array: NDArray[Any]) -> Any:
    """PyTorch has no int4, so that stays a NumPy array."""
    torch = sys.modules["torch"]
    if array.dtype == ml_dtypes.bfloat16:
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return array if array.dtype == ml_dtypes.int4 else torch.from_numpy(array)


class Lent:
    """A caller's array as the device lays it out. That is the caller's own memory where it can be, else a copy."""

    __slots__ = ("array", "data", "is_copy", "source", "type_name")

    def __init__(self, source: Any, role: str, *, written: bool = False) -> None:
        self.source = source
        self.array = array = _as_numpy(source, role)
        self.type_name = _type_name(array.dtype)
        flags = array.flags
        if written and not self.is_writable:
            raise ArgumentError(f"{role} is written to, so it cannot be read-only or broadcast")
        self.is_copy = not (flags.c_contiguous and flags.writeable and flags.aligned and array.dtype.isnative)
        if self.is_copy:
            array = array.astype(array.dtype.newbyteorder("="), order="C")
        self.data: Bytes = array.reshape(-1).view(np.uint8)
        if self.type_name == "int4":
            self.data, self.is_copy = _pack_nibbles(self.data), True

    @property
    def is_writable(self) -> bool:
        array = self.array
        repeats = array.size > 0 and any(
            step == 0 and n > 1 for step, n in zip(array.strides, array.shape, strict=True)
        )
        return array.flags.writeable and not repeats and not isinstance(self.source, np.generic)

    def contents(self) -> NDArray[Any]:
        if self.type_name == "int4":
            return from_bytes("int4", self.array.shape, self.data)
        return self.data.view(self.array.dtype.newbyteorder("=")).reshape(self.array.shape)

    def write_back(self) -> Any:
        """Returns the caller's object."""
        if self.is_copy:
            self.array[...] = self.contents()
        return self.source
