# find_package(tikicpulib): the project's own C++ compiler builds the kernels, and ICPU_RUN_KF starts them.
include("${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake")

foreach(ascsim_soc IN LISTS ASCSIM_SOCS)
  string(REPLACE "Ascend" "ascend" ascsim_lower_initial "${ascsim_soc}")
  string(TOLOWER "${ascsim_soc}" ascsim_lower_case)
  foreach(ascsim_spelling "${ascsim_soc}" "${ascsim_lower_initial}" "${ascsim_lower_case}")
    set(ascsim_target "tikicpulib::${ascsim_spelling}")
    if(TARGET ${ascsim_target})
      continue()
    endif()
    add_library(${ascsim_target} INTERFACE IMPORTED)
    target_link_libraries(${ascsim_target} INTERFACE ascsim::runtime)
    target_compile_features(${ascsim_target} INTERFACE cxx_std_17)
    target_compile_definitions(${ascsim_target} INTERFACE ASCENDC_CPU_DEBUG=1 __CCE_KT_TEST__=1
                                                          ASCSIM_TARGET_SOC=${ascsim_soc})
    target_compile_options(
      ${ascsim_target} INTERFACE -fno-strict-aliasing -ffp-contract=off "SHELL:-include ascsim/target_soc.h"
                                 "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -ffloat16-excess-precision=none>"
                                 "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-narrowing>")
  endforeach()
endforeach()
