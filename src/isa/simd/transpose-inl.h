// Turning a small matrix over in registers.
#if defined(ASCSIM_SIMD_TRANSPOSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_SIMD_TRANSPOSE_INL_H
#undef ASCSIM_SIMD_TRANSPOSE_INL_H
#else
#define ASCSIM_SIMD_TRANSPOSE_INL_H
#endif

#include "isa/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// Column c of the rows that rowAt(r) points to goes to dst + c * dstPitch. Both sides are multiples of 16 bytes.
// Interleaving works within 16 bytes, so a wider vector holds two squares: the second from the rows below the first.
template <class T, size_t rows, size_t columns, class RowAt>
HWY_INLINE void transposeMatrix(uint8_t* dst, size_t dstPitch, RowAt rowAt) {
    constexpr size_t side = 16 / sizeof(T);
    const hn::CappedTag<T, std::min(2 * side, rows)> d;
    const hn::Full128<T> piece;
    for (size_t column = 0; column < columns; column += side) {
        for (size_t row = 0; row < rows; row += hn::Lanes(d)) {
            const auto pieceAt = [&](size_t i) HWY_ATTR {
                return hn::LoadU(piece, reinterpret_cast<const T*>(rowAt(row + i)) + column);
            };
            hn::Vec<decltype(d)> v[side];
            HWY_UNROLL(16)
            for (size_t i = 0; i < side; ++i) {
                if constexpr (hn::MaxLanes(decltype(d)()) == side) v[i] = pieceAt(i);
                else v[i] = hn::Combine(d, pieceAt(i + side), pieceAt(i));
            }
            HWY_UNROLL(4)
            for (size_t stage = 1; stage < side; stage *= 2) {
                hn::Vec<decltype(d)> mixed[side];
                HWY_UNROLL(8)
                for (size_t i = 0; i < side / 2; ++i) {
                    mixed[2 * i] = hn::InterleaveLower(d, v[i], v[i + side / 2]);
                    mixed[2 * i + 1] = hn::InterleaveUpper(d, v[i], v[i + side / 2]);
                }
                HWY_UNROLL(16)
                for (size_t i = 0; i < side; ++i) v[i] = mixed[i];
            }
            HWY_UNROLL(16)
            for (size_t i = 0; i < side; ++i) storeAll(v[i], dst + (column + i) * dstPitch + row * sizeof(T));
        }
    }
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
