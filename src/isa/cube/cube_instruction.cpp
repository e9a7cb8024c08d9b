#include "isa/cube/cube_instruction.h"

namespace ascsim {

void CubeInstruction::requireIn(const LocalRef& view, const char* role, std::initializer_list<Memory> memories) {
    if (std::ranges::contains(memories, view.memory)) return;
    require(view.valid(), "{} is a tensor that was never given memory", role);
    std::string allowed;
    for (const Memory memory : memories) allowed += fmt::format("{}{}", allowed.empty() ? "" : " or ", nameOf(memory));
    core.fail(Kind::BadParameter, call, "{} is in {}, and must be in {}", role, nameOf(view.memory), allowed);
}

LaneMask CubeInstruction::awaitUnitFlags(uint8_t unitFlag, const Footprint& inL0C, uint32_t offset) {
    constexpr uint8_t keep = 2;
    constexpr uint8_t flip = 3;
    if (unitFlag == 0) return 0;
    require(unitFlag == keep || unitFlag == flip, "unitFlag is {}, and must be 0, 2 or 3", unitFlag);
    LaneMask fractals = 0;
    inL0C.forEachRun([&](ByteRange run) {
        fractals |= firstLanes(ceilDiv(offset + run.end, resultFractalBytes)) &
                    ~firstLanes((offset + run.begin) / resultFractalBytes);
    });
    core.pipes.awaitUnitFlags(pipe, fractals, call);
    return unitFlag == flip ? fractals : 0;
}

uint64_t repeatedBits(uint64_t value, Type type) {
    value &= ~0ULL >> (64 - bitsOf(type));
    for (uint32_t width = bitsOf(type); width < 64; width *= 2) value |= value << width;
    return value;
}

void setFeatureMap(const FeatureMap& map, bool right) { Core::current().cube.registers.maps[right] = map; }
void setImagePadding(uint64_t value) { Core::current().cube.registers.padding = value; }
void setImageRepeat(const ImageRepeat& repeat) { Core::current().cube.registers.repeat = repeat; }

void setImageBoundary(uint32_t bytes, const Call& call) {
    Core& core = Core::current();
    core.require(bytes == 0 || (bytes >= 1024 && bytes % blockBytes == 0), call,
                 "the boundary is {}, and must be 0 or a multiple of 32 from 1024", bytes);
    core.cube.registers.boundary = bytes;
}

void setHf32(bool enabled) { Core::current().cube.registers.hf32 = enabled; }
void setHf32Ties(bool awayFromZero) { Core::current().cube.registers.hf32TiesAway = awayFromZero; }
FixpipeRegisters& fixpipeRegisters() { return Core::current().cube.registers.fixpipe; }

void clearUnitFlags(const Call& call) {
    Instruction clear(call, Pipe::Fix);
    clear.run([&cube = clear.core.cube] { cube.unitFlags = 0; });
    clear.core.pipes.resume();
}

}  // namespace ascsim
