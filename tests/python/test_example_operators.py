"""The example operators, called as a user's tests would."""

import json
from pathlib import Path

import ascsim
import numpy as np
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
pytestmark = pytest.mark.filterwarnings("error::ascsim.KernelWarning")


@pytest.mark.parametrize(("shape", "k"), [((1,), 1), ((3, 5, 100), 8), ((500, 4096), 33)])
def test_topk(shape, k):
    x = np.random.default_rng(0).standard_normal(shape).astype(np.float32)
    values, indices = ascsim.load(EXAMPLES / "topk_custom")(x, k=k)
    np.testing.assert_array_equal(indices, np.argsort(-x, kind="stable")[..., :k])
    np.testing.assert_array_equal(values, -np.sort(-x)[..., :k])


def test_welford_finalize():
    samples = np.random.default_rng(0).normal(100, 3, (70, 5, 64))
    means, squares = samples.mean(axis=1), 5 * samples.var(axis=1)
    op = ascsim.load(EXAMPLES / "welford_finalize_custom")
    mean, variance = op(means.astype(np.float32), squares.astype(np.float32), count=5)
    np.testing.assert_allclose(mean, samples.mean(axis=(1, 2)), rtol=1e-6)
    np.testing.assert_allclose(variance, samples.var(axis=(1, 2)), rtol=1e-4)
    with pytest.raises(ascsim.TilingError, match="WelfordFinalizeCustom.*\n.*multiple of 8"):
        op(np.ones(7, np.float32), np.ones(7, np.float32), count=5)


def test_profiles_are_saved_and_compared(tmp_path):
    op = ascsim.load(EXAMPLES / "softmax_custom")
    small, large = (op.profile(np.ones((rows, 1024), np.float32)) for rows in (256, 512))
    assert 1.7 < large.estimated_us / small.estimated_us < 2.1
    assert "idle-cores" in [advice["rule"] for advice in large.details["advice"]]
    assert "an estimated" in str(large)
    small.save_report(tmp_path / "small.json")
    large.save_report(tmp_path / "large.json")
    large.save_trace(tmp_path / "trace.json")
    assert len(json.loads((tmp_path / "trace.json").read_text())["traceEvents"]) > 3 * 512
    assert [change.slower for change in ascsim.compare(tmp_path / "small.json", tmp_path / "large.json")] == [True] * 2
    assert not any(change.slower for change in ascsim.compare(tmp_path / "large.json", tmp_path / "small.json"))
    assert "estimated_us" not in op.run(np.ones((1, 8), np.float32)).launches[0]
