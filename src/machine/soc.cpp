#include "machine/soc.h"

#include <fmt/core.h>

#include <boost/algorithm/string/predicate.hpp>

namespace ascsim {
namespace {

constexpr uint64_t mib = 1ULL << 20;
constexpr uint64_t gib = 1ULL << 30;

// The memory size of the 910B2C, 9391 and 9392 is not published; they get that of their siblings.
constexpr Soc socs[] = {
    {"Ascend910B1", 24, 48, 1850, 192 * mib, 64 * gib},    {"Ascend910B2", 24, 48, 1800, 192 * mib, 64 * gib},
    {"Ascend910B2C", 24, 48, 1800, 192 * mib, 64 * gib},   {"Ascend910B3", 20, 40, 1800, 192 * mib, 64 * gib},
    {"Ascend910B4", 20, 40, 1500, 96 * mib, 32 * gib},     {"Ascend910B4-1", 20, 40, 1500, 168 * mib, 32 * gib},
    {"Ascend910_9362", 20, 40, 1500, 168 * mib, 32 * gib}, {"Ascend910_9372", 20, 40, 1800, 192 * mib, 64 * gib},
    {"Ascend910_9381", 24, 48, 1800, 192 * mib, 64 * gib}, {"Ascend910_9382", 24, 48, 1800, 192 * mib, 64 * gib},
    {"Ascend910_9391", 24, 48, 1850, 192 * mib, 64 * gib}, {"Ascend910_9392", 24, 48, 1850, 192 * mib, 64 * gib},
};

}  // namespace

std::span<const Soc> knownSocs() { return socs; }

const Soc* findSoc(std::string_view name) {
    for (const Soc& soc : socs) {
        if (boost::iequals(name, soc.name)) return &soc;
    }
    return nullptr;
}

std::string unknownSocMessage(std::string_view name) {
    std::string message = fmt::format("unknown SoC '{}'; ascsim models", name);
    for (const Soc& soc : socs) message += fmt::format(" {}", soc.name);
    return message;
}

}  // namespace ascsim
