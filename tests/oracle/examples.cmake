# Links the vector examples into the mutation test, each with its main renamed.
set(declarations "")
set(entries "")
foreach(name add counter_mode reduce_sum softmax_flash topk welford)
  add_kernel_object(oracle_tests "${PROJECT_SOURCE_DIR}/examples/${name}.asc" -O0 --cce-auto-sync=off -Dmain=${name}_main)
  string(APPEND declarations "int ${name}_main();\n")
  string(APPEND entries "{\"${name}\", ${name}_main}, ")
endforeach()
file(CONFIGURE OUTPUT examples.cpp CONTENT "#include <map>\n#include <string>\n${declarations}namespace ascsim::test {
std::map<std::string, int (*)()>& examples() { static std::map<std::string, int (*)()> all{${entries}}; return all; }\n}\n")
target_sources(oracle_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/examples.cpp")

