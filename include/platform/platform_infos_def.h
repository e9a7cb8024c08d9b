// The chip's description, as a tiling context hands it out.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tiling/platform/platform_ascendc.h"

namespace ascsim {
struct Soc;
}

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfos {
public:
    uint32_t GetCoreNum() const;
    // "AiCore" or "VectorCore".
    uint32_t GetCoreNumByType(const std::string& type) const;
    void GetLocalMemSize(LocalMemType memory, uint64_t& bytes) const;
    // False for an entry that ascsim does not have.
    bool GetPlatformRes(const std::string& section, const std::string& key, std::string& value) const;
    bool GetPlatformResWithLock(const std::string& section, const std::string& key, std::string& value) const {
        return GetPlatformRes(section, key, value);
    }

    const ascsim::Soc* soc = nullptr;
};

}  // namespace fe
