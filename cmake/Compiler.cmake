# ascsim is built by GCC 16. A current clang serves for libFuzzer and cross builds, on GCC 16's standard library.
include(CheckSourceCompiles)
check_source_compiles(CXX [[
#include <version>
static_assert(_GLIBCXX_RELEASE >= 16);
int main() {}
]] HAS_GCC_16_LIBRARY)
if(NOT HAS_GCC_16_LIBRARY)
  message(FATAL_ERROR "ascsim needs GCC 16 or newer, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
                      "${CMAKE_CXX_COMPILER_VERSION}. Install g++-16, or the environment of environment.yml, and name it in CXX.")
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros "${CCACHE}")
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess> "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# Parsing these would otherwise take a third of the build.
function(precompile_standard_headers target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <mutex>
                            <ranges> <set> <span> <sstream> <string> <unordered_map> <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()
