// System variables: the core that a kernel runs on, the kinds of core it asks for, and its workspace.
#pragma once

#include "ascsim/abi/system.h"
#include "basic_api/kernel_common.h"

// The value holds the cube and vector cores of a block, two bits each, above a serial number.
enum KernelMetaType : uint8_t {
    KERNEL_TYPE_AIV_ONLY = 0b00'01,
    KERNEL_TYPE_AIC_ONLY = 0b01'00,
    KERNEL_TYPE_MIX_AIC_1_1 = 0b01'01,
    KERNEL_TYPE_MIX_AIC_1_2 = 0b01'10,
    KERNEL_TYPE_MIX_AIV_1_0 = 0b1'00'01,
    KERNEL_TYPE_MIX_AIC_1_0 = 0b1'01'00,
    // On Atlas A2 this one, made for chips with spare vector cores, runs on vector cores alone.
    KERNEL_TYPE_MIX_VECTOR_CORE = 0b10'00'01,
};

#define KERNEL_TASK_TYPE(key, type) \
    static_cast<void>(&::ascsim::keyedTypeDeclaration<struct AscsimKernel, (key), (type) / 4 % 4, (type) % 4>)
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

constexpr int16_t GetDataBlockSizeInBytes() { return ascsim::blockBytes; }
inline void GetArchVersion(uint32_t& version) { version = 0x220; }
inline int64_t GetSystemCycle() { return ascsim::systemCycle(); }
[[gnu::noinline]] inline int64_t GetProgramCounter() { return reinterpret_cast<int64_t>(__builtin_return_address(0)); }

template <int8_t first, int8_t last>
int64_t GetCtrlSpr() {
    return static_cast<int64_t>((ascsim::controlRegister() & ascsim::bitRange<first, last>()) >> first);
}
template <int8_t first, int8_t last>
void SetCtrlSpr(int64_t value, ASCSIM_SITE) {
    constexpr uint64_t field = ascsim::bitRange<first, last>();
    ascsim::setControlRegister((ascsim::controlRegister() & ~field) | (static_cast<uint64_t>(value) << first & field),
                               {"SetCtrlSpr", site});
}

inline void SetSysWorkspaceForce(uint8_t* workspace) { ascsim::systemRegisters().workspace = workspace; }
// Older operators pass their own part to this, after the framework has set the system's.
inline void SetSysWorkspace(uint8_t* workspace) {
    if (ascsim::systemRegisters().workspace == nullptr) SetSysWorkspaceForce(workspace);
}
inline void SetSysWorkSpace(uint8_t* workspace) { SetSysWorkspace(workspace); }
// The user's part follows the system's.
inline uint8_t* GetUserWorkspace(uint8_t* workspace) {
    if (uint8_t* system = ascsim::systemRegisters().workspace) workspace = system;
    return workspace != nullptr ? workspace + RESERVED_WORKSPACE : nullptr;
}
// Cores meet without the hardware's table of signals.
inline void SetSyncBaseAddr(uint64_t address) { ascsim::systemRegisters().syncBase = address; }

}  // namespace AscendC

inline uint8_t* GetSysWorkSpacePtr() { return ascsim::systemRegisters().workspace; }

namespace AscendC {

using ::GetSysWorkSpacePtr;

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

namespace AscendC {

enum class EngineType : int32_t { AIC = AscendC::AIC, AIV = AscendC::AIV };

template <EngineType engine, auto function, class... Arguments>
void Async(Arguments... arguments) {
    if ((ascsim::coreIdentity().kind == ascsim::CoreKind::Cube) == (engine == EngineType::AIC)) function(arguments...);
}

}  // namespace AscendC
