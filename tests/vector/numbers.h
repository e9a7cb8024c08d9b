// A plain model of each element type, which shares nothing with the library's conversions.
#pragma once

#include <cstring>

#include "vector/kernels.h"

namespace ascsim::test {

// Holds every int64_t exactly.
using Number = long double;

struct FloatFormat {
    int fractionBits;
    int exponentBits;

    int bias() const { return (1 << (exponentBits - 1)) - 1; }
    // The spacing of the format's numbers near a finite value.
    Number unitAt(Number value) const {
        return std::ldexp(1.0, std::max(value == 0 ? INT16_MIN : std::ilogb(value), 1 - bias()) - fractionBits);
    }
    Number largest() const { return std::ldexp(2 - std::ldexp(1.0, -fractionBits), bias()); }
};

inline bool isFloat(Type type) { return type == Type::F16 || type == Type::BF16 || type == Type::F32; }
inline FloatFormat formatOf(Type type) {
    return type == Type::F16 ? FloatFormat{10, 5} : FloatFormat{type == Type::BF16 ? 7 : 23, 8};
}

inline Number valueOf(Type type, uint64_t bits) {
    const int spare = 64 - static_cast<int>(bitsOf(type));
    if (type == Type::U8) return bits;
    if (!isFloat(type)) return static_cast<int64_t>(bits << spare) >> spare;
    const FloatFormat format = formatOf(type);
    const uint64_t one = 1ULL << format.fractionBits;
    const int exponent = static_cast<int>(bits >> format.fractionBits) & (2 * format.bias() + 1);
    const double special = bits % one == 0 ? INFINITY : NAN;
    const double magnitude = exponent > 2 * format.bias()
                                 ? special
                                 : std::ldexp(bits % one + (exponent != 0 ? one : 0),
                                              std::max(exponent, 1) - format.bias() - format.fractionBits);
    return static_cast<int64_t>(bits << spare) < 0 ? -magnitude : magnitude;
}

// Every pattern of a type of up to 16 bits. Of a wider one, runs of ones with their neighbours, and a random sample.
inline std::vector<uint64_t> patternsOf(Type type) {
    const uint32_t width = bitsOf(type);
    if (width <= 16) return counting<uint64_t>(size_t{1} << width);
    std::vector<uint64_t> patterns;
    std::mt19937_64 random(1);
    const auto add = [&](uint64_t bits) { patterns.push_back(bits << (64 - width) >> (64 - width)); };
    for (uint32_t high = 0; high < width; ++high) {
        for (uint32_t low = 0; low <= high; ++low) {
            const uint64_t run = (2ULL << high) - (1ULL << low);
            for (const uint64_t bits : {run, run - 1, run + 1, -run, uint64_t{1ULL << high | 1ULL << low}}) add(bits);
        }
    }
    for (int i = 0; i < 8192; ++i) {
        // Short mantissas make ties, and these exponents span half and the integers.
        const uint64_t bits = random() << random() % 24;
        add(random());
        add(type == Type::F32 ? (bits & 0x807FFFFF) | (100 + random() % 93) << 23
                              : static_cast<int64_t>(bits) >> random() % 64);
    }
    for (const uint64_t limit : {0x477FE000, 0x477FF000, 0x46FFFF00, 0x4F000000, 0x5F000000, 0x3F000000, 0x33000000}) {
        for (const uint64_t bits : {limit - 1, limit, limit + 1}) {
            add(bits);
            add(bits | 1U << 31);
        }
    }
    return patterns;
}

// Issues a counted call with one source for each UB-sized chunk of the patterns, and returns the results' patterns.
inline std::vector<uint64_t> applyTo(const std::vector<uint64_t>& patterns, Type from, Type to,
                                     const std::function<void(const VectorCall&)>& issue) {
    constexpr size_t chunk = 8192;
    std::vector<uint64_t> results(patterns.size());
    runClean([&] {
        Ub ub;
        const auto src = ub.tensor<uint64_t>(chunk);
        const auto dst = ub.tensor<uint64_t>(chunk);
        auto* in = reinterpret_cast<uint64_t*>(src.GetPhyAddr());
        const auto* out = reinterpret_cast<const uint64_t*>(dst.GetPhyAddr());
        const uint32_t widest = std::max({bitsOf(from), bitsOf(to), 16U});
        for (size_t first = 0; first < patterns.size(); first += chunk) {
            const size_t count = std::min(chunk, patterns.size() - first);
            std::fill_n(in, chunk, 0);
            for (size_t i = 0; i < count; ++i)
                in[i * bitsOf(from) / 64] |= patterns[first + i] << i * bitsOf(from) % 64;
            issue({{"the call", Site::here()},
                   firstElements(true, static_cast<int64_t>(count)),
                   {&dst.view, to, {1, 8 * bitsOf(to) / widest}},
                   {&src.view, from, {1, 8 * bitsOf(from) / widest}},
                   {},
                   0});
            for (size_t i = 0; i < count; ++i)
                results[first + i] = out[i * bitsOf(to) / 64] >> i * bitsOf(to) % 64 & ~0ULL >> (64 - bitsOf(to));
        }
    });
    return results;
}

// Tells the two zeros apart, but not one NaN from another.
inline bool identical(Number a, Number b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

}  // namespace ascsim::test
