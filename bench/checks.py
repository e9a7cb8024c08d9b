"""What the checks and the profiler cost, in time and in memory."""

import ctypes
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from device import Device
from measure import best_times, heading, row, slowdown

COUNT = 1 << 24


def resident_kib(field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def extra_memory(device: Device, kernel: Callable[[], object]) -> int:
    """How far a checked run raises the resident memory above that of an unchecked one, in bytes."""
    device.under(kernel, check=False)()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident_kib("VmRSS")
    kernel()
    return 1024 * max(resident_kib("VmHWM") - before, 0)


def checker_time(device: Device) -> None:
    random = np.random.default_rng(1)
    heading("Tiled float Add, checks on / off")
    for count in (1 << 20, COUNT):
        x = random.random(count, np.float32)
        dx, dy, out = device.upload(x), device.upload(x), device.empty(x.shape)
        for tile_bytes, limit in ((256, 2), (4096, 1.15), (16384, 1.15)):
            kernel = device.bind("addFloat", dx, dy, out, count, tile_bytes)
            on, off = best_times(device.under(kernel), device.under(kernel, check=False))
            out.expect(x + x)
            slowdown(f"2^{count.bit_length() - 1} elements, {tile_bytes}-byte tiles", on, off, at_most=limit)

    heading("Ten times the tiles / one")
    tenth = COUNT // 10 // 64 * 64
    many, few = best_times(*(device.bind("addFloat", dx, dy, out, count, 256) for count in (10 * tenth, tenth)))
    slowdown("256-byte tiles", many, few, at_most=11)

    heading("GetValue and SetValue on GM, checks on / a plain scalar loop")
    for count in (1 << 18, COUNT):
        x, order = random.random(count, np.float32), random.permutation(count).astype(np.int32)
        dx, out, spare = device.upload(x), device.empty(x.shape), device.empty(x.shape)
        for name, second, expected, limit in (("Add", x, x + x, 10), ("Gather", order, x[order], 50)):
            dy = device.upload(second)
            ours, theirs = best_times(
                device.bind(f"scalar{name}", dx, dy, out, count), device.bind(f"plain{name}", dx, dy, spare, count)
            )
            out.expect(expected)
            slowdown(f"{name.lower()}, 2^{count.bit_length() - 1} elements", ours, theirs, at_most=limit)


def profiler_time(device: Device) -> None:
    heading("Tiled float Add, checked and profiled / checked")
    for count in (1 << 20, COUNT):
        dx, out = device.upload(np.ones(count, np.float32)), device.empty((count,))
        for tile_bytes in (4096, 16384):
            kernel = device.bind("addFloat", dx, dx, out, count, tile_bytes)
            profiled, plain = best_times(device.under(kernel, profile=True), device.under(kernel))
            slowdown(f"2^{count.bit_length() - 1} elements, {tile_bytes}-byte tiles", profiled, plain, at_most=2)


def checker_memory(device: Device) -> None:
    heading("The checker's memory / the data's")
    random = np.random.default_rng(1)
    x = random.random(COUNT, np.float32)
    dx, dy, out = device.upload(x), device.upload(random.permutation(COUNT).astype(np.int32)), device.empty(x.shape)
    for name, kernel, arrays, limit in (
        ("contiguous, 256-byte tiles", device.bind("addFloat", dx, dy, out, COUNT, 256), 3, 0.1),
        ("interleaved, 256-byte tiles", device.bind("interleaved", dx, out, COUNT, 64, 1, 64), 2, 0.1),
        ("strided, 16 bursts of 64 bytes", device.bind("interleaved", dx, out, COUNT, 16, 16, 4096), 2, 0.1),
        ("scattered", device.bind("scalarGather", dx, dy, out, COUNT), 3, 0.5),
    ):
        extra = extra_memory(device, kernel)
        row(
            name, f"{extra >> 10} KiB / {arrays * x.nbytes >> 20} MiB", extra / (arrays * x.nbytes), limit, at_most=True
        )
