# oneDNN is not linked: the first large Mmad loads it, by the name that a linker would have recorded.
find_path(DNNL_HEADERS oneapi/dnnl/dnnl.h REQUIRED)
find_library(DNNL_LIBRARY dnnl REQUIRED)
cmake_path(GET DNNL_LIBRARY PARENT_PATH dnnl_folder)
execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${DNNL_LIBRARY}" OUTPUT_VARIABLE dnnl_headers COMMAND_ERROR_IS_FATAL ANY)
if(NOT dnnl_headers MATCHES "SONAME +libdnnl.so.([0-9.]+)")
  message(FATAL_ERROR "${DNNL_LIBRARY} is not a shared oneDNN library")
endif()
set(dnnl_abi "${CMAKE_MATCH_1}")
set_property(SOURCE src/isa/cube/gemm.cpp PROPERTY COMPILE_DEFINITIONS ASCSIM_DNNL_FOLDER="${dnnl_folder}"
                                                                       ASCSIM_DNNL_NAME="libdnnl.so.${dnnl_abi}")
