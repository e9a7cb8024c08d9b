"""`ascsim run` and `ascsim build` on operator directories."""

import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
TOPK = ROOT / "examples/topk_custom"
X = np.random.default_rng(0).standard_normal((6, 40)).astype(np.float32)


@pytest.fixture
def work(work, tmp_path_factory):
    work.environment["ASCSIM_CACHE"] = str(tmp_path_factory.getbasetemp() / "operators")
    np.save(work.folder / "x.npy", X)
    return work


def run(work, project=TOPK, *words, **options):
    return work.ascsim("run", project, *(words or ["--in", "x=x.npy", "--attr", "k=3"]), "--out", "out", **options)


def assert_right(work):
    np.testing.assert_array_equal(np.load(work.folder / "out/indices.npy"), np.argsort(-X)[:, :3])
    np.testing.assert_array_equal(np.load(work.folder / "out/values.npy"), -np.sort(-X)[:, :3])


def edited(work, old, new, name="project"):
    project = shutil.copytree(TOPK, work.folder / name)
    (source,) = [path for path in project.glob("op_*/*.cpp") if old in path.read_text()]
    source.write_text(source.read_text().replace(old, new))
    return project


def test_reading_a_projects_cmake_files_is_silent(work):
    project = shutil.copytree(TOPK, work.folder / "project")
    work.write("project/op_host/CMakeLists.txt", 'set(UNTIDY "a"b)')
    assert "tiling key" in run(work, project).stderr.splitlines()[0]


@pytest.mark.parametrize("x", [X, np.asfortranarray(X), X.astype(">f4")], ids=["C", "Fortran", "big-endian"])
def test_an_operator_runs_and_shows_its_tiling(work, x):
    np.save(work.folder / "x.npy", x)
    said = run(work).stderr
    assert_right(work)
    assert all(text in said for text in ["tiling key 1, 6 blocks", "paddedColumns = 64", "topk.", "of 196"])


@pytest.mark.parametrize(
    ("change", "words", "status", "message"),
    [
        (lambda data: data[:-1], [], 2, "TopkCustom: input x: x.npy is truncated"),
        (lambda data: data + b"0", [], 2, "TopkCustom: input x: x.npy is too long"),
        (lambda data: data.replace(b"f4", b"i4"), [], 2, "input x is int32, and should be float32 or float16"),
        (bytes, ["--in", "x=x.npy"], 2, "attribute k is missing, and should be an integer"),
        (bytes, ["--in", "x=x.npy", "--attr", "k=1.5"], 2, "attribute k: '1.5' should be an integer"),
        (bytes, ["--in", "y=x.npy"], 2, "one of its inputs, which are x"),
        (bytes, ["--in", "x=x.npy", "--attr", "k=41"], 1, "k should be from 1 to"),
    ],
)
def test_bad_input_is_named(work, change, words, status, message):
    work.write("x.npy", change((work.folder / "x.npy").read_bytes()))
    assert message in run(work, TOPK, *words, status=status).stderr


@pytest.mark.parametrize(
    ("old", "new", "status", "message"),
    [
        ("largest ? LargestFirst : SmallestFirst", "7", 1, "key 7, but the kernel has TILING_KEY_IS only for 0, 1"),
        ("tiling.set_k(k);", "tiling.set_k(k / (k - 3));", 1, "divided by zero at"),
        ("(x, values, indices, tilingData)", "(x, workspace, indices, tilingData)", 66, "workspace of TopkCustom"),
        ("WaitFlag<HardEvent::V_MTE2>(filled);", "", 66, "[race]"),
    ],
)
def test_an_operators_fault_is_named(work, old, new, status, message):
    assert message in run(work, edited(work, old, new), status=status).stderr


def test_the_projects_auto_sync_setting_holds(work):
    project = edited(
        work, "valueQueue_.EnQue(values);", "values.SetValue(0, values.GetValue(0)); valueQueue_.EnQue(values);"
    )
    assert "automatic synchronisation would order these" in run(work, project, status=66).stderr
    lists = project / "CMakeLists.txt"
    lists.write_text(lists.read_text().replace("auto-sync=off", "auto-sync=on"))
    run(work, project)


@pytest.mark.parametrize("name", ["topk_custom", "trunc"], ids=["own name", "name from the C library"])
def test_files_as_people_save_them(work, name):
    project = edited(work, "void topk_custom(", f"void {name}(", "我的 算子")
    for number, path in enumerate(sorted(project.glob("op_*/*")) + [project / "CMakeLists.txt"]):
        text = path.read_text().replace("\n", "\r\n") + ("# " if path.suffix == ".txt" else "// ") + "注释"
        path.write_bytes(text.encode("gbk" if number == 1 else "utf-8-sig"))
    run(work, project)
    assert_right(work)


