"""Operator directories."""

import shutil
from pathlib import Path

import ascsim
import ml_dtypes
import numpy as np
import pytest

PROJECT = Path(__file__).parent / "programs/mix"
X = np.arange(12, dtype=np.float32).reshape(3, 4)


@pytest.fixture(scope="module")
def mix():
    return ascsim.load(PROJECT, name="Mix")


@pytest.fixture(scope="module")
def bump():
    return ascsim.load(PROJECT, name="Bump")


def test_the_definition_is_readable(mix, bump):
    assert str(mix.definition) == "Mix([terms, ...], bias=None, scale: float, keys: list[int] = [1]) -> y"
    assert mix.definition.inputs[0].types == ("float32", "bfloat16")
    assert bump.definition.outputs[0].updates == 0


def test_list_and_optional_inputs(mix):
    np.testing.assert_array_equal(mix([X, X + 1, X], scale=2), 6 * X + 2)
    np.testing.assert_array_equal(mix([X], -X, np.float32(3), np.array([1])), 2 * X)
    np.testing.assert_array_equal(mix(scale=1, bias=X, terms=(X,)), 2 * X)


@pytest.mark.parametrize(
    "x",
    [X.T, X[::-1, ::2], X.astype(">f4"), np.broadcast_to(X, (2, 3, 4)), X[1, 1], X[:0], X.astype(ml_dtypes.bfloat16).T],
)
def test_any_layout_gives_the_same_values(mix, x):
    y = mix([x], scale=2)
    assert (y.shape, y.dtype.name) == (x.shape, x.dtype.name)
    np.testing.assert_array_equal(y.astype(float), 2 * x.astype(float))


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_tensors_give_tensors(mix, torch, dtype):
    x = torch.arange(12, dtype=getattr(torch, dtype)).reshape(3, 4).requires_grad_().T
    y = mix([x, x], scale=1)
    assert y.dtype == x.dtype
    assert torch.equal(y, 2 * x)
    with pytest.raises(ascsim.ArgumentError, match="input 'terms' takes a dense tensor on the CPU"):
        mix([x.to("meta")], scale=1)


@pytest.mark.parametrize("count", [4, 1 << 16])
def test_results_outlive_later_calls(mix, count):
    results = [mix([np.ones(count, np.float32)], scale=scale) for scale in range(40)]
    assert [set(np.unique(y)) for y in results] == [{scale} for scale in range(40)]


def test_outputs_can_be_given_or_updated_in_place(mix, bump):
    y = np.zeros((4, 3), np.float32)
    mix([X], scale=1, out=y.T)
    np.testing.assert_array_equal(y.T, X)

    counts = np.zeros((2, 4), np.int32)
    view = counts[:, ::2]
    with pytest.raises(ascsim.InferenceError, match="nibbles"):
        bump(view)
    updated, nibbles = bump(self=view, out=(None, np.zeros(3, ml_dtypes.int4)))
    assert updated is view
    assert counts.tolist() == [[1, 0, 1, 0]] * 2
    assert nibbles.astype(int).tolist() == [1, -1, 7]


def test_a_run_tells_what_was_chosen(mix):
    run = mix.run([X, X], scale=0.5)
    assert (run.tiling.key, run.tiling.blocks) == (1, 1)
    assert run.tiling.fields == {"count": "12", "terms": "2", "scale": "0.5", "cores": "48"}
    assert [launch["blocks"] for launch in run.launches] == [1]
    assert ascsim.load(PROJECT, name="Mix", soc="Ascend910B4").tiling([X], scale=1).fields["cores"] == "40"
    assert mix.tiling([X], scale=1).fields["cores"] == "48"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"terms": X}, ascsim.ArgumentError, "Mix: input 'terms' takes a list"),
        ({"terms": [X.astype(float)]}, ascsim.ArgumentError, "terms is float64, and should be float32 or bfloat16"),
        ({"terms": [X.astype(str)]}, ascsim.ArgumentError, "'terms' holds str"),
        ({"scale": None}, ascsim.ArgumentError, "Mix: .*scale"),
        ({"scale": "big"}, ascsim.ArgumentError, "attribute 'scale' takes float, not 'big'"),
        ({"keys": [1.5]}, ascsim.ArgumentError, r"attribute 'keys' takes list\[int\]"),
        ({"scael": 1}, ascsim.ArgumentError, "nothing is named 'scael'"),
        ({"out": np.broadcast_to(X, (3, 4))}, ascsim.ArgumentError, "output 'y' .* read-only"),
        ({"keys": []}, ascsim.TilingError, "Mix: the tiling function failed"),
        ({"keys": [9]}, ascsim.MissingKernelError, "key 9"),
    ],
)
def test_each_refusal_has_its_own_error(mix, arguments, error, message):
    with pytest.raises(error, match=message):
        mix(**{"terms": [X], "scale": 1} | arguments)


def test_what_cannot_be_loaded_says_why(tmp_path):
    with pytest.raises(ascsim.ProjectError, match="several operators"):
        ascsim.load(PROJECT)
    with pytest.raises(ascsim.ProjectError, match="nothing here"):
        ascsim.load(tmp_path / "nothing here")
    with pytest.raises(ascsim.ArgumentError, match="unknown SoC 'Ascend310'"):
        ascsim.load(PROJECT, soc="Ascend310")


def test_a_fault_is_raised_and_an_edit_mends_it(tmp_path):
    project = shutil.copytree(PROJECT, tmp_path / "我的 operator")
    with pytest.raises(ascsim.KernelError, match="output y of Mix") as raised:
        ascsim.load(project, name="Mix", defines={"SHIFT": 1})([X], scale=1)
    assert raised.value.kinds == {"out-of-bounds"}
    assert raised.value.run.tiling.key == 1

    kernel = project / "op_kernel/mix.cpp"
    kernel.write_text(kernel.read_text().replace("i + SHIFT", "i"))
    np.testing.assert_array_equal(ascsim.load(project, name="Mix", defines={"SHIFT": 1})([X], scale=1), X)
