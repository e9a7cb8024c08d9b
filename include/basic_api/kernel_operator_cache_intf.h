// The scalar unit's data cache.
#pragma once

#include "basic_api/kernel_tensor.h"

namespace AscendC {

enum class CacheLine : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <class T, CacheLine extent, DcciDst target = DcciDst::CACHELINE_OUT>
void DataCacheCleanAndInvalid(const GlobalTensor<T>& tensor) {
    if (target != DcciDst::CACHELINE_UB)
        ascsim::cleanAndInvalidate(extent == CacheLine::SINGLE_CACHE_LINE ? tensor.bytesAt() : nullptr);
}

// Scalar access to UB is always coherent here.
template <class T, CacheLine extent, DcciDst target>
void DataCacheCleanAndInvalid(const LocalTensor<T>& /*tensor*/) {
    if (extent == CacheLine::ENTIRE_DATA_CACHE && target != DcciDst::CACHELINE_UB) ascsim::cleanAndInvalidate(nullptr);
}

// Preloading changes how long a kernel takes, never its result, and is over at once.
template <class Offset>
void DataCachePreload(const GlobalTensor<uint64_t>& /*src*/, Offset /*offset*/) {}
inline void ICachePreLoad(int64_t /*length*/) {}
inline int64_t GetICachePreloadStatus() { return 0; }

template <class T>
T ReadGmByPassDCache(T* address, ASCSIM_SITE) {
    static_assert(std::is_integral_v<T>, "ReadGmByPassDCache: Atlas A2 supports only integers");
    return static_cast<T>(ascsim::readBypassingCache(const_cast<const std::remove_cv_t<T>*>(address), ascsim::typeOf<T>,
                                                     {"ReadGmByPassDCache", site}));
}

template <class T>
void WriteGmByPassDCache(T* address, std::remove_cv_t<T> value, ASCSIM_SITE) {
    static_assert(std::is_integral_v<T>, "WriteGmByPassDCache: Atlas A2 supports only integers");
    ascsim::writeBypassingCache(const_cast<std::remove_cv_t<T>*>(address), ascsim::typeOf<T>, ascsim::scalarBits(value),
                                {"WriteGmByPassDCache", site});
}

}  // namespace AscendC
