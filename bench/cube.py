"""Matmul against oneDNN's float product, and flash attention against NumPy."""

import ctypes
import ctypes.util
from collections.abc import Callable

import numpy as np
from device import Array, Device
from measure import best_times, heading, slowdown, speedup

HEADS, SEQUENCE, DIMENSION = 8, 2048, 128


def library_product(x: Array, out: Array) -> Callable[[], object]:
    """out = x @ x. Like ascsim, oneDNN takes every CPU that the process may use."""
    sgemm = ctypes.CDLL(ctypes.util.find_library("dnnl")).dnnl_sgemm
    plain, side = ctypes.c_char(b"N"), ctypes.c_int64(len(x))
    operand = (x.ctypes, side)
    return lambda: sgemm(
        plain, plain, side, side, side, ctypes.c_float(1), *operand, *operand, ctypes.c_float(0), out.ctypes, side
    )


def products(device: Device) -> None:
    heading("Half Matmul / oneDNN's float product on the same threads")
    for side, limit in ((2048, 2), (256, 4)):
        # Small whole numbers, so that every way gives exactly the same product.
        x = np.random.default_rng(1).integers(-3, 4, (side, side)).astype(np.float32)
        expected = np.empty_like(x)
        halves, small = device.upload(x.astype(np.float16)), device.upload(x.astype(np.int8))
        results = device.empty(x.shape), device.empty(x.shape), device.empty(x.shape, np.int32)
        theirs, by_object, by_mmad, of_bytes = best_times(
            library_product(x, expected),
            device.bind("matmulHalf", halves, halves, results[0], side),
            device.bind("mmadHalf", halves, halves, results[1], side),
            device.bind("matmulInt8", small, small, results[2], side),
        )
        for result in results:
            result.expect(expected)
        slowdown(f"{side} cubed, Matmul object", by_object, theirs, at_most=limit)
        slowdown(f"{side} cubed, Mmad", by_mmad, theirs, at_most=limit)
        slowdown(f"{side} cubed, int8 / half", of_bytes, by_object, at_most=1)


def numpy_attention(q: Array, k: Array, v: Array) -> Array:
    scores = q / np.float32(np.sqrt(DIMENSION)) @ k.swapaxes(1, 2)
    scores -= scores.max(axis=2, keepdims=True)
    np.exp(scores, out=scores)
    out: Array = scores @ v / scores.sum(axis=2, keepdims=True)
    return out


def attention(device: Device) -> None:
    heading(f"NumPy {np.__version__} in float / ascsim")
    halves = np.random.default_rng(1).uniform(-1, 1, (3, HEADS, SEQUENCE, DIMENSION)).astype(np.float16)
    floats, out = halves.astype(np.float32), device.empty(halves.shape[1:], np.float16)
    kernel = device.bind("flashAttention", *map(device.upload, halves), out, HEADS, SEQUENCE)
    ours, theirs = best_times(kernel, lambda: numpy_attention(*floats))
    out.expect(numpy_attention(*floats), 5e-3)
    speedup(f"flash attention, {HEADS} x {SEQUENCE} x {DIMENSION}", ours, theirs, at_least=1.5)
