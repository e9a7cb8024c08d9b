# ascendc_library and its companions: ascsim compiles the kernels, and writes an aclrtlaunch_<kernel>.h for each.
cmake_policy(VERSION 4.4)
include(GNUInstallDirs)
include("${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake")

if(NOT TARGET host_intf_pub)
  add_library(host_intf_pub INTERFACE IMPORTED GLOBAL)
  target_link_libraries(host_intf_pub INTERFACE ascsim::runtime)
  target_compile_features(host_intf_pub INTERFACE cxx_std_17)
endif()

function(ascendc_library target)
  cmake_parse_arguments(PARSE_ARGV 1 given "STATIC;SHARED" "" "")
  get_property(root GLOBAL PROPERTY ASCSIM_ROOT)
  set(headers "${CMAKE_BINARY_DIR}/include/${target}")
  set(flags "--launchers=${headers}" "$<$<CONFIG:Debug>:-g>")
  if(SOC_VERSION)
    list(APPEND flags "-DASCSIM_TARGET_SOC=${SOC_VERSION}" -include ascsim/target_soc.h)
  endif()
  if(RUN_MODE STREQUAL "cpu")
    list(APPEND flags --run-mode=cpu)
  endif()
  # The companions are called later, so what they add is read when the build is generated.
  foreach(kind "-I;INCLUDES" "-D;DEFINITIONS" ";OPTIONS")
    list(POP_FRONT kind prefix property)
    set(values "$<FILTER:$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},ASCENDC_${property}>>,INCLUDE,.>")
    list(APPEND flags "$<$<NOT:$<STREQUAL:${values},>>:${prefix}$<JOIN:${values},$<SEMICOLON>${prefix}>>")
  endforeach()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.objects")
  file(MAKE_DIRECTORY "${headers}" "${folder}")
  set(objects "")
  list(FILTER given_UNPARSED_ARGUMENTS EXCLUDE REGEX "\\.(h|hpp)$")
  list(REMOVE_DUPLICATES given_UNPARSED_ARGUMENTS)
  foreach(source IN LISTS given_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    list(LENGTH objects number)
    set(object "${folder}/${number}-${name}.o")
    add_custom_command(
      OUTPUT "${object}"
      COMMAND "${root}/bin/ascsim" cc ${flags} -MD -MF "${object}.d" -MQ "${object}" -c "${source}" -o "${object}"
      DEPENDS "${source}" "${root}/bin/ascsim"
      DEPFILE "${object}.d"
      COMMENT "Building Ascend C object ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
  endforeach()

  if(given_SHARED)
    add_library(${target} SHARED ${objects})
  else()
    add_library(${target} STATIC ${objects})
  endif()
  # Properties rather than target_link_libraries, which the project may go on to call in either of its two forms.
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX LINK_LIBRARIES ascsim::runtime
                                             INTERFACE_LINK_LIBRARIES ascsim::runtime
                                             INTERFACE_INCLUDE_DIRECTORIES "${headers}")
  foreach(kind ARCHIVE LIBRARY)
    if(NOT CMAKE_${kind}_OUTPUT_DIRECTORY)
      set_target_properties(${target} PROPERTIES ${kind}_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
    endif()
  endforeach()
  install(TARGETS ${target} DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  install(DIRECTORY "${headers}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
endfunction()

function(ascendc_include_directories target)
  list(FILTER ARGN EXCLUDE REGEX "^(PRIVATE|PUBLIC|INTERFACE|SYSTEM)$")
  foreach(folder IN LISTS ARGN)
    if(NOT folder MATCHES "\\$<")
      cmake_path(ABSOLUTE_PATH folder)
    endif()
    set_property(TARGET ${target} APPEND PROPERTY ASCENDC_INCLUDES "${folder}")
  endforeach()
endfunction()

function(ascendc_compile_definitions target)
  list(FILTER ARGN EXCLUDE REGEX "^(PRIVATE|PUBLIC|INTERFACE)$")
  list(TRANSFORM ARGN REPLACE "(^|:)-D" "\\1")
  set_property(TARGET ${target} APPEND PROPERTY ASCENDC_DEFINITIONS ${ARGN})
endfunction()

# One compiler builds both the device's and the host's part of a source.
function(ascendc_compile_options target)
  list(FILTER ARGN EXCLUDE REGEX "^(PRIVATE|PUBLIC|INTERFACE|-forward-options-to-host-compiler)$")
  foreach(option IN LISTS ARGN)
    if(option MATCHES "^SHELL:(.*)")
      separate_arguments(option UNIX_COMMAND "${CMAKE_MATCH_1}")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY ASCENDC_OPTIONS ${option})
  endforeach()
endfunction()

function(ascendc_fatbin_library target)
  message(FATAL_ERROR "ascendc_fatbin_library(${target}): ascsim makes no device binaries; use ascendc_library")
endfunction()
