# The build tree has the layout of an installation, so the driver finds its files in the same way in both.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/cmake")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/cmake/ASC" "${PROJECT_BINARY_DIR}/lib/cmake/ASC" SYMBOLIC)

include(cmake/HeaderAliases.cmake)
include(cmake/ToolkitPaths.cmake)

install(TARGETS ascsim ascsim_cli RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY include/ DESTINATION include)
install(DIRECTORY cmake/ASC DESTINATION lib/cmake)

# Projects link the vendor's libraries by these names. Each is ours.
foreach(name ascendcl ascendcl_impl ascend_protobuf ge_common ge_common_base ge_executor davinci_executor hybrid_executor gert
             runtime_common runtime acl_rt ascendc_runtime tiling_api register platform graph graph_base unified_dlog ascendalog c_sec
             profapi mmpa ascend_dump error_manager runtime_camodel npu_drv_camodel pem_davinci)
  file(CREATE_LINK libascsim.so "${PROJECT_BINARY_DIR}/lib/lib${name}.so" SYMBOLIC)
  install(FILES "${PROJECT_BINARY_DIR}/lib/lib${name}.so" DESTINATION lib)
endforeach()

# Under the names of the vendor's compiler the command acts as `ascsim cc`. As msprof it profiles a program, and as
# npu-smi it names the chip.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
foreach(name bisheng ccec msprof npu-smi)
  file(CREATE_LINK ascsim "${PROJECT_BINARY_DIR}/bin/${name}" SYMBOLIC)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/bin/${name}" DESTINATION bin)
endforeach()
