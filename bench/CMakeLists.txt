file(GLOB family_sources CONFIGURE_DEPENDS families/*.cpp)
add_executable(bench_families EXCLUDE_FROM_ALL ${family_sources})
target_link_libraries(bench_families PRIVATE ascsim)
