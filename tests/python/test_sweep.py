"""Sweeps of the example operators, as they are and with bugs planted."""

import json

import ascsim
import pytest

SOFTMAX, TOPK, WELFORD = "softmax_custom", "topk_custom", "welford_finalize_custom"

# The operator, the edit, the kind of failure, and the most elements that the shrunk case may have.
BUGS = {
    "last tile is whole": (
        SOFTMAX,
        "t.rows - row < t.rowsPerTile ? t.rows - row : t.rowsPerTile",
        "t.rowsPerTile",
        "out-of-bounds",
        2,
    ),
    "padding is summed": (SOFTMAX, "rows, t.columns})", "rows, t.paddedColumns})", "wrong-result", 1),
    "offset has 16 bits": (
        SOFTMAX,
        "yGm[row * t.columns]",
        "yGm[static_cast<uint16_t>(row * t.columns)]",
        "core-race",
        70000,
    ),
    "long rows get no tile": (
        SOFTMAX,
        "std::max<int64_t>(TILE / paddedColumns, 1)",
        "TILE / paddedColumns",
        "host-fault",
        1025,
    ),
    "rows are cut to 8 bits": (SOFTMAX, "tiling.set_rows(rows)", "tiling.set_rows(rows % 256)", "wrong-result", 256),
    "padding is zero": (TOPK, "largest ? -__builtin_inff() : __builtin_inff()", "0.0F", "wrong-result", 1),
    "indices are sized as values": (TOPK, "blocksOf<int32_t>(tiling.k)", "blocksOf<T>(tiling.k)", "out-of-bounds", 17),
    "tile fills UB": (TOPK, "#define TILE 4096", "#define TILE 32768", "buffer-overflow", 1 << 20),
    "step assumes 48 cores": (WELFORD, "row += GetBlockNum()", "row += 48", "wrong-result", 41 * 8),
    "loop ends on equality": (
        WELFORD,
        "row < t.rows; row += GetBlockNum()) {",
        "row != t.rows + 48; row += row < t.rows || t.rows < 99 ? 1 : 0) {"
        "if (row >= t.rows || row % GetBlockNum() != GetBlockIdx()) continue;",
        "timeout",
        1 << 14,
    ),
}


def sweep(project, **options):
    return ascsim.sweep(project, project / "reference.py", **{"jobs": 1} | options)


@pytest.mark.parametrize(("name", "keys"), [(SOFTMAX, [0]), (TOPK, [0, 1]), (WELFORD, [0])])
def test_a_correct_operator_draws_nothing(example, name, keys):
    result = sweep(example(name))
    assert (result.passed, result.failures, result.warnings, list(result.keys)) == (200, (), (), keys)
    assert result.refused > 0


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_found_and_shrunk(example, bug):
    name, old, new, kind, most_elements = BUGS[bug]
    project = example(name, (old, new))
    options = {"cases": 20, "time_limit": 0.5} if kind == "timeout" else {}
    failure = next(failure for failure in sweep(project, **options).failures if failure.kind == kind)
    elements = 1
    for size in next(iter(json.loads(failure.case)["inputs"].values()))[1]:
        elements *= size
    assert elements <= most_elements
    again = sweep(project, **options, case=failure.case)
    assert [found.message for found in again.failures] == [failure.message]


def test_limits_shapes_and_seeds_are_kept(example):
    project = example(TOPK)
    (project / "reference.py").write_text(
        (project / "reference.py")
        .read_text()
        .replace("    indices =", "    print(x.shape, k, file=open(__file__ + '.log', 'a'))\n    indices =")
        + 'SHAPES = {"x": "3, 2 * m"}\nLIMITS = {"m": (20, 90), "largest": [True]}\nTYPES = ["float32"]\n'
    )

    def drawn(seed):
        assert sweep(project, cases=30, seed=seed, limits={"k": ("m", "m + 1")}).keys == {1: 30}
        log = project / "reference.py.log"
        lines = log.read_text().splitlines()
        log.unlink()
        return lines

    first = drawn(1)
    assert set(first) <= {f"(3, {2 * m}) {m + more}" for m in range(20, 91) for more in (0, 1)}
    assert first == drawn(1) != drawn(2)


@pytest.mark.parametrize(
    ("reference", "options", "message"),
    [
        ("def other(): pass", {}, "should define reference"),
        ("import nothing_here", {}, "cannot be loaded.*nothing_here"),
        ("def reference(z): pass", {}, r"takes 'z', but the operator is SoftmaxCustom\(x\)"),
        ("def reference(x): pass", {}, "should return the outputs"),
        ("def reference(x): return x", {"limits": {"m": [1]}}, "'m' has limits"),
        ("def reference(x): return x", {"shapes": {"x": "a b"}}, "sizes with commas"),
        ("def reference(x): return x", {"socs": ["Ascend1"]}, "unknown SoC"),
    ],
)
def test_a_bad_setup_is_explained(example, reference, options, message):
    project = example(SOFTMAX)
    (project / "reference.py").write_text(reference)
    with pytest.raises(ascsim.ArgumentError, match=message):
        sweep(project, **options)
