#include <algorithm>
#include <mutex>

#include "machine/settings.h"
#include "platform/platform_infos_def.h"
#include "tiling/arguments.h"

namespace platform_ascendc {
namespace {

using ascsim::capacityOf;
using ascsim::Memory;

const ascsim::Soc& socOf(const fe::PlatFormInfos* platform) {
    return platform != nullptr ? *platform->soc : *ascsim::settings().soc;
}

}  // namespace

uint32_t PlatformAscendC::GetCoreNumAic() const { return socOf(platform_).cubeCores; }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return socOf(platform_).vectorCores; }

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
    if (cubeCores == 0 || vectorCores < cubeCores) return slices;
    return ascsim::ceilDiv(slices, vectorCores / cubeCores);
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memory, uint64_t& bytes) const {
    constexpr uint32_t keptBySystem = 256;
    switch (memory) {
        case CoreMemType::L0_A: bytes = capacityOf(Memory::L0A); break;
        case CoreMemType::L0_B: bytes = capacityOf(Memory::L0B); break;
        case CoreMemType::L0_C: bytes = capacityOf(Memory::L0C); break;
        case CoreMemType::L1: bytes = capacityOf(Memory::L1); break;
        case CoreMemType::L2: bytes = socOf(platform_).l2Bytes; break;
        case CoreMemType::UB: bytes = capacityOf(Memory::UB) - keptBySystem - reservedUb_; break;
        case CoreMemType::HBM: bytes = socOf(platform_).memoryBytes; break;
        case CoreMemType::FB: bytes = capacityOf(Memory::FixBuffer); break;
        case CoreMemType::BT: bytes = capacityOf(Memory::Bias); break;
        default: bytes = 0;
    }
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& memory, uint64_t& rate) const {
    const bool known = ascsim::checkArgument(memory == CoreMemType::L2 || memory == CoreMemType::HBM, "GetCoreMemBw",
                                             "only L2 and HBM have a bandwidth");
    rate = !known ? 0 : memory == CoreMemType::L2 ? ascsim::l2BytesPerCycle : ascsim::hbmBytesPerCycle;
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* socName) {
    static std::mutex mutex;
    static fe::PlatFormInfos chosen{};
    static PlatformAscendC instance(&chosen);
    const std::lock_guard lock(mutex);
    if (chosen.soc == nullptr) chosen.soc = socName != nullptr ? ascsim::findSoc(socName) : ascsim::settings().soc;
    if (chosen.soc != nullptr) return &instance;
    ascsim::checkArgument(false, "PlatformAscendCManager::GetInstance", "{}", ascsim::unknownSocMessage(socName));
    return nullptr;
}

}  // namespace platform_ascendc

namespace fe {

uint32_t PlatFormInfos::GetCoreNum() const { return soc->vectorCores; }

uint32_t PlatFormInfos::GetCoreNumByType(const std::string& type) const {
    return type == "VectorCore" ? soc->vectorCores : soc->cubeCores;
}

void PlatFormInfos::GetLocalMemSize(LocalMemType memory, uint64_t& bytes) const {
    platform_ascendc::PlatformAscendC(const_cast<PlatFormInfos*>(this))
        .GetCoreMemSize(static_cast<platform_ascendc::CoreMemType>(memory), bytes);
}

bool PlatFormInfos::GetPlatformRes(const std::string& section, const std::string& key, std::string& value) const {
    const std::string name = soc->name;
    const std::pair<const char*, std::string> entries[] = {
        {"version/SoC_version", name},
        {"version/Short_SoC_version", name.starts_with("Ascend910B") ? "Ascend910B" : "Ascend910_93"},
        {"version/NpuArch", "2201"},
        {"SoCInfo/ai_core_cnt", std::to_string(soc->cubeCores)},
        {"SoCInfo/cube_core_cnt", std::to_string(soc->cubeCores)},
        {"SoCInfo/vector_core_cnt", std::to_string(soc->vectorCores)},
        {"AICoreSpec/cube_freq", std::to_string(soc->clockMhz)},
        {"AICoreintrinsicDtypeMap/Intrinsic_data_move_l12bt", "f32,s32,f16"},
        {"AICoreintrinsicDtypeMap/Intrinsic_fix_pipe_l0c2out", "f32,s32,f16"}};
    const auto* found = std::ranges::find(entries, section + "/" + key, [](const auto& entry) { return entry.first; });
    if (found != std::end(entries)) value = found->second;
    return found != std::end(entries);
}

}  // namespace fe
