file(GLOB family_sources CONFIGURE_DEPENDS families/*.cpp)
add_executable(bench_families EXCLUDE_FROM_ALL ${family_sources})
target_link_libraries(bench_families PRIVATE ascsim)

# The kernels are built by the driver at its default settings, and loaded into the Python process that runs the peers.
add_library(bench_kernels SHARED EXCLUDE_FROM_ALL kernels/host.cpp)
target_compile_options(bench_kernels PRIVATE -march=native -fno-tree-vectorize)
target_link_libraries(bench_kernels PRIVATE ascsim_operators PkgConfig::highway)
file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.asc)
foreach(source IN LISTS kernel_sources)
  add_kernel_object(bench_kernels "${source}")
endforeach()
