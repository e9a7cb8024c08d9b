# Run as a script, prints what an operator's CMake files say about its sources and options, one tab-separated fact to a
# line. OPERATOR is its folder, ROOT the top of its tree, and COMMON the tree's shared folder. Nothing is built or run:
# every command that is not defined here, and is not plain control flow or a variable's arithmetic, is passed over.
# It runs under the user's own CMake, which may be older than the one that built ascsim.
cmake_minimum_required(VERSION 3.25...4.4)
# Warnings about the style of the project's files are for its own build to give.
if(COMMAND cmake_diagnostic)
  cmake_diagnostic(SET CMD_AUTHOR IGNORE)
else()
  set(CMAKE_SUPPRESS_DEVELOPER_WARNINGS ON CACHE INTERNAL "")
endif()
set(CMAKE_SOURCE_DIR "${ROOT}")
set(PROJECT_SOURCE_DIR "${ROOT}")
set(OP_COMMON_DIR "${COMMON}")
set(BUILD_OPEN_PROJECT ON)
set(ASCEND_COMPUTE_UNIT ascend910b)

function(ascsim_fact kind owner)
  foreach(value IN LISTS ARGN)
    _file(APPEND "${FACTS}" "${kind}\t${owner}\t${CMAKE_CURRENT_SOURCE_DIR}\t${value}\n")
  endforeach()
endfunction()

macro(file action)
  if("${action}" MATCHES "^GLOB")
    set(ascsim_patterns "")
    foreach(ascsim_word IN ITEMS ${ARGN})
      if(ascsim_word MATCHES "^[^/].*[.*]|^[*]")
        string(PREPEND ascsim_word "${CMAKE_CURRENT_SOURCE_DIR}/")
      endif()
      list(APPEND ascsim_patterns "${ascsim_word}")
    endforeach()
    list(REMOVE_ITEM ascsim_patterns CONFIGURE_DEPENDS)
    _file(${action} ${ascsim_patterns})
  endif()
endmacro()

function(add_subdirectory folder)
  if(folder MATCHES "(op_host|op_kernel)/?$")
    read_part("/${CMAKE_MATCH_1}")
  endif()
endfunction()

function(target_sources target)
  list(FILTER ARGN INCLUDE REGEX "\\.(cc|cpp)$")
  ascsim_fact(source "${target}" ${ARGN})
endfunction()
function(target_include_directories target)
  ascsim_fact(include "${target}" ${ARGN})
endfunction()
function(target_compile_definitions target)
  list(FILTER ARGN EXCLUDE REGEX "^(PRIVATE|PUBLIC|INTERFACE)$")
  ascsim_fact(define "${target}" ${ARGN})
endfunction()
foreach(name add_modules_sources add_all_modules_sources)
  function(${name})
    ascsim_fact(whole "" folder)
  endfunction()
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/KernelOptions.cmake")

set(understood
    add_all_modules_sources add_kernel_sources add_modules_sources add_ops_compile_options add_subdirectory
    and break cmake_parse_arguments continue else elseif endforeach endfunction endif endmacro endwhile file
    foreach function get_filename_component if include list macro math not npu_op_kernel_options
    npu_op_kernel_sources or return set string target_compile_definitions target_include_directories
    target_sources unset while)
function(include)
endfunction()

function(read_part part)
  set(CMAKE_CURRENT_SOURCE_DIR "${OPERATOR}${part}")
  set(list_file "${CMAKE_CURRENT_SOURCE_DIR}/CMakeLists.txt")
  if("$ENV{ASCSIM_READ}" MATCHES "<${part}>" OR NOT EXISTS "${list_file}")
    return()
  endif()
  set(ENV{ASCSIM_READ} "$ENV{ASCSIM_READ}<${part}>")
  _file(READ "${list_file}" text)
  string(REGEX MATCHALL "[A-Za-z_][A-Za-z0-9_]*[ \t]*[(]" calls "${text}")
  string(REGEX REPLACE "[ \t(]" "" calls "${calls}")
  string(TOLOWER "${calls}" calls)
  list(REMOVE_ITEM calls ${understood})
  foreach(name IN LISTS calls)
    function(${name})
    endfunction()
  endforeach()
  _include("${list_file}")
endfunction()

foreach(part "" /op_host /op_kernel)
  read_part("${part}")
endforeach()
