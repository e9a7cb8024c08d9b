# find_package(ASC): makes ASC a CMake language, compiled by ascsim, and defines the npu_op_* functions.
get_filename_component(ASCSIM_ROOT "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

# Projects include the toolkit's headers from plain C++ sources too.
include_directories(SYSTEM "${ASCSIM_ROOT}/include")
link_directories("${ASCSIM_ROOT}/lib")
include("${CMAKE_CURRENT_LIST_DIR}/../Operator/Functions.cmake")