def test_builds_that_collide_or_are_killed_leave_a_good_cache(work):
    work.environment["ASCSIM_CACHE"] = str(work.folder / "cache")
    command = [work.prefix / "bin/ascsim", "run", TOPK, "--in=x=x.npy", "--attr=k=3", "--out=out"]
    first, second, killed = (subprocess.Popen(command, cwd=work.folder, env=work.environment) for _ in range(3))
    time.sleep(0.5)
    killed.kill()
    assert [first.wait(), second.wait(), killed.wait()] == [0, 0, -9]
    run(work)
    assert_right(work)


CALLER_PROJECT = """
    cmake_minimum_required(VERSION 3.16)
    project(caller CXX)
    add_compile_options(-std=c++11)
    set(api $ENV{ASCEND_OPP_PATH}/vendors/customize/op_api)
    include_directories($ENV{ASCEND_HOME_PATH}/runtime/include ${api}/include)
    link_directories($ENV{ASCEND_HOME_PATH}/lib64 ${api}/lib)
    add_executable(caller caller.cpp)
    target_link_libraries(caller ascendcl cust_opapi acl_op_compiler nnopbase)
"""


def build_caller(work, installation):
    work.write("CMakeLists.txt", CALLER_PROJECT)
    shutil.copy(work.programs / "caller.cpp", work.folder)
    work.shell(f'eval "$(ascsim env toolkit)"; source toolkit/bin/setenv.bash; {installation}; cmake -B b; make -C b')


def test_a_caller_builds_against_the_installer_of_a_cmake_project(work):
    project = edited(work, "context->GetWorkspaceSizes(1)[0] = 0;", "context->GetWorkspaceSizes(1)[0] = 64;")
    build_caller(work, f"cmake -S {project} -B op; make -C op binary package; op/custom_opp_*.run")
    assert work.shell("b/caller").stdout == "8 5 9 6 | 2 1 2 1\n"
    assert "workspace has 32 bytes of device memory, and should have 64" in work.shell("b/caller 32", status=1).stderr


OWN_FUNCTIONS = """
    #include "aclnn_kernels/contiguous.h"

    namespace l0op {
    const aclTensor* Mul(const aclTensor*, const aclTensor*, aclOpExecutor*);
    }
    extern "C" aclnnStatus aclnnTopkCustomGetWorkspaceSize(const aclTensor* x, int64_t k, bool, aclTensor* values,
                                                           aclTensor* indices, uint64_t* size, aclOpExecutor** result) {
        OP_CHECK_WRONG_DIMENSION(x, 2, return ACLNN_ERR_PARAM_INVALID);
        auto own = CREATE_EXECUTOR();
        aclOpExecutor* executor = own.get();
        if (getenv("SQUARE") != nullptr) x = l0op::Mul(x, x, executor);
        CHECK_RET(x != nullptr, ACLNN_ERR_INNER_NULLPTR);
        const int64_t order[] = {1, 0};
        x = l0op::Transpose(x, executor->AllocIntArray(order, 2), executor);
        x = l0op::Cast(l0op::Reshape(x, {2, -1}, executor), op::DataType::DT_FLOAT16, executor);
        auto halves = executor->AllocTensor(op::DataType::DT_FLOAT16, op::Format::FORMAT_ND, op::Format::FORMAT_ND);
        INFER_SHAPE(TopkCustom, OP_INPUT(x), OP_OUTPUT(halves), OP_ATTR(k));
        ADD_TO_LAUNCHER_LIST_AICORE(TopkCustom, OP_INPUT(x), OP_OUTPUT(halves, indices), OP_ATTR(k, false));
        l0op::ViewCopy(l0op::Cast(halves, values->GetDataType(), executor), values, executor);
        *size = own->GetWorkspaceSize();
        own.ReleaseTo(result);
        return ACLNN_SUCCESS;
    }
"""


def test_a_project_may_write_its_own_aclnn_function(work):
    project = shutil.copytree(TOPK, work.folder / "project")
    work.write("project/op_host/aclnn_own.cpp", OWN_FUNCTIONS)
    (project / "CMakeLists.txt").write_text("target_sources(opapi PRIVATE op_host/aclnn_own.cpp)\n")
    build_caller(work, "ascsim build project")
    assert work.shell("b/caller").stdout == "1 2 6 8 | 0 1 0 1\n"
    assert (
        "l0op::Mul: this is an operator of the vendor's library" in work.shell("b/caller", SQUARE="1", status=66).stderr
    )
