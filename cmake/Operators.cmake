# The library that builds and runs operator directories, and the program behind `ascsim run OPERATOR_DIR`.
file(GLOB operator_sources CONFIGURE_DEPENDS src/operators/*.cpp src/aclnn/*.cpp)
add_library(ascsim_operators SHARED ${operator_sources})
target_link_libraries(ascsim_operators PUBLIC ascsim fmt::fmt PRIVATE ascsim_driver nlohmann_json::nlohmann_json PkgConfig::libdw)
precompile_standard_headers(ascsim_operators)

add_executable(ascsim_operator src/cli/operator_main.cpp)
set_target_properties(ascsim_operator PROPERTIES OUTPUT_NAME ascsim-operator
                                                 RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
target_link_libraries(ascsim_operator PRIVATE ascsim_operators CLI11::CLI11)
set_target_properties(ascsim_operators ascsim_operator PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
add_dependencies(ascsim_cli ascsim_operator)
install(TARGETS ascsim_operators ascsim_operator RUNTIME DESTINATION libexec LIBRARY DESTINATION lib)

file(CREATE_LINK "${PROJECT_SOURCE_DIR}/cmake/Operator" "${PROJECT_BINARY_DIR}/lib/cmake/Operator" SYMBOLIC)
install(DIRECTORY cmake/Operator DESTINATION lib/cmake)
foreach(name nnopbase acl_op_compiler opapi rt2_registry exe_graph)
  file(CREATE_LINK libascsim_operators.so "${PROJECT_BINARY_DIR}/lib/lib${name}.so" SYMBOLIC)
  install(FILES "${PROJECT_BINARY_DIR}/lib/lib${name}.so" DESTINATION lib)
endforeach()
