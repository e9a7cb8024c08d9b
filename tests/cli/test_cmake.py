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


def test_a_moved_installation_is_found_as_a_package(work):
    work.execute("cmake", "--install", work.prefix, "--prefix", "first")
    (work.folder / "first").rename(work.folder / "moved")
    work.write("kernel.asc", KERNEL.replace("202002", "201703").replace('#include "value.h"', "#define VALUE 3"))
    work.write("main.cpp", MAIN.replace("second", "first"))
    work.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.22)
        project(demo CXX)
        find_package(ascsim 0.1 REQUIRED)
        enable_language(ASC)
        add_executable(demo main.cpp kernel.asc)
        target_compile_definitions(demo PRIVATE LAUNCH=first)
        target_link_libraries(demo PRIVATE ascsim::runtime)
        """,
    )
    work.execute("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={work.folder}/moved")
    work.execute("cmake", "--build", "build")
    assert work.execute("build/demo").stdout == "3 3 "
    assert f"{work.folder}/moved/lib/libascsim.so" in work.execute("ldd", "build/demo").stdout
