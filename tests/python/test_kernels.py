"""Kernels that are launched directly."""

import ctypes
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ascsim
import numpy as np
import pytest

SOURCE = Path(__file__).parent / "programs/kernels.asc"


class Plan(ctypes.Structure):
    _fields_ = [("first", ctypes.c_int32), ("second", ctypes.c_float)]


@pytest.fixture(scope="module")
def kernels():
    return ascsim.load_kernels(SOURCE, instances=["scale<float>", "scale<half>"])


def test_kernels_are_listed_by_their_qualified_names(kernels):
    assert list(kernels) == ["inner::gather", "kinds", "scale<float>", "scale<half>"]
    with pytest.raises(AttributeError, match="no kernel is named 'scale'.*instances="):
        _ = kernels.scale


@pytest.mark.parametrize(("name", "dtype"), [("float", np.float32), ("half", np.float16)])
@pytest.mark.parametrize("count", [16, 16384])
def test_arrays_are_written_in_place(kernels, name, dtype, count):
    x = np.random.default_rng(1).random((8, count)).astype(dtype)
    y = np.zeros_like(x)
    kernels[f"scale<{name}>"][8](x, y, 0.5, count)
    np.testing.assert_array_equal(y, x * dtype(0.5))


def test_views_are_read_and_written_in_their_own_order(kernels):
    x = np.arange(64, dtype=">f4").reshape(8, 8).T
    whole = np.zeros((8, 16), np.float32)
    kernels["scale<float>"][1](x, whole[::-1, ::2], 2, 64)
    np.testing.assert_array_equal(whole[::-1, ::2], x * 2)
    assert not whole[:, 1::2].any()


def test_tensors_are_written_in_place(kernels, torch):
    x = torch.arange(64.0).reshape(8, 8)
    y = torch.zeros(8, 8)
    kernels["scale<float>"][1](x, y.T, 2, 64)
    assert torch.equal(y.T, x * 2)


def test_structs_null_and_overlapping_arrays(kernels):
    out = np.zeros(8, np.float32)
    record = np.array((0, 4.0), [("first", "i4"), ("second", "f4")])
    kernels["inner::gather"][1](out, Plan(2, 0.5), record, None, -3)
    assert out[:4].tolist() == [2.5, 4, -1, -3]
    kernels["inner::gather"][1](out[:5], record, bytes(Plan(0, 9)), out[4:], np.int64(1))
    assert out[:4].tolist() == [4, 9, 16, 1]


def test_a_mixed_kernel_runs_on_both_kinds_of_core(kernels):
    out = np.zeros(3, np.int32)
    assert kernels.kinds.run(1, out).launches[0]["kernel"] == "kinds"
    assert out.tolist() == [7, 1, 1]


FLOATS = np.zeros(8, np.float32)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("scale<float>", (FLOATS,), r"\(x, y, factor, count\).* takes 4 arguments, not 1"),
        ("scale<float>", (np.zeros(8), FLOATS, 1, 8), r"1 \('x'\) points at float32, but the array holds float64"),
        ("scale<float>", (FLOATS, [0] * 8, 1, 8), "'y'.* not list"),
        ("scale<float>", (FLOATS, FLOATS, "1", 8), "'factor'.* takes one float32"),
        ("scale<float>", (FLOATS, FLOATS, 1, 8.5), "'count'.* takes one uint32"),
        ("scale<float>", (FLOATS, FLOATS, 1, np.int64(-8)), "'count'.* out of bounds"),
        ("scale<float>", (FLOATS + 1, np.broadcast_to(FLOATS[0], 8), 1, 8), "'y'.* read-only"),
        ("inner::gather", (FLOATS, b"1234", FLOATS, None, 0), "plan of inner::gather has 4 bytes, and should have 8"),
    ],
)
def test_wrong_arguments_are_named(kernels, name, arguments, message):
    with pytest.raises(ascsim.ArgumentError, match=message):
        kernels[name][1](*arguments)


def test_a_race_is_raised_with_its_line():
    racy = ascsim.load_kernels(SOURCE, instances=["scale<float>"], defines={"RACY": True})["scale<float>"]
    for _ in range(2):
        with pytest.raises(ascsim.KernelError, match="the racing line") as raised:
            racy[1](FLOATS, FLOATS.copy(), 1, 8)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.kinds == {"race"}
    place = error.diagnostics[0].locations[0]
    assert "the racing line" in Path(place.file).read_text().splitlines()[place.line - 1]
    unchecked = ascsim.load_kernels(SOURCE, instances=["scale<float>"], defines={"RACY": True}, check=False)
    assert unchecked["scale<float>"].run(1, FLOATS, FLOATS.copy(), 1, 8).diagnostics == ()


@pytest.mark.parametrize("count", [8, 32768])
def test_a_stray_write_spares_the_callers_memory(kernels, count):
    whole = np.zeros(count + 8, np.float32)
    with pytest.raises(ascsim.KernelError, match="argument y of scale<float>") as raised:
        kernels["scale<float>"][1](np.ones(count + 8, np.float32), whole[:count], 1, count + 8)
    assert raised.value.kinds == {"out-of-bounds"}
    assert not whole[count:].any()


def test_the_interpreter_outlives_a_crash(kernels):
    with pytest.raises(ascsim.KernelError, match="null pointer"):
        kernels.kinds[1](None)
    assert kernels.kinds.run(1, np.zeros(3, np.int32)).diagnostics == ()


def test_a_read_just_past_the_end_is_a_warning_at_the_callers_line(kernels):
    with pytest.warns(ascsim.KernelWarning, match="reads bytes 0 to 32") as caught:
        kernels["scale<float>"][1](np.ones(7, np.float32), FLOATS.copy(), 1, 8)
    assert caught[0].filename == __file__


def test_each_thread_gets_its_own_findings(kernels):
    def findings(number):
        return len(kernels["scale<float>"].run(1, FLOATS, np.zeros(8 - number % 2, np.float32), 1, 8).diagnostics)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(findings, range(200))) == [0, 1] * 100


def test_loading_again_takes_up_an_edit(tmp_path):
    source = tmp_path / "算子 one.asc"

    def load(value):
        text = (
            f'#include "kernel_operator.h"\r\n__global__ __vector__ void put(int* out) {{ *out = {value}; }} // 注\r\n'
        )
        source.write_bytes(text.encode("gbk"))
        return ascsim.load_kernels(source).put

    first, second = load(1), load(2)
    out = np.zeros(2, np.int32)
    first[1](out[:1])
    second[1](out[1:])
    assert out.tolist() == [1, 2]
    with pytest.raises(ascsim.BuildError, match="算子 one.asc:2.*nowhere"):
        load("nowhere")
