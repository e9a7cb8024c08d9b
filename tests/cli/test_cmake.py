"""ASC as a CMake language."""

import shutil

import pytest

PROJECT = """
cmake_minimum_required(VERSION 3.16)
set(CMAKE_ASC_ARCHITECTURES dav-2201)
set(CMAKE_ASC_STANDARD 20)
find_package(ASC REQUIRED)
project(demo LANGUAGES ASC CXX)

add_library(archived STATIC kernel.asc)
target_compile_definitions(archived PRIVATE LAUNCH=first)
add_library(loaded SHARED renamed.cpp)
set_source_files_properties(renamed.cpp PROPERTIES LANGUAGE ASC)
target_compile_options(loaded PRIVATE $<$<COMPILE_LANGUAGE:ASC>:--npu-arch=dav-2201 -DLAUNCH=second>)
foreach(library archived loaded)
  target_include_directories(${library} PRIVATE "my headers")
endforeach()

add_executable(demo main.cpp)
target_link_libraries(demo PRIVATE archived loaded tiling_api platform m)
"""

KERNEL = """
#include <cstdio>
#include "value.h"
static_assert(__cplusplus >= 202002);
static __global__ __vector__ void kernel() { printf("%d ", VALUE); }
void LAUNCH(void* stream) { kernel<<<1, nullptr, stream>>>(); }
"""

MAIN = """
#include "acl/acl.h"
void first(void*);
void second(void*);
int main() {
    first(nullptr);
    second(nullptr);
    return aclrtSynchronizeDevice();
}
"""


@pytest.mark.parametrize(("generator", "tool"), [("Unix Makefiles", "make"), ("Ninja", "ninja")])
def test_a_project_builds_and_follows_its_headers(work, generator, tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    for name, text in {
        "CMakeLists.txt": PROJECT,
        "kernel.asc": KERNEL,
        "renamed.cpp": KERNEL,
        "main.cpp": MAIN,
    }.items():
        work.write(f"a project/{name}", text)
    work.write("a project/my headers/value.h", "#define VALUE 1\n")
    work.shell(f'cmake -G "{generator}" -S "a project" -B build && cmake --build build')
    assert work.execute("build/demo").stdout == "1 1 "
    assert "Building" not in work.shell("cmake --build build").stdout

    work.write("a project/my headers/value.h", "#define VALUE 2\n")
    work.shell("cmake --build build")
    assert work.execute("build/demo").stdout == "2 2 "
