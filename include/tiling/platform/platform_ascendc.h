// What host code may ask about the chip.
#pragma once

#include "platform/soc_spec.h"

namespace fe {
class PlatFormInfos;
}

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };
enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND310P,
    ASCEND310B,
    ASCEND950,
    ASCEND910_93,
    RESERVED_VERSION = 99999
};
enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

class PlatformAscendC {
public:
    // Null stands for the chip that the program runs as.
    explicit PlatformAscendC(fe::PlatFormInfos* platform) : platform_(platform) {}

    uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
    uint32_t GetCoreNumAic() const;
    uint32_t GetCoreNumAiv() const;
    // Only chips with extra, separate vector cores have any.
    uint32_t GetCoreNumVector() const { return 0; }
    uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
        return CalcTschNumBlocks(slices, cubeCores, vectorCores);
    }
    uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const;

    void GetCoreMemSize(const CoreMemType& memory, uint64_t& bytes) const;
    // In bytes per cycle.
    void GetCoreMemBw(const CoreMemType& memory, uint64_t& rate) const;
    void ReserveLocalMemory(ReservedSize size) { reservedUb_ = 8192U << static_cast<int>(size); }
    uint32_t GetLibApiWorkSpaceSize() const { return 16U << 20; }

    // The manual gives Atlas A3 the same answer as A2.
    SocVersion GetSocVersion() const { return SocVersion::ASCEND910B; }
    NpuArch GetCurNpuArch() const { return NpuArch::DAV_2201; }

private:
    fe::PlatFormInfos* platform_;
    uint32_t reservedUb_ = 0;
};

class PlatformAscendCManager {
public:
    // Only the first call's name counts. Null for a name that ascsim does not know.
    static PlatformAscendC* GetInstance(const char* socName = nullptr);
};

}  // namespace platform_ascendc
