# The places where projects expect the vendor's toolkit to keep things. Each leads to ours.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/cmake/KernelLaunch" "${PROJECT_BINARY_DIR}/lib/cmake/KernelLaunch" SYMBOLIC)
install(DIRECTORY cmake/KernelLaunch DESTINATION lib/cmake)

# In the text, <up> is the way from the file's folder to the root.
function(toolkit_file path text)
  cmake_path(GET path PARENT_PATH folder)
  file(RELATIVE_PATH up "/root/${folder}" /root)
  string(REPLACE "<up>" "${up}" text "${text}\n")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${path}" CONTENT "${text}" @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${path}" DESTINATION "./${folder}")
endfunction()

foreach(path set_env.sh bin/setenv.bash)
  toolkit_file(${path} [[
ascsim_toolkit=$(CDPATH= cd "$(dirname "${BASH_SOURCE[0]:-$0}")/<up>" && pwd)
eval "$("$ascsim_toolkit/bin/ascsim" env "$ascsim_toolkit")"]])
endforeach()
foreach(folder compiler tools)
  toolkit_file(${folder}/tikcpp/ascendc_kernel_cmake/ascendc.cmake
               [[include("${CMAKE_CURRENT_LIST_DIR}/<up>lib/cmake/KernelLaunch/ascendc.cmake")]])
endforeach()
foreach(folder lib/cmake/tikicpulib tools/tikicpulib/lib/cmake)
  toolkit_file(${folder}/tikicpulib-config.cmake
               [[include("${CMAKE_CURRENT_LIST_DIR}/<up>lib/cmake/KernelLaunch/tikicpulib.cmake")]])
endforeach()

foreach(link "lib64;lib" "runtime/lib64;../lib" "runtime/include;../include" "compiler/ccec_compiler/bin;../../bin")
  list(POP_FRONT link path target)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  file(CREATE_LINK ${target} "${PROJECT_BINARY_DIR}/${path}" SYMBOLIC)
  install(FILES "${PROJECT_BINARY_DIR}/${path}" DESTINATION "./${folder}")
endforeach()
