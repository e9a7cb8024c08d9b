#include "check/race_report.h"

namespace ascsim {
namespace {

const char* verb(const Party& party) { return party.writes ? "writes" : "reads"; }

std::string label(const Party& party) {
    return fmt::format("{} {} {} on pipe {}", party.operand.call.name, verb(party), party.operand.role,
                       nameOf(party.pipe));
}

std::string fixFor(const Party& earlier, const Party& later) {
    const std::string where = earlier.operand.call.site == later.operand.call.site
                                  ? fmt::format("between one run of line {} and the next", later.operand.call.site.line)
                                  : fmt::format("after line {} and before line {}", earlier.operand.call.site.line,
                                                later.operand.call.site.line);
    if (earlier.pipe == later.pipe) return fmt::format("put PipeBarrier<PIPE_{}>(); {}", nameOf(later.pipe), where);
    return fmt::format("put SetFlag<HardEvent::{0}>(id); WaitFlag<HardEvent::{0}>(id); {1}",
                       flagName({earlier.pipe, later.pipe}), where);
}

}  // namespace

void RaceReporter::report(const Party& earlier, const Party& later, Memory memory, const Allocation* allocation,
                          ByteRange bytes) {
    // The manual asks for a barrier between all dependent vector calls, but only a late result is known to bite.
    // It asks for one between small Mmads too, which the vendor's own samples leave out.
    const bool doubtful = earlier.pipe == later.pipe &&
                          (later.pipe == Pipe::M || later.harmless || (later.pipe == Pipe::V && later.writes));
    const uint32_t pipeBit = 1U << indexOf(earlier.pipe);
    // Several operands of one call may meet the same earlier call.
    if ((missing_ & pipeBit) != 0 && lastEarlier_ == earlier.operand.call.site) return;
    lastEarlier_ = earlier.operand.call.site;
    if (!doubtful) missing_ |= pipeBit;
    const Call& first = earlier.operand.call;
    const Call& second = later.operand.call;
    core_->report({Kind::Race, doubtful ? Severity::Warning : Severity::Error, second.site, first.site}, [&] {
        Diagnostic found{.message = fmt::format(
                             "{} after {}: {} on pipe {} {} {} bytes {} to {}, which {} on pipe {} may still be {}",
                             later.writes ? "write" : "read", earlier.writes ? "write" : "read", second.name,
                             nameOf(later.pipe), verb(later), nameOf(memory), bytes.begin, bytes.end, first.name,
                             nameOf(earlier.pipe), earlier.writes ? "writing" : "reading"),
                         .locations = {{second.site, label(later)}, {first.site, label(earlier)}},
                         .fix = fixFor(earlier, later)};
        if (allocation != nullptr) found.notes.push_back("in " + allocation->describe());
        else core_->noteBuffer(found, memory, bytes);
        if (autoSyncCovers(core_->kind(), earlier.pipe, later.pipe))
            found.notes.emplace_back("automatic synchronisation would order these, but it is off for this kernel");
        return found;
    });
}

}  // namespace ascsim
