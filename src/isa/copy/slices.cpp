// The DataCopy that takes a slice of each dimension.
#include "isa/copy/bursts.h"

namespace ascsim {
namespace {

constexpr uint32_t maxRank = 8;

// The bursts of one operand, numbered in the order in which they move.
class Slices {
public:
    Slices(const AscendC::SliceInfo* slices, uint32_t rank, uint32_t elementBytes, const char* role, const Call& call)
        : rank_(rank) {
        Core& core = Core::current();
        uint64_t unit = elementBytes;
        for (uint32_t dim = 0; dim < rank; ++dim) {
            const AscendC::SliceInfo& slice = slices[dim];
            core.require(slice.startIndex <= slice.endIndex && slice.endIndex <= slice.shapeValue, call,
                         "{}[{}] runs from {} to {} in a dimension of {}", role, dim, slice.startIndex, slice.endIndex,
                         slice.shapeValue);
            core.require(dim == 0 ? slice.burstLen != 0 : slice.burstLen == 1, call,
                         "{}[{}].burstLen is {}: it must be positive in the first dimension and 1 in the others", role,
                         dim, slice.burstLen);
            core.require(unit * static_cast<LaneMask>(slice.shapeValue) >> 40 == 0, call,
                         "{} describes more than any device holds", role);
            const uint64_t step = (dim == 0 ? uint64_t{slice.burstLen} * blockBytes / elementBytes : 1) + slice.stride;
            const uint64_t span = uint64_t{slice.endIndex} - slice.startIndex + 1 + slice.stride;
            core.require(dim != 0 || span % step == 0, call,
                         "{}[0] runs from {} to {}, which is not a whole number of {}-block bursts {} elements apart",
                         role, slice.startIndex, slice.endIndex, slice.burstLen, slice.stride);
            counts_[dim] = span / step;
            pitches_[dim] = counts_[dim] > 1 ? step * unit : 0;
            start_ += slice.startIndex * unit;
            bursts_ *= counts_[dim];
            unit *= slice.shapeValue;
        }
    }

    uint64_t bursts() const { return bursts_; }
    uint64_t pitch() const { return pitches_[0]; }
    uint64_t leftInRow(uint64_t burst) const { return counts_[0] - burst % counts_[0]; }
    uint64_t offsetOf(uint64_t burst) const {
        uint64_t offset = start_;
        for (uint32_t dim = 0; dim < rank_; burst /= counts_[dim++]) offset += burst % counts_[dim] * pitches_[dim];
        return offset;
    }

private:
    uint32_t rank_;
    uint64_t start_ = 0;
    uint64_t bursts_ = 1;
    std::array<uint64_t, maxRank> counts_{};
    std::array<uint64_t, maxRank> pitches_{};
};

}  // namespace

void copySlices(const CopyEnd& dst, const CopyEnd& src, Type type, const AscendC::SliceInfo* dstSlices,
                const AscendC::SliceInfo* srcSlices, uint32_t rank, const Call& call) {
    Core& core = Core::current();
    core.require(rank >= 1 && rank <= maxRank, call, "dimValue is {}, outside its range of 1 to {}", rank, maxRank);
    core.require(type != Type::I4 && type != Type::Other, call, "cannot slice this element type");
    const Slices to(dstSlices, rank, bytesOf(type), "dstSliceInfo", call);
    const Slices from(srcSlices, rank, bytesOf(type), "srcSliceInfo", call);
    core.require(dstSlices->burstLen == srcSlices->burstLen && to.bursts() == from.bursts(), call,
                 "src has {} bursts of {} blocks, but dst has {} of {}", from.bursts(), srcSlices->burstLen,
                 to.bursts(), dstSlices->burstLen);
    const uint64_t localPitch = (dst.isGlobal ? from : to).pitch();
    if (localPitch % blockBytes != 0)
        core.fail(Kind::Misaligned, call, "the bursts are {} bytes apart in UB, not a multiple of 32", localPitch);

    const uint64_t length = uint64_t{srcSlices->burstLen} * blockBytes;
    for (uint64_t burst = 0; burst < to.bursts();) {
        const auto count = static_cast<uint32_t>(std::min(to.leftInRow(burst), from.leftInRow(burst)));
        copyBursts(advanced(dst, to.offsetOf(burst)), advanced(src, from.offsetOf(burst)), type,
                   {length, count, to.pitch(), from.pitch()}, call);
        burst += count;
    }
}

}  // namespace ascsim
