cmake_minimum_required(VERSION 4.4)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
project(ascsim VERSION 0.1.0 LANGUAGES CXX)

include(cmake/Compiler.cmake)

option(ASCSIM_TESTS "Build the tests" ON)
option(ASCSIM_SANITIZE "Build with ASan and UBSan" OFF)
set(ASCSIM_PYTHON "" CACHE FILEPATH "A Python that has nanobind, to build the package for")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy libhwy-contrib)
pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
include(cmake/OneDnn.cmake)

# No contraction and no excess precision, so that every CPU and both compilers give the same bits.
add_compile_options(-Wall -Wextra -Wno-psabi -ffp-contract=off -fno-strict-aliasing -fno-semantic-interposition)
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -ffloat16-excess-precision=none>"
                    $<$<CXX_COMPILER_ID:GNU>:-fexcess-precision=16>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  # SSE4 is the baseline target, which spares compiling Highway's scalar one.
  add_compile_options(-march=x86-64-v2)
  add_compile_definitions(HWY_DISABLE_PCLMUL_AES "HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX3-1))")
else()
  # SVE vectors have no fixed size, and SLEEF is called by vector width.
  add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
if(ASCSIM_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-sanitize=alignment,function,vptr)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(include src)
# Newer releases of fmt leave fmt::format out of core.h unless asked.
add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)

# What the library and the command share. The command does not load the library, which would start a report.
set(shared_sources src/machine/settings.cpp src/machine/soc.cpp src/report/files.cpp src/report/html.cpp src/report/comparison.cpp)
include(cmake/Page.cmake)
add_library(ascsim_shared OBJECT ${shared_sources})
target_link_libraries(ascsim_shared PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "^src/(driver|cli|operators|aclnn)/")
list(REMOVE_ITEM library_sources ${shared_sources})
add_library(ascsim SHARED ${library_sources})
target_link_libraries(ascsim PRIVATE ascsim_shared Boost::context nlohmann_json::nlohmann_json PkgConfig::highway
                                     PkgConfig::sleef PkgConfig::libdw Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(ascsim SYSTEM PRIVATE "${DNNL_HEADERS}")
# SIMD here is explicit. Pairing up neighbouring scalar loads only makes them wait for the stores before them.
target_compile_options(ascsim PRIVATE -fno-tree-slp-vectorize)
precompile_standard_headers(ascsim)
target_link_options(ascsim PRIVATE -Wl,-Bsymbolic-functions -Wl,--as-needed)

file(GLOB driver_sources CONFIGURE_DEPENDS src/driver/*.cpp)
add_library(ascsim_driver STATIC ${driver_sources})
target_link_libraries(ascsim_driver PUBLIC ascsim_shared PkgConfig::xxhash Threads::Threads ${CMAKE_DL_LIBS})
precompile_standard_headers(ascsim_driver)

add_executable(ascsim_cli src/cli/main.cpp src/cli/commands.cpp)
set_target_properties(ascsim_cli PROPERTIES OUTPUT_NAME ascsim)
target_compile_definitions(ascsim_cli PRIVATE ASCSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(ascsim_cli PRIVATE ascsim_driver CLI11::CLI11)
add_dependencies(ascsim_cli ascsim)

include(cmake/Layout.cmake)
include(cmake/Operators.cmake)
include(cmake/Package.cmake)

if(SKBUILD OR ASCSIM_PYTHON)
  add_subdirectory(python)
endif()

if(ASCSIM_TESTS)
  include(cmake/KernelObject.cmake)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
