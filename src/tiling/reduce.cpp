#include "adv_api/reduce/reduce_tiling.h"
#include "ascsim/abi/axis_reduce.h"
#include "tiling/arguments.h"

namespace AscendC {

void GetReduceSumMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern,
                               bool isSrcInnerPad, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) {
    using ascsim::checkArgument;
    if (!checkArgument(dataType == ge::DT_FLOAT, __func__, "the data type must be DT_FLOAT") ||
        !ascsim::checkRank(srcShape, 2, __func__))
        return;
    checkArgument(isSrcInnerPad, __func__, "isSrcInnerPad must be true on Atlas A2");
    checkArgument(pattern == ReducePattern::AR || pattern == ReducePattern::RA, __func__,
                  "the pattern must be AR or RA");
    maxValue = minValue = ascsim::reduceSumTempBytes(
        {ascsim::dimOf(srcShape, 0), ascsim::dimOf(srcShape, 1), pattern == ReducePattern::AR, isReuseSource});
}

}  // namespace AscendC
