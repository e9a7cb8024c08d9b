#include "operators/numbers.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "ascsim/numbers.h"
#include "operators/values.h"

namespace ascsim {
namespace {

template <class Visit>
void withElement(ge::DataType type, const Visit& visit) {
    switch (type) {
        case ge::DT_BOOL: return visit(bool{});
        case ge::DT_INT8: return visit(int8_t{});
        case ge::DT_UINT8: return visit(uint8_t{});
        case ge::DT_INT16: return visit(int16_t{});
        case ge::DT_UINT16: return visit(uint16_t{});
        case ge::DT_INT32: return visit(int32_t{});
        case ge::DT_UINT32: return visit(uint32_t{});
        case ge::DT_INT64: return visit(int64_t{});
        case ge::DT_UINT64: return visit(uint64_t{});
        case ge::DT_FLOAT16: return visit(half{});
        case ge::DT_BF16: return visit(bfloat16_t{});
        case ge::DT_FLOAT: return visit(float{});
        case ge::DT_DOUBLE: return visit(double{});
        default: throw std::invalid_argument(std::string("ascsim cannot convert ") + nameOf(type) + " on the host");
    }
}

// Every element passes through one of these two, which saves a loop for each pair of types.
template <class Wide>
void convertThrough(void* dst, ge::DataType to, const void* src, ge::DataType from, uint64_t count) {
    std::vector<Wide> values(count);
    withElement(from, [&]<class From>(From) {
        using Plain = std::conditional_t<std::is_class_v<From>, float, From>;
        std::transform(static_cast<const From*>(src), static_cast<const From*>(src) + count, values.begin(),
                       [](From value) { return static_cast<Wide>(static_cast<Plain>(value)); });
    });
    withElement(to, [&]<class To>(To) {
        using Plain = std::conditional_t<std::is_class_v<To>, float, To>;
        std::ranges::transform(values, static_cast<To*>(dst), [](Wide value) { return To(static_cast<Plain>(value)); });
    });
}

}  // namespace

void convertElements(void* dst, ge::DataType to, const void* src, ge::DataType from, uint64_t count) {
    if (to == from) std::copy_n(static_cast<const char*>(src), ge::GetSizeInBytes(count, to), static_cast<char*>(dst));
    else if (from == ge::DT_INT64 || from == ge::DT_INT32) convertThrough<int64_t>(dst, to, src, from, count);
    else convertThrough<double>(dst, to, src, from, count);
}

void fillWith(void* dst, uint64_t bytes, ge::DataType type, double value) {
    auto* begin = static_cast<char*>(dst);
    std::fill_n(begin, bytes, 0);
    if (value == 0 || bytes == 0) return;
    convertElements(dst, type, &value, ge::DT_DOUBLE, 1);
    for (uint64_t done = ge::GetSizeByDataType(type); done < bytes; done *= 2)
        std::memcpy(begin + done, begin, std::min(done, bytes - done));
}

}  // namespace ascsim
