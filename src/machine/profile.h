// The timing model's estimate for one launch, as a value. Times are in microseconds.
#pragma once

#include <array>

#include "machine/events.h"
#include "machine/soc.h"

namespace ascsim {

// A physical core, over all the blocks that it ran.
struct CoreTime {
    CoreKind kind;
    uint32_t index;  // among the cores of its kind
    double us;
    std::array<double, pipeCount> busyUs;
};

struct LineCost {
    Location location;  // labelled with the call's name
    CoreKind kind;
    Pipe pipe;
    uint64_t calls;
    uint64_t globalBytes;
    double us;  // the pipe's busy time, as a mean over the cores of the kind
};

struct BufferUse {
    Memory memory;
    ByteRange range;
    Location created;
};

struct Advice {
    const char* rule;
    Location location;
    std::string evidence;
    std::string fix;
    double gainUs;  // an upper bound
};

struct Traffic {
    double readBytes = 0;
    double writtenBytes = 0;
    double hitBytes = 0;  // of those read, the ones that L2 held
    double memoryBusyUs = 0;
    double l2BusyUs = 0;
    double memoryGbPerSecond = 0;
    double l2GbPerSecond = 0;
};

// Counted as the operations on half that the unit could have done in the same cycles.
struct Arithmetic {
    double operations = 0;
    double peakPerSecond = 0;
};

struct Timeline {
    struct Point {
        uint16_t core;  // an index into Profile::cores
        Pipe pipe;
        double us;
    };
    struct Slice {
        Point begin;
        double us;
        uint32_t line;  // an index into Profile::lines
    };
    // From the end of the work that a flag follows to the start of the work that it held back.
    struct Arrow {
        Point from;
        Point to;
    };

    std::vector<Slice> slices;
    std::vector<Arrow> arrows;
    uint64_t slicesLeftOut = 0;
};

struct Profile {
    const char* soc = nullptr;
    double estimatedUs = 0;
    std::string bound;
    std::vector<CoreTime> cores;
    std::vector<LineCost> lines;  // the costliest first
    std::array<uint32_t, memoryCount> peakBytes{};
    std::vector<BufferUse> buffers;
    Traffic traffic;
    std::array<Arithmetic, 2> arithmetic;  // by CoreKind
    std::vector<Advice> advice;
    Timeline timeline;

    // All zero if the launch has no core of the kind.
    CoreTime meanCore(CoreKind kind) const {
        CoreTime mean{kind, 0, 0, {}};
        const auto count = static_cast<double>(std::ranges::count(cores, kind, &CoreTime::kind));
        for (const CoreTime& core : cores) {
            if (core.kind != kind) continue;
            mean.us += core.us / count;
            for (size_t pipe = 0; pipe < pipeCount; ++pipe) mean.busyUs[pipe] += core.busyUs[pipe] / count;
        }
        return mean;
    }
};

constexpr const char* nameOf(CoreKind kind) { return kind == CoreKind::Cube ? "cube" : "vector"; }

inline std::vector<Pipe> pipesOf(CoreKind kind) {
    using enum Pipe;
    return kind == CoreKind::Cube ? std::vector{M, S, MTE1, MTE2, MTE3, Fix} : std::vector{V, S, MTE2, MTE3};
}

// As msprof names its columns, less "_time" or "_ratio".
inline std::string profilerName(CoreKind kind, Pipe pipe) {
    constexpr const char* names[] = {"scalar", "vec", "mac", "mte1", "mte2", "mte3", "fixpipe", "barrier"};
    return std::string(kind == CoreKind::Cube ? "aic_" : "aiv_") + names[indexOf(pipe)];
}

}  // namespace ascsim
