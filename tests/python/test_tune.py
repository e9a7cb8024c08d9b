"""Tuning programs and operators."""

import itertools
import json
import os
from pathlib import Path

import ascsim
import numpy as np
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
CANDIDATE = Path(__file__).parent / "programs/candidate.asc"
X = np.random.default_rng(0).standard_normal((8192, 256)).astype(np.float32)


def time_of(result, **params):
    return next(one.estimated_us for one in result.candidates if one.params == params)


def test_softmax_gets_faster():
    project = EXAMPLES / "softmax_custom"
    result = ascsim.tune(
        project, {"BLOCKS": [8, 48], "TILE": [1024, 65536]}, inputs={"x": X}, reference=project / "reference.py"
    )
    assert result.best == {"BLOCKS": "48", "TILE": "1024"}
    assert time_of(result, BLOCKS="8", TILE="1024") > 2 * result.candidates[0].estimated_us
    assert result.candidates[-1].reason.startswith("buffer-overflow")


def test_topk_gets_faster():
    result = ascsim.tune(EXAMPLES / "topk_custom", {"BLOCKS": [8, 48]}, inputs={"x": X}, attributes={"k": 8})
    assert time_of(result, BLOCKS="8") > 2 * time_of(result, BLOCKS="48")


def test_a_wrong_result_is_rejected(example):
    project = example("softmax_custom", ("tiling.set_rows(rows)", "tiling.set_rows(BLOCKS > 8 ? rows / 2 : rows)"))
    for reference in (project / "reference.py", None):
        result = ascsim.tune(project, {"BLOCKS": [8, 48]}, inputs={"x": X}, reference=reference)
        assert result.best == {"BLOCKS": "8"}
        assert result.candidates[1].reason.startswith("wrong-result: y[4096, 0] is 0")


def test_matmul_gets_faster_with_one_build(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path))
    space = {"CORES": [8, 24], "M": [32, 128, 512], "N": [32, 128]}
    result = ascsim.tune(EXAMPLES / "matmul.asc", space, arguments=["{CORES}", "{M}", "{N}"], jobs=1)
    assert time_of(result, CORES="8", M="32", N="32") > 2 * result.candidates[0].estimated_us
    assert "status 1: no tiling fits" in result.candidates[-1].reason
    assert len(list(tmp_path.glob("builds/*.o"))) == 1


def test_sampling_comes_close_in_a_quarter_of_the_runs():
    space = {"BLOCKS": [1, 2, 4, 8, 16, 24, 32, 48, 64, 96], "TILE": [2**n for n in range(7, 17)], "BUFFERS": [1, 2]}
    options = {"arguments": ["copy", "{BLOCKS}", "{TILE}", "{BUFFERS}"], "jobs": 1}
    whole = ascsim.tune(CANDIDATE, space, trials=200, **options)
    assert {tuple(map(int, one.params.values())) for one in whole.candidates} == set(itertools.product(*space.values()))
    best = whole.candidates[0].estimated_us
    assert [one.close_to_best for one in whole.candidates] == [
        one.valid and one.estimated_us <= 1.05 * best for one in whole.candidates
    ]
    for seed in range(2):
        sampled = ascsim.tune(CANDIDATE, space, trials=50, seed=seed, **options)
        assert len({str(one.params) for one in sampled.candidates}) == 50
        assert sampled.candidates[0].estimated_us <= 1.05 * best


def test_bad_candidates_are_survived(tmp_path):
    ways = ["copy", "loop", "crash", "hoard", "idle", "<b>"]
    result = ascsim.tune(
        CANDIDATE,
        {"WAY": ways},
        arguments=["{WAY}", "8", "1024", "1"],
        time_limit=3,
        memory_limit=300,
        report=tmp_path / "r.json",
    )
    reasons = {one.params["WAY"]: one.reason for one in result.candidates}
    assert [reasons[way].split(":")[0] for way in ways] == ["", "timeout", "exit", "memory", "no-launch", "exit"]
    assert "SIGSEGV" in reasons["crash"]
    tuning = json.loads((tmp_path / "r.json").read_text())["tuning"]
    assert tuning["best"] == {"WAY": "copy"}
    assert [one["valid"] for one in tuning["candidates"]] == [True] + [False] * 5


@pytest.mark.parametrize(("name", "message"), [("NOWHERE", "neither a macro"), ("FIXED", "#ifndef FIXED")])
def test_a_parameter_without_effect_is_refused(name, message):
    with pytest.raises(ascsim.ArgumentError, match=message):
        ascsim.tune(CANDIDATE, {name: [1, 2]})


def test_a_dask_cluster_gives_the_same_results(tmp_path):
    from distributed import Client, LocalCluster

    project = EXAMPLES / "welford_finalize_custom"

    def search(**options):
        swept = ascsim.sweep(project, project / "reference.py", cases=20, **options)
        return swept, ascsim.tune(CANDIDATE, {"B": [1, 2, 4, 8]}, arguments=["copy", "{B}", "1024", "1"], **options)

    package = str(Path(ascsim.__file__).parents[1])
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(**settings, env={"PYTHONPATH": package}) as cluster, Client(cluster) as client:
        for number, worker in enumerate(client.nthreads()):
            cache = str(tmp_path / str(number))
            client.run(lambda cache=cache: os.environ.update(ASCSIM_CACHE=cache), workers=[worker])
        assert search(executor=client.get_executor(pure=False)) == search(jobs=1)
    assert all(any((tmp_path / str(number)).glob("builds/*.o")) for number in range(2))
