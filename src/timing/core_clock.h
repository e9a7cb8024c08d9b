// The pipes of one physical core in time. Each takes its operations in order, so one pass over a tape times them all.
#pragma once

#include "timing/constants.h"
#include "timing/tape.h"

namespace ascsim::timing {

struct PipeClock {
    double finished() const { return std::max(free, done); }

    double free = 0;  // when it can begin more work
    double done = 0;  // when its last work has taken effect
    double busy = 0;
    std::array<double, model::pipeDepth> starts{};  // of its latest instructions
    uint32_t issued = 0;
    std::deque<double> queuedAt;
};

struct CoreClock {
    PipeClock& operator[](Pipe pipe) { return pipes[indexOf(pipe)]; }
    double& scalar() { return pipes[indexOf(Pipe::S)].free; }
    double finished() const {
        double latest = 0;
        for (const PipeClock& pipe : pipes) latest = std::max(latest, pipe.finished());
        return latest;
    }

    // Charges the scalar unit, and returns when the operation reaches its pipe.
    double issue(Issue kind) {
        static constexpr double cycles[] = {0,
                                            0,
                                            model::flagIssue,
                                            model::queueIssue,
                                            model::instructionIssue,
                                            model::maskedIssue,
                                            model::countedIssue};
        // The pipe has been told already when a deferred operation was issued.
        if (kind == Issue::Deferred) return 0;
        pipes[indexOf(Pipe::S)].busy += cycles[static_cast<size_t>(kind)];
        return scalar() += cycles[static_cast<size_t>(kind)];
    }
    // When an instruction can start. The scalar unit stalls while the pipe's queue is full.
    double admit(Pipe to, Issue kind) {
        PipeClock& pipe = (*this)[to];
        double& oldest = pipe.starts[pipe.issued++ % model::pipeDepth];
        if (kind != Issue::Deferred) scalar() = std::max(scalar(), oldest);
        return oldest = std::max(issue(kind), pipe.free);
    }

    std::array<PipeClock, pipeCount> pipes;
    double flags[pipeCount][pipeCount][flagsPerPair] = {};
    double lastMmad = 0;  // its cycles
    double began = 0;
    bool started = false;
    bool lent = false;  // to a vector core's call
};

}  // namespace ascsim::timing
