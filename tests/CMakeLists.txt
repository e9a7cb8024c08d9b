find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Programs and libraries must agree on this to share a precompiled header.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-fPIC)

add_library(test_support STATIC support/harness.cpp support/elements.cpp support/property.cpp)
target_include_directories(test_support PUBLIC .)
# GoogleTest's macros hide an else.
target_compile_options(test_support PUBLIC -O1 $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-else>)
set_source_files_properties(support/harness.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS ASCSIM_SOURCE_ROOT="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC ascsim GTest::gtest fmt::fmt rapidcheck PkgConfig::highway)
precompile_standard_headers(test_support <gtest/gtest.h> <kernel_operator.h>)

# One program for each folder of *_test.cpp files.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE areas)
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  file(GLOB area_sources CONFIGURE_DEPENDS "${area}/*.cpp")
  add_executable(${area}_tests ${area_sources})
  target_link_libraries(${area}_tests PRIVATE test_support)
  target_precompile_headers(${area}_tests REUSE_FROM test_support)
  add_test(NAME ${area} COMMAND ${area}_tests --gtest_brief=1)
endforeach()

# The published tiling values are not ours to copy. Without them their test is skipped.
set(ASCSIM_TILING_VALUES "${PROJECT_SOURCE_DIR}/../shared/spec/tiling-values.tsv" CACHE FILEPATH "Published tiling values")
set_source_files_properties(tiling/published_values_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS "ASCSIM_TILING_VALUES=\"${ASCSIM_TILING_VALUES}\"")
if(TARGET driver_tests)
  target_link_libraries(driver_tests PRIVATE ascsim_driver)
endif()
include(oracle/examples.cmake)
if(ASCSIM_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  include(fuzz/fuzz.cmake)
endif()
