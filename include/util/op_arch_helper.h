// Lets an operator's definition name its chips by their instruction set.
#pragma once

#include "platform/soc_spec.h"
#include "register/op_def_registry.h"

namespace Ops::Base {

constexpr NpuArch DAV_2002 = NpuArch::DAV_2002, DAV_2201 = NpuArch::DAV_2201, DAV_3510 = NpuArch::DAV_3510,
                  DAV_5102 = NpuArch::DAV_5102, DAV_9201 = NpuArch::DAV_9201, DAV_9202 = NpuArch::DAV_9202;

}  // namespace Ops::Base

namespace opbase {

struct ArchConfigHelper {
    // The other instruction sets have no chip in ascsim.
    static void AddConfigByArch(ops::OpAICoreDef& core, NpuArch arch,
                                const ops::OpAICoreConfig& config = ops::OpAICoreConfig()) {
        if (arch == NpuArch::DAV_2201) core.AddConfig("ascend910b", config).AddConfig("ascend910_93", config);
    }
};

}  // namespace opbase
