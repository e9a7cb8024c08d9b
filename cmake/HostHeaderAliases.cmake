# The other names and paths under which operators include the host headers.
function(alias_host_headers target)
  list(TRANSFORM ARGN REPLACE "^exe_graph/" "" OUTPUT_VARIABLE short)
  list(TRANSFORM ARGN REPLACE "^exe_graph/" "external/exe_graph/" OUTPUT_VARIABLE external)
  alias_headers(${target} ${ARGN} ${short} ${external})
endfunction()

set(runtime_headers compute_node_info context_extend continuous_vector infer_datatype_context infer_shape_context
                    infer_shape_range_context kernel_context kernel_run_context range shape storage_format
                    storage_shape tensor tiling_context tiling_data tiling_parse_context)
list(TRANSFORM runtime_headers REPLACE "(.+)" "exe_graph/runtime/\\1.h")
alias_host_headers(register/op_impl_registry.h ${runtime_headers} register/op_impl_kernel_registry.h
                   register/device_op_impl_registry.h register/op_compile_info_base.h)
alias_headers(register/op_def_registry.h register/op_def.h)
alias_headers(graph/utils/type_utils.h graph/operator.h)
alias_headers(graph/types.h graph/ge_error_codes.h graph/c_types.h)
alias_headers(platform/platform_infos_def.h platform/platform_info.h)
alias_headers(tiling/platform/platform_ascendc.h platform/platform_ascendc.h platform_ascendc.h)
alias_headers(base/alog_pub.h toolchain/slog.h slog.h)
alias_headers(log/log.h op_common/log/log.h log/error_code.h op_common/op_host/util/opbase_export.h)
alias_headers(op_host/tiling_base_class.h op_host/tiling_base_util.h op_host/tiling_util.h)
foreach(name op_arch_helper const_util math_util platform_util shape_util)
  alias_headers(util/${name}.h op_host/util/${name}.h op_common/op_host/util/${name}.h)
endforeach()
foreach(name infershape_elewise_util infershape_broadcast_util)
  alias_headers(util/shape_util.h ${name}.h op_host/${name}.h op_common/op_host/${name}.h)
endforeach()

list(TRANSFORM math_functions REPLACE "adv_api(.+).h" "lib\\1_tiling.h" OUTPUT_VARIABLE math_tiling_headers)
alias_headers(tiling/tiling_api.h ${math_tiling_headers})
alias_headers(kernel_tiling/kernel_tiling.h lib/matrix/matmul/tiling.h)
list(TRANSFORM math_functions REPLACE "adv_api/math/(.+).h" "lib/math/kernel_operator_\\1_intf.h" OUTPUT_VARIABLE oldest_names)
alias_headers(kernel_operator.h ${oldest_names} lib/sigmoid/kernel_operator_sigmoid_intf.h)

set(opdev_headers aicpu/aicpu_task data_type_utils fast_vector format_utils framework_op make_op_executor op_def op_dfx
                  op_errno op_log platform tensor_view_utils)
list(TRANSFORM opdev_headers REPLACE "(.+)" "opdev/\\1.h")
list(TRANSFORM opdev_headers PREPEND aclnn/ OUTPUT_VARIABLE older_opdev_headers)
alias_headers(aclnn_kernels/common/op_error_check.h ${opdev_headers} ${older_opdev_headers})
foreach(name cast reshape slice transdata transpose)
  alias_headers(aclnn_kernels/contiguous.h aclnn_kernels/${name}.h)
endforeach()
alias_headers(aclnn/aclnn_base.h aclnn_util.h aclnn/aclnn_util.h aclnnop/aclnn_util.h)
alias_headers(acl/acl.h acl/acl_op_compiler.h acl/acl_op.h)
