# The vendor's headers are split more finely than ours, and have older paths too. Each name that we have no file for
# becomes a header that includes the whole API. They are made in build/aliases and installed among the others.
set(basic_families
    atomic common determine_compute_sync limits proposal utils vec_bilinearinterpolation vec_binary vec_binary_scalar
    vec_brcb vec_cmpsel vec_createvecindex vec_duplicate vec_gather vec_gather_mask vec_mulcast vec_ternary_scalar
    vec_transpose vec_unary)
set(math_functions
    acos acosh asin asinh atan atanh axpy ceil clamp cos cosh cumsum digamma erf erfc exp floor fmod frac lgamma log
    power round sign sin sinh tan tanh trunc xor)
set(activations
    geglu gelu logsoftmax reglu sigmoid silu simplesoftmax softmaxflash softmaxflashv2 softmaxgrad swiglu swish)

list(TRANSFORM basic_families REPLACE "(.+)" "basic_api/kernel_operator_\\1_intf.h")
list(TRANSFORM math_functions REPLACE "(.+)" "adv_api/math/\\1.h")
list(TRANSFORM activations REPLACE "(.+)" "adv_api/activation/\\1.h")
file(GLOB_RECURSE kernel_headers RELATIVE "${PROJECT_SOURCE_DIR}/include" include/basic_api/*.h include/adv_api/*.h)
list(FILTER kernel_headers EXCLUDE REGEX "_tiling\\.h$|/matmul/")
list(APPEND kernel_headers ${basic_families} ${math_functions} ${activations} basic_api/kernel_log.h
     basic_api/kernel_utils.h basic_api/kernel_type.h basic_api/kernel_operator_intf.h
     basic_api/kernel_prof_trace_intf.h adv_api/pad/broadcast.h adv_api/pad/kernel_operator_pad_intf.h
     impl/dav_c220/kernel_operator_reg_others_impl.h)
list(TRANSFORM kernel_headers REPLACE "^basic_api/" "" OUTPUT_VARIABLE bare_names)
list(TRANSFORM kernel_headers REPLACE "^adv_api/" "lib/" OUTPUT_VARIABLE older_names)

set(c_api_families atomic cache_ctrl misc scalar_compute sync sys_var vector_compute vector_datamove)
list(TRANSFORM c_api_families REPLACE "(.+)" "c_api/\\1/\\1.h")

function(alias_headers target)
  foreach(name IN LISTS ARGN)
    if(EXISTS "${PROJECT_SOURCE_DIR}/include/${name}")
      file(REMOVE "${PROJECT_BINARY_DIR}/aliases/${name}")
    else()
      file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/aliases/${name}" CONTENT "#include \"${target}\"\n")
    endif()
  endforeach()
endfunction()

alias_headers(kernel_operator.h ${kernel_headers} ${bare_names} ${older_names})
alias_headers(adv_api/matmul/matmul_intf.h adv_api/matmul_intf.h lib/matmul_intf.h lib/matmul/matmul_intf.h
              lib/matmul/matmul.h lib/matrix/matmul/matmul.h)
alias_headers(tiling/tiling_api.h adv_api/tiling_api.h lib/tiling_api.h adv_api/matmul/bmm_tiling.h
              lib/matmul/matmul_tiling.h lib/matmul/bmm_tiling.h)
alias_headers(c_api/asc_simd.h ${c_api_families})
include(cmake/HostHeaderAliases.cmake)
install(DIRECTORY "${PROJECT_BINARY_DIR}/aliases/" DESTINATION include)
