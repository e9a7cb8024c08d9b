"""Kernels against NumPy and PyTorch doing the same job, at 4096 x 4096."""

import os
import statistics
from collections.abc import Callable

import numpy as np
import torch
from device import Array, Buffer, Device
from measure import best_times, heading, row, speedup
from native import TILE_BYTES

SIZE = 4096
K = 32
EPSILON = 1e-5


def matrix(seed: int = 1) -> Array:
    return np.random.default_rng(seed).standard_normal((SIZE, SIZE), np.float32)


def numpy_softmax(x: Array, out: Array) -> Array:
    np.subtract(x, x.max(axis=1, keepdims=True), out=out)
    np.exp(out, out=out)
    out /= out.sum(axis=1, keepdims=True)
    return out


def numpy_moments(x: Array) -> tuple[Array, Array]:
    mean = x.mean(axis=1, keepdims=True)
    return mean[:, 0], x.var(axis=1, mean=mean)


def numpy_topk(x: Array) -> tuple[Array, Array]:
    positions = np.argpartition(x, -K, axis=1)[:, -K:]
    positions = np.take_along_axis(positions, np.argsort(-np.take_along_axis(x, positions, 1), axis=1), 1)
    return np.take_along_axis(x, positions, 1), positions


def core_apis(device: Device) -> None:
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    x, spare = matrix(), matrix()
    a, b, half_out = x.astype(np.float16), matrix(2).astype(np.float16), x.astype(np.float16)
    tx, tspare, ta, tb, thalf_out = map(torch.from_numpy, (x, spare, a, b, half_out))
    top = torch.empty(SIZE, K), torch.empty(SIZE, K, dtype=torch.int64)
    dx, out, sums = device.upload(x), device.empty(x.shape), device.empty(x.shape, np.float16)
    mean, variance = device.empty((SIZE,)), device.empty((SIZE,))
    values, indices = device.empty((SIZE, K)), device.empty((SIZE, K), np.int32)

    times = {
        "softmax": best_times(
            device.bind("softmax", dx, out, SIZE, SIZE),
            lambda: numpy_softmax(x, spare),
            lambda: torch.softmax(tx, 1, out=tspare),
        ),
        "mean and variance": best_times(
            device.bind("meanAndVariance", dx, mean, variance, SIZE, SIZE),
            lambda: numpy_moments(x),
            lambda: torch.var_mean(tx, 1, correction=0),
        ),
        "TopK, k = 32": best_times(
            device.bind("topk", dx, values, indices, SIZE, SIZE, K),
            lambda: numpy_topk(x),
            lambda: torch.topk(tx, K, out=top),
        ),
        "half Add": best_times(
            device.bind("addHalf", device.upload(a), device.upload(b), sums, x.size, TILE_BYTES),
            lambda: np.add(a, b, out=half_out),
            lambda: torch.add(ta, tb, out=thalf_out),
        ),
    }
    out.expect(numpy_softmax(x, spare), 1e-5)
    mean.expect(x.mean(axis=1), 1e-4)
    variance.expect(x.var(axis=1), 1e-5)
    values.expect(numpy_topk(x)[0])
    sums.expect(a + b)

    heading(f"NumPy {np.__version__} / ascsim")
    for name, (ours, numpy_time, _) in times.items():
        speedup(name, ours, numpy_time, at_least=2)
    for name, kernel, axis in (("row sums", "rowSums", 1), ("column sums", "columnSums", 0)):
        ours, theirs = best_times(device.bind(kernel, dx, mean, SIZE, SIZE), lambda axis=axis: x.sum(axis=axis))  # type: ignore[misc]
        mean.expect(x.sum(axis=axis), 1e-5)
        speedup(name, ours, theirs, at_least=1)

    heading(f"PyTorch {torch.__version__} on {torch.get_num_threads()} threads / ascsim")
    ratios = {name: torch_time / ours for name, (ours, _, torch_time) in times.items()}
    print("  " + "; ".join(f"{name} {ratio:.2f}x" for name, ratio in ratios.items()))
    row("geometric mean", "", statistics.geometric_mean(ratios.values()), 1, at_most=False)


def numpy_layer_norm(x: Array, gamma: Array, beta: Array, out: Array) -> Array:
    np.subtract(x, x.mean(axis=1, keepdims=True), out=out)
    numpy_rms_norm(out, gamma, out)
    out += beta
    return out


def numpy_rms_norm(x: Array, gamma: Array, out: Array) -> Array:
    np.multiply(x, 1 / np.sqrt(np.vecdot(x, x)[:, None] / x.shape[1] + EPSILON), out=out)
    out *= gamma
    return out


def numpy_gelu(x: Array, out: Array) -> Array:
    """x / (1 + exp(-1.5957691 (x + 0.044715 x^3))), without temporaries."""
    np.multiply(x, x, out=out)
    out *= -1.5957691 * 0.044715
    out -= 1.5957691
    out *= x
    np.exp(out, out=out)
    out += 1
    return np.divide(x, out, out=out)


def library_apis(device: Device) -> None:
    x, spare = matrix(), matrix()
    negated, (gamma, beta) = -x, matrix(2)[:2]
    dx, dgamma, dbeta = map(device.upload, (x, gamma, beta))
    out, order = device.empty(x.shape), device.empty(x.shape, np.uint32)
    jobs: list[tuple[str, Callable[[], object], Callable[[], Array], Buffer]] = [
        (
            "LayerNorm",
            device.bind("layerNorm", dx, dgamma, dbeta, out, SIZE, SIZE),
            lambda: numpy_layer_norm(x, gamma, beta, spare),
            out,
        ),
        ("RmsNorm", device.bind("rmsNorm", dx, dgamma, out, SIZE, SIZE), lambda: numpy_rms_norm(x, gamma, spare), out),
        ("GELU", device.bind("gelu", dx, out, x.size), lambda: numpy_gelu(x, spare), out),
        (
            "Sort (stable argsort)",
            device.bind("descendingOrder", dx, order, SIZE, SIZE),
            lambda: np.argsort(negated, axis=1, kind="stable"),
            order,
        ),
    ]
    heading(f"NumPy {np.__version__} / ascsim")
    for name, kernel, reference, result in jobs:
        ours, theirs = best_times(kernel, reference)
        result.expect(reference(), 1e-5)
        speedup(name, ours, theirs, at_least=2)
