"""The nearest packaged peer: Oclgrind, which finds races in OpenCL kernels."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from device import Device
from measure import best_times, heading, speedup

SOURCE = """
kernel void add(global float* x, global float* y, global float* z) {
    size_t i = get_global_id(0);
    z[i] = x[i] + y[i];
}
kernel void matmul(global half* a, global half* b, global float* c) {
    size_t row = get_global_id(1), column = get_global_id(0), side = get_global_size(0);
    float sum = 0;
    for (size_t k = 0; k < side; ++k) sum += vload_half(row * side + k, a) * vload_half(k * side + column, b);
    c[row * side + column] = sum;
}
"""


def oclgrind_time(kernel: str, width: int, height: int, input_bytes: int) -> float:
    count = width * height
    inputs = f"<size={count * input_bytes} uchar fill=0>\n" * 2
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "kernels.cl").write_text(SOURCE)
        launch = f"kernels.cl\n{kernel}\n{width} {height} 1\n16 1 1\n{inputs}<size={count * 4} noinit>\n"
        Path(scratch, "launch.sim").write_text(launch)
        start = time.perf_counter()
        said = subprocess.run(["oclgrind-kernel", "--data-races", "launch.sim"], cwd=scratch, capture_output=True)
        if said.returncode != 0 or said.stderr:
            raise RuntimeError(f"Oclgrind failed: {said.stderr.decode()}")
        return time.perf_counter() - start


def against_oclgrind(device: Device) -> None:
    heading("Oclgrind with race detection, less its start-up / ascsim with checks")
    if not shutil.which("oclgrind-kernel"):
        print("  Oclgrind is not installed")
        return
    start_up = min(oclgrind_time("add", 16, 1, 4) for _ in range(3))
    x = np.ones(1 << 20, np.float32)
    dx, out = device.upload(x), device.empty(x.shape)
    (ours,) = best_times(device.bind("addFloat", dx, dx, out, x.size, 8192))
    out.expect(x + x)
    speedup("Add, 2^20 elements", ours, oclgrind_time("add", x.size, 1, 4) - start_up, at_least=1)
    side = 128
    halves, out = device.upload(np.ones((side, side), np.float16)), device.empty((side, side))
    (ours,) = best_times(device.bind("matmulHalf", halves, halves, out, side))
    out.expect(np.full((side, side), side))
    speedup(f"Matmul, {side} cubed", ours, oclgrind_time("matmul", side, side, 2) - start_up, at_least=1)
