# `ascsim run` and `ascsim build` take this folder as it is. CMake builds the same operator into an installer.
cmake_minimum_required(VERSION 3.16)
project(topk_custom)
find_package(ASC REQUIRED)

set(ASCEND_COMPUTE_UNIT ascend910b ascend910_93)
npu_op_package(customize TYPE RUN CONFIG INSTALL_PATH ${CMAKE_BINARY_DIR})

npu_op_code_gen(SRC op_host/topk_custom.cpp PACKAGE customize OUT_DIR ${ASCEND_AUTOGEN_PATH})
npu_op_library(cust_optiling TILING op_host/topk_custom.cpp)
file(GLOB generated_api ${ASCEND_AUTOGEN_PATH}/aclnn_*.cpp)
npu_op_library(cust_opapi ACLNN ${generated_api})

npu_op_kernel_sources(kernels OP_TYPE TopkCustom KERNEL_FILE topk_custom.cpp)
npu_op_kernel_library(kernels SRC_BASE ${CMAKE_CURRENT_SOURCE_DIR}/op_kernel TILING_LIBRARY cust_optiling)
npu_op_kernel_options(kernels ALL OPTIONS --cce-auto-sync=off)

npu_op_package_add(customize LIBRARY cust_optiling cust_opapi kernels)
