"""The benchmark's kernels and their device memory, through ctypes."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
DEFAULT_DIRECTION = 4


class Device:
    def __init__(self, build: Path) -> None:
        self.library = ctypes.CDLL(str(build / "lib" / "libbench_kernels.so"))

    def bind(self, name: str, *arguments: "int | Array | Buffer") -> Callable[[], object]:
        """A call of the named function. An array or buffer is passed by its address."""
        words = [
            ctypes.c_uint64(a if isinstance(a, int) else a.address if isinstance(a, Buffer) else a.ctypes.data)
            for a in arguments
        ]
        function = getattr(self.library, name)
        # The default argument keeps the memory alive.
        return lambda _=arguments: function(*words)  # type: ignore[misc]

    @contextmanager
    def configured(self, threads: int = 0, check: bool = True, profile: bool = False) -> Iterator[None]:
        self.bind("configure", threads, int(check), int(profile))()
        yield
        self.bind("configure", 0, 1, 0)()

    def under(
        self, call: Callable[[], object], threads: int = 0, check: bool = True, profile: bool = False
    ) -> Callable[[], None]:
        def configured_call() -> None:
            with self.configured(threads, check, profile):
                call()

        return configured_call

    def upload(self, values: Array) -> "Buffer":
        buffer = Buffer(self, values.shape, values.dtype)
        self.bind("aclrtMemcpy", buffer, values.nbytes, values, values.nbytes, DEFAULT_DIRECTION)()
        return buffer

    def empty(self, shape: tuple[int, ...], dtype: Any = np.float32) -> "Buffer":
        return Buffer(self, shape, np.dtype(dtype))


class Buffer:
    def __init__(self, device: Device, shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
        self.device, self.shape, self.dtype = device, shape, dtype
        pointer = np.zeros(1, np.uint64)
        if device.bind("aclrtMalloc", pointer, int(np.prod(shape)) * dtype.itemsize, 0)() != 0:
            raise MemoryError(f"cannot allocate {shape} of {dtype} on the device")
        self.address = int(pointer[0])

    def __del__(self) -> None:
        self.device.bind("aclrtFree", self.address)()

    def expect(self, expected: Array, tolerance: float = 0) -> None:
        """A time counts only for a kernel that is right and draws no diagnostic."""
        actual = np.empty(self.shape, self.dtype)
        self.device.bind("aclrtMemcpy", actual, actual.nbytes, self, actual.nbytes, DEFAULT_DIRECTION)()
        np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance * float(np.abs(expected).max()))
        if self.device.bind("takeFindings")() != 0:
            raise RuntimeError("a kernel of the benchmark drew a diagnostic")
