#include "isa/library/welford_kernel.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/welford_kernel.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

template <Type type>
HWY_INLINE void updateColumns(WelfordBuffers at, size_t count, float reciprocal) {
    const FloatTag d;
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {
        const Floats x = load<type>(d, at.extra, i);
        const Floats oldMean = load<Type::F32>(d, at.inMean, i);
        const Floats oldVariance = load<Type::F32>(d, at.inVariance, i);
        const Floats delta = hn::Sub(x, oldMean);
        const Floats mean = hn::Add(oldMean, hn::Mul(delta, hn::Set(d, reciprocal)));
        store<Type::F32>(d, mean, at.outMean, i, count);
        store<Type::F32>(d, hn::Add(oldVariance, hn::Mul(delta, hn::Sub(x, mean))), at.outVariance, i, count);
    }
}

void update(const WelfordBuffers& buffers, Type type, size_t count, float reciprocal) {
    if (type == Type::F16) updateColumns<Type::F16>(buffers, count, reciprocal);
    else updateColumns<Type::F32>(buffers, count, reciprocal);
}

void finalize(const WelfordBuffers& at, const AscendC::WelfordFinalizePara& p) {
    const FloatTag d;
    const bool uniform = at.extra == nullptr && p.tailCountLength == 0;
    const auto weight = [&](size_t i) HWY_ATTR {
        if (at.extra != nullptr) return hn::ConvertTo(d, load<Type::I32>(hn::RebindToSigned<FloatTag>(), at.extra, i));
        if (uniform) return hn::Set(d, static_cast<float>(p.rnLength));
        const size_t inHead =
            std::min<size_t>(p.headCountLength - std::min<size_t>(i, p.headCountLength), hn::Lanes(d));
        return hn::IfThenElse(hn::FirstN(d, inHead), hn::Set(d, static_cast<float>(p.headCount)),
                              hn::Set(d, static_cast<float>(p.tailCount)));
    };
    const auto meanAt = [&](size_t i) HWY_ATTR { return load<Type::F32>(d, at.inMean, i); };

    const float mean =
        uniform ? p.abRec * sumOfRow(p.abLength, meanAt)
                : p.rRec * sumOfRow(p.abLength, [&](size_t i) HWY_ATTR { return hn::Mul(weight(i), meanAt(i)); });
    const float variance =
        p.rRec * sumOfRow(p.abLength, [&](size_t i) HWY_ATTR {
            const Floats delta = hn::Sub(meanAt(i), hn::Set(d, mean));
            return hn::Add(load<Type::F32>(d, at.inVariance, i), hn::Mul(weight(i), hn::Mul(delta, delta)));
        });
    const float blocks[2][8] = {{mean}, {variance}};
    std::memcpy(at.outMean, blocks[0], blockBytes);
    std::memcpy(at.outVariance, blocks[1], blockBytes);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(update);
HWY_EXPORT(finalize);

void computeWelfordUpdate(const WelfordBuffers& buffers, Type type, size_t count, float reciprocal) {
    HWY_DYNAMIC_DISPATCH(update)(buffers, type, count, reciprocal);
}

void computeWelfordFinalize(const WelfordBuffers& buffers, const AscendC::WelfordFinalizePara& parameters) {
    HWY_DYNAMIC_DISPATCH(finalize)(buffers, parameters);
}

}  // namespace ascsim
#endif
