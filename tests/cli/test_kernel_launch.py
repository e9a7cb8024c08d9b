"""KernelLaunch projects: one source tree that is built for ICPU_RUN_KF or for ACLRT_LAUNCH_KERNEL."""

import pytest

PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(demo CXX)
if(RUN_MODE STREQUAL "cpu")
  find_package(tikicpulib REQUIRED)
  add_library(kernels SHARED kernels.cpp)
  target_link_libraries(kernels PUBLIC tikicpulib::${SOC_VERSION})
  target_include_directories(kernels PRIVATE "my headers")
  target_compile_definitions(kernels PRIVATE STEP=3)
  install(TARGETS kernels DESTINATION lib)
else()
  include(${ASCEND_CANN_PACKAGE_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
  ascendc_library(kernels ${KIND} kernels.cpp)
  ascendc_include_directories(kernels PRIVATE "my headers")
  ascendc_compile_definitions(kernels PRIVATE $<$<BOOL:0>:STEP=4> -DHAVE_WORKSPACE HAVE_TILING)
  ascendc_compile_options(kernels PRIVATE -DSTEP=3 -forward-options-to-host-compiler -Wall -Werror)
endif()
add_executable(demo main.cpp)
target_include_directories(demo PRIVATE "my headers")
target_compile_options(demo PRIVATE -D_GLIBCXX_USE_CXX11_ABI=0 -Wall -Werror)
target_link_libraries(demo PRIVATE $<$<STREQUAL:${RUN_MODE},npu>:host_intf_pub> kernels ascendcl tiling_api)
install(TARGETS demo)
"""

RUN = """
set -eu
source "$ASCEND_INSTALL_PATH/bin/setenv.bash"
[ "$1" = cpu ] || npu-smi info >&2
cmake -S "a project" -B build -DRUN_MODE=$1 -DSOC_VERSION=$2 -DCMAKE_INSTALL_PREFIX=out \
    -DASCEND_CANN_PACKAGE_PATH="$ASCEND_HOME_PATH" "${@:3}" >&2
cmake --build build >&2
cmake --install build >&2
LD_LIBRARY_PATH=out/lib:out/lib64:$ASCEND_HOME_PATH/lib64 out/bin/demo
"""

KERNELS = """
#include "kernel_operator.h"
#include "plan.h"
#define FILL(T) \\
    extern "C" __global__ __aicore__ void fill_##T(GM_ADDR out, T scale, GM_ADDR workspace, Plan plan) { \\
        auto* values = (__gm__ int32_t*)out; \\
        values[0] = plan.first * scale + STEP; \\
        values[1] = GetSysWorkSpacePtr() ? workspace - GetSysWorkSpacePtr() : -1; \\
    }
namespace inner { FILL(float) }
#ifndef ASCENDC_CPU_DEBUG
void byAddress(uint8_t* memory, Plan* plan) { inner::fill_float<<<1, nullptr, nullptr>>>(memory, 2, memory, plan); }
void byValue(uint8_t* memory, Plan* plan) { inner::fill_float<<<1, nullptr, nullptr>>>(memory, 2, memory, *plan); }
#endif
#if 0
__global__ __aicore__ void absent(GM_ADDR out) {}
#endif
"""

MAIN = """
#include <cstdio>
#include "acl/acl.h"
#include "plan.h"
#ifdef ASCENDC_CPU_DEBUG
#include "tikicpulib.h"
extern "C" __global__ __aicore__ void fill_float(GM_ADDR out, float scale, GM_ADDR workspace, Plan plan);
#else
#include "aclrtlaunch_fill_float.h"
#endif
int main() {
    Plan plan{10, {}};
    int32_t values[2];
    uint8_t *out, *workspace;
    aclrtMalloc((void**)&out, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc((void**)&workspace, 17 << 20, ACL_MEM_MALLOC_HUGE_FIRST);
#ifdef ASCENDC_CPU_DEBUG
    ICPU_RUN_KF(fill_float, 1, out, 2.5f, workspace, plan);
#else
    if (ACLRT_LAUNCH_KERNEL(fill_float)(1, nullptr, out, 2.5, workspace, &plan) != 0) return 1;
#endif
    aclrtMemcpy(values, sizeof values, out, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
    printf("%d %d %s", values[0], values[1], aclrtGetSocName());
}
"""


@pytest.fixture
def project(work):
    files = {"CMakeLists.txt": PROJECT, "kernels.cpp": KERNELS, "main.cpp": MAIN}
    for name, text in (files | {"my headers/plan.h": "struct Plan { int first; int rest[20]; };\n"}).items():
        work.write(f"a project/{name}", text)
    work.write("run.sh", RUN)
    return work


def test_the_cpu_branch_runs_on_the_chip_that_it_names(project):
    project.execute("cmake", "--install", project.prefix, "--prefix", project.folder / "toolkit")
    result = project.execute("bash", "-ec", "source toolkit/set_env.sh; bash run.sh cpu ascend910b4")
    assert result.stdout == "28 -1 Ascend910B4"
    assert project.shell("LD_LIBRARY_PATH=out/lib out/bin/demo", ASCSIM_SOC="Ascend910B2").stdout.endswith("910B2")


@pytest.mark.parametrize(("options", "compiler"), [("-DKIND=SHARED", ""), ("-DKIND=STATIC -G Ninja", "g++")])
def test_the_device_branch_gets_launchers_and_a_system_workspace(project, options, compiler):
    result = project.shell(f"bash run.sh npu Ascend910B3 {options}", ASCSIM_CXX=compiler)
    assert result.stdout == f"28 {16 << 20} Ascend910B3"
    assert [path.name for path in (project.folder / "out/include/kernels").iterdir()] == ["aclrtlaunch_fill_float.h"]
    assert "Building" not in project.shell("cmake --build build").stdout

    project.write("a project/my headers/plan.h", "struct Plan { float first; int rest[20]; };\n")
    assert "Building Ascend C" in project.shell("cmake --build build --target kernels", ASCSIM_CXX=compiler).stdout


def test_another_chip_is_refused(project):
    result = project.shell("bash run.sh npu Ascend310P3", status=1)
    assert "SOC_VERSION is 'Ascend310P3', but ascsim models Ascend910B1" in result.stderr
