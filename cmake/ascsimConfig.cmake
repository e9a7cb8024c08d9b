# find_package(ascsim): the ASC language for kernels, and the target ascsim::runtime for host code.
include("${CMAKE_CURRENT_LIST_DIR}/../ASC/ASCConfig.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../KernelLaunch/toolkit.cmake")
