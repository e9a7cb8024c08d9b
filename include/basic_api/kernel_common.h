// Positions, pipes, events and the constants of the hardware.
#pragma once

#include "ascsim/abi/buffers.h"
#include "ascsim/kernel_launch.h"
#include "ascsim/numbers.h"

enum pipe_t : int { PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_ALL, PIPE_FIX = 10 };
enum event_t : int { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

// Users may declare what these two hold for themselves, in any scope, so they are reached by using-directives.
namespace ascsim::builtins {}
namespace ascsim::helpers {}
using namespace ascsim::builtins;

namespace AscendC {

using namespace ascsim::helpers;

template <class T>
using PrimT = ascsim::Element<T>;

enum class TPosition : uint8_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    C2PIPE2GM,
    C2PIPE2LOCAL,
    MAX
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

// The value holds both pipes, three bits each.
#define ASCSIM_EVENT(from, to, fromPipe, toPipe) \
    from##_##to = static_cast<int>(ascsim::Pipe::fromPipe) * 8 + static_cast<int>(ascsim::Pipe::toPipe)
#define ASCSIM_EVENTS_FROM(from, pipe)                                                              \
    ASCSIM_EVENT(from, S, pipe, S), ASCSIM_EVENT(from, V, pipe, V), ASCSIM_EVENT(from, M, pipe, M), \
        ASCSIM_EVENT(from, MTE1, pipe, MTE1), ASCSIM_EVENT(from, MTE2, pipe, MTE2),                 \
        ASCSIM_EVENT(from, MTE3, pipe, MTE3), ASCSIM_EVENT(from, FIX, pipe, Fix)
enum class HardEvent : uint8_t {
    ASCSIM_EVENTS_FROM(S, S),
    ASCSIM_EVENTS_FROM(V, V),
    ASCSIM_EVENTS_FROM(M, M),
    ASCSIM_EVENTS_FROM(MTE1, MTE1),
    ASCSIM_EVENTS_FROM(MTE2, MTE2),
    ASCSIM_EVENTS_FROM(MTE3, MTE3),
    ASCSIM_EVENTS_FROM(FIX, Fix),
    MAX,
};
#undef ASCSIM_EVENTS_FROM
#undef ASCSIM_EVENT

using TEventID = int8_t;

constexpr int32_t DEFAULT_BLK_NUM = 8;
constexpr int32_t DEFAULT_BLK_STRIDE = 1;
constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
constexpr uint16_t ONE_BLK_SIZE = 32;
constexpr uint8_t PAD_SIZE = 4;
constexpr uint16_t ONE_REPEAT_BYTE_SIZE = 256;
constexpr uint8_t MAX_REPEAT_TIMES = 255;
constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
constexpr int32_t ONE_BLK_FLOAT_NUM = 8;
constexpr int32_t B32_BYTE_SIZE = 4;
constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;
constexpr int32_t BLOCK_CUBE = 16;
constexpr int32_t DEFAULT_C0_SIZE = 32;
constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1;
constexpr uint8_t DEFAULT_DATA_COPY_STRIDE = 0;
constexpr uint32_t TOTAL_UB_SIZE = 192 * 1024;
// The UB below the scratch area of Select.
constexpr uint32_t TOTAL_VEC_LOCAL_SIZE = 184 * 1024;
constexpr uint32_t TOTAL_L1_SIZE = 512 * 1024 - 128;
constexpr uint32_t TOTAL_L0A_SIZE = 64 * 1024;
constexpr uint32_t TOTAL_L0B_SIZE = 64 * 1024;
constexpr uint32_t TOTAL_L0C_SIZE = 128 * 1024;
constexpr uint32_t RESERVED_WORKSPACE = 16 << 20;

}  // namespace AscendC

namespace ascsim {

constexpr Pipe pipeOf(pipe_t pipe) {
    if (pipe == PIPE_FIX) return Pipe::Fix;
    return pipe >= PIPE_S && pipe < PIPE_ALL ? static_cast<Pipe>(pipe) : Pipe::All;
}

constexpr PipePair pipesOf(AscendC::HardEvent event) {
    return {static_cast<Pipe>(static_cast<int>(event) / 8 % 7), static_cast<Pipe>(static_cast<int>(event) % 8 % 7)};
}

constexpr Memory memoryOf(AscendC::TPosition position) {
    using AscendC::TPosition;
    switch (position) {
        case TPosition::VECIN:
        case TPosition::VECOUT:
        case TPosition::VECCALC: return Memory::UB;
        case TPosition::A1:
        case TPosition::B1:
        case TPosition::C1:
        case TPosition::TSCM: return Memory::L1;
        case TPosition::A2: return Memory::L0A;
        case TPosition::B2: return Memory::L0B;
        case TPosition::C2: return Memory::Bias;
        case TPosition::CO1: return Memory::L0C;
        case TPosition::C2PIPE2GM: return Memory::FixBuffer;
        default: return Memory::GM;
    }
}

constexpr Place placeOf(AscendC::TPosition position) { return {memoryOf(position), static_cast<uint8_t>(position)}; }

}  // namespace ascsim

// Refuses at compile time what would not build for the device either. `supported` is written with the names in
// ascsim::types, and docs/api.md is generated from these messages.
#define ASCSIM_REQUIRE_TYPE(call, T, supported) \
    static_assert(                              \
        [] {                                    \
            using namespace ::ascsim::types;    \
            return supported;                   \
        }()                                     \
            .has(::ascsim::typeOf<T>),          \
        #call ": Atlas A2 does not support this element type; it takes " #supported)
