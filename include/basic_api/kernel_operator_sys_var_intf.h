// Which core a kernel runs on, and which kinds of core it asks for.
#pragma once

#include "basic_api/kernel_common.h"

// The value holds the cube and vector cores of a block, two bits each, above a serial number.
enum KernelMetaType : uint8_t {
    KERNEL_TYPE_AIV_ONLY = 0b00'01,
    KERNEL_TYPE_AIC_ONLY = 0b01'00,
    KERNEL_TYPE_MIX_AIC_1_1 = 0b01'01,
    KERNEL_TYPE_MIX_AIC_1_2 = 0b01'10,
    KERNEL_TYPE_MIX_AIV_1_0 = 0b1'00'01,
    KERNEL_TYPE_MIX_AIC_1_0 = 0b1'01'00,
};

#define KERNEL_TASK_TYPE_DEFAULT(type) \
    static_cast<void>(&::ascsim::typeDeclaration<struct AscsimKernel, (type) / 4 % 4, (type) % 4>)

namespace AscendC {

constexpr int32_t MIX = 0;
constexpr int32_t AIC = 1;
constexpr int32_t AIV = 2;

inline int64_t GetBlockIdx() {
    const ascsim::CoreIdentity& core = ascsim::coreIdentity();
    return int64_t{core.block} * core.subBlocks + core.subBlock;
}
inline int64_t GetBlockNum() { return ascsim::coreIdentity().blocks; }
inline int64_t GetSubBlockIdx() { return ascsim::coreIdentity().subBlock; }
inline int64_t GetSubBlockNum() { return ascsim::coreIdentity().subBlocks; }
inline int64_t GetTaskRatio() { return GetSubBlockNum(); }
inline int64_t GetTaskRation() { return GetSubBlockNum(); }

inline void InitSocState() { ascsim::resetCoreState(); }

}  // namespace AscendC

// The driver compiles a file that asks for each kind of core. Without the driver, one build serves both.
#if defined(__DAV_C220_CUBE__) || defined(__DAV_C220_VEC__)
#ifdef __DAV_C220_CUBE__
constexpr int32_t g_coreType = AscendC::AIC;
#else
constexpr int32_t g_coreType = AscendC::AIV;
#endif
#define ASCEND_IS_AIC constexpr(g_coreType == ::AscendC::AIC)
#define ASCEND_IS_AIV constexpr(g_coreType == ::AscendC::AIV)
#else
#define g_coreType (::ascsim::coreIdentity().kind == ::ascsim::CoreKind::Cube ? ::AscendC::AIC : ::AscendC::AIV)
#define ASCEND_IS_AIC (g_coreType == ::AscendC::AIC)
#define ASCEND_IS_AIV (g_coreType == ::AscendC::AIV)
#endif
#define ASCEND_IS_NOT_AIC ASCEND_IS_AIV
#define ASCEND_IS_NOT_AIV ASCEND_IS_AIC
