// The Matmul tilers: first each core's share, then the base block, then the buffers.
#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "adv_api/matmul/matmul_tiling.h"
#include "tiling/arguments.h"

namespace ascsim {
namespace {

using matmul_tiling::CubeFormat;
using matmul_tiling::DataType;
using matmul_tiling::TPosition;

constexpr int64_t side = fractalSide;
constexpr int64_t maxExtent = 4080;  // the last multiple of 16 that Mmad takes

template <class... Args>
bool check(bool holds, fmt::format_string<Args...> problem, const Args&... args) {
    return checkArgument<Args...>(holds, "GetTiling", problem, args...);
}

Type typeOf(DataType type) {
    switch (type) {
        case DataType::DT_FLOAT: return Type::F32;
        case DataType::DT_FLOAT16: return Type::F16;
        case DataType::DT_BF16: return Type::BF16;
        case DataType::DT_INT4: return Type::I4;
        case DataType::DT_INT8: return Type::I8;
        case DataType::DT_UINT8: return Type::U8;
        case DataType::DT_INT32: return Type::I32;
        default: return Type::Other;
    }
}

int64_t parts(int64_t size, int64_t part) { return (size + part - 1) / part; }
int64_t padded(int64_t size, int64_t unit) { return parts(size, unit) * unit; }
int64_t sizeOf(const MatmulProblem::Axis& axis) { return axis.size > 0 ? axis.size : axis.whole; }

// One axis of the product, with what has been chosen for it.
struct Axis : MatmulProblem::Axis {
    Axis(const MatmulProblem::Axis& given, int64_t unit, bool divisible)
        : MatmulProblem::Axis(given), length(sizeOf(given)), unit(unit), divisible(divisible) {}

    // The shares that the user's limits allow, largest first.
    std::vector<int64_t> shares(int64_t cores) const {
        if (share > 0) return {std::min<int64_t>(share, length)};
        const int64_t step = std::lcm(base > 0 ? base : unit, std::max(shareUnit, 1));
        std::vector<int64_t> found;
        for (int64_t count = 1; count <= (divisible ? std::min(cores, length) : 1); ++count) {
            const int64_t size = std::min(length, padded(std::max<int64_t>(parts(length, count), minShare), step));
            if ((maxShare <= 0 || size <= maxShare) && (found.empty() || found.back() != size)) found.push_back(size);
        }
        if (found.empty() && divisible && maxShare >= std::max<int64_t>(step, minShare))
            found.push_back(maxShare / step * step);
        return found;
    }

    int64_t smallestBase() const {
        return base > 0 ? base : std::min(padded(std::max(minBase, 1), unit), padded(chosenShare, unit));
    }
    // Equal blocks of at most `limit`, as far as the user's limits allow.
    void chooseBase(int64_t limit) {
        limit = std::max(std::min<int64_t>(limit, maxBase > 0 ? maxBase : maxExtent) / unit, int64_t{1}) * unit;
        chosenBase =
            base > 0 ? base : std::max(padded(parts(chosenShare, parts(chosenShare, limit)), unit), smallestBase());
    }
    bool halveBase() {
        const int64_t before = chosenBase;
        chooseBase(chosenBase / 2);
        return chosenBase < before;
    }

    int64_t length;
    int64_t unit;
    bool divisible;
    int64_t chosenShare = 0;
    int64_t chosenBase = 0;
};

class Tiler {
public:
    Tiler(const MatmulProblem& problem, Type type)
        : problem_(problem),
          bits_(bitsOf(type)),
          block_(std::max<int64_t>(elementsPerBlock(type), side)),
          m_(problem.m, problem.a.transposed ? block_ : side, problem.a.position != TPosition::TSCM),
          n_(problem.n, std::max(problem.b.transposed ? side : block_, resultUnit()),
             problem.b.position != TPosition::TSCM),
          k_(problem.k, block_ * (problem.sparse ? 2 : 1), problem.splitK) {}

    bool run(TCubeTiling& t) {
        if (!check(m_.length > 0 && n_.length > 0 && k_.length > 0,
                   "the shape is {} by {} by {}: call SetShape or SetOrgShape", m_.length, n_.length, k_.length) ||
            !chooseShares() || !chooseBases())
            return false;
        t = problem_.fixed;
        t.usedCoreNum = std::min<int64_t>(cores(m_.chosenShare, n_.chosenShare, k_.chosenShare), problem_.cores);
        t.M = m_.whole > 0 ? m_.whole : m_.length;
        t.N = n_.whole > 0 ? n_.whole : n_.length;
        t.Ka = k_.whole > 0 ? k_.whole : k_.length;
        t.Kb = problem_.wholeKb > 0 ? problem_.wholeKb : k_.length;
        t.singleCoreM = m_.chosenShare;
        t.singleCoreN = n_.chosenShare;
        t.singleCoreK = k_.chosenShare;
        t.baseM = m_.chosenBase;
        t.baseN = n_.chosenBase;
        t.baseK = k_.chosenBase;
        t.batchM = t.batchN = t.singleBatchM = t.singleBatchN = 1;
        CubeSpace space = problem_.space;
        space.l1 -= columnBytes();
        t.shareL1Size = planBuffers(t, tileBytes(m_), tileBytes(n_), space) + columnBytes();
        t.shareL0CSize = t.dbL0C * resultBytes();
        return true;
    }

private:
    bool resultInUb() const {
        return problem_.c.position >= TPosition::VECIN && problem_.c.position <= TPosition::VECCALC;
    }
    int64_t resultUnit() const {
        return problem_.c.format != CubeFormat::ND && bitsOf(typeOf(problem_.c.type)) == 8 ? 2 * side : side;
    }
    int64_t cores(int64_t m, int64_t n, int64_t k) const {
        return std::min<int64_t>(parts(m_.length, m) * parts(n_.length, n), INT32_MAX) * parts(k_.length, k);
    }

    // Roughly the cycles of the busiest core. Kernels are often written for the easy cases, so those are favoured.
    double costOf(double m, double n, double k) const {
        constexpr double macsPerCycle = 4096, bytesPerCycle = 64;
        const int64_t used = cores(m, n, k);
        double cost = padded(m, side) * (padded(n, side) * k) / macsPerCycle +
                      ((m + n) * k * bits_ / 8 + m * n * 4) / bytesPerCycle;
        cost *= parts(used, problem_.cores);
        if (m_.length % int64_t(m) + n_.length % int64_t(n) + k_.length % int64_t(k) != 0) cost *= 1.3;
        // Vector cores come in pairs.
        if (used % 2 != 0 && problem_.cores % 2 == 0) cost *= 1.2;
        // The blocks of a share that is one block wide reach UB as consecutive rows.
        if (resultInUb() && n == n_.base) cost *= 0.75;
        return cost;
    }

    bool chooseShares() {
        const std::vector<int64_t> ms = m_.shares(problem_.cores), ns = n_.shares(problem_.cores),
                                   ks = k_.shares(problem_.cores);
        // More shares than cores only if the user's limits leave no choice.
        std::optional<std::pair<bool, double>> best;
        for (const int64_t k : ks) {
            for (const int64_t n : ns) {
                for (const int64_t m : ms) {
                    const std::pair score(cores(m, n, k) > problem_.cores, costOf(m, n, k));
                    if (best && score >= *best) continue;
                    best = score;
                    m_.chosenShare = m;
                    n_.chosenShare = n;
                    k_.chosenShare = k;
                }
            }
        }
        return check(best.has_value(), "no share of the matrix keeps to SetSingleRange, SetAlignSplit and SetFixSplit");
    }

    int64_t tileBytes(const Axis& lines) const {
        return padded(lines.chosenBase, lines.unit) * padded(k_.chosenBase, 8 * blockBytes / bits_) * bits_ / 8;
    }
    int64_t resultBytes() const { return m_.chosenBase * n_.chosenBase * 4; }
    int64_t columnBytes() const {
        return n_.chosenBase * ((problem_.fixed.isBias != 0 ? 4 : 0) + (problem_.quantisesPerColumn ? 8 : 0));
    }
    bool operandsFit(int64_t copies) const {
        const CubeSpace& space = problem_.space;
        return copies * tileBytes(m_) <= space.l0a && copies * tileBytes(n_) <= space.l0b &&
               copies * (tileBytes(m_) + tileBytes(n_)) + columnBytes() <= space.l1;
    }
    bool halveLarger() {
        return m_.chosenBase > n_.chosenBase ? m_.halveBase() || n_.halveBase() : n_.halveBase() || m_.halveBase();
    }

    bool chooseBases() {
        for (const Axis* axis : {&m_, &n_}) {
            if (!check(axis->base <= padded(axis->chosenShare, axis->unit),
                       "the fixed base of {} is larger than a core's share of {}", axis->base, axis->chosenShare))
                return false;
        }
        // A kernel needs room in UB for what it makes of a block, too.
        const int64_t ubElements = problem_.ubBytes / std::max<int64_t>(bytesOf(typeOf(problem_.c.type)), 1);
        const int64_t area = std::min(problem_.space.l0c / 4, resultInUb() ? ubElements / 3 : INT32_MAX);
        const int64_t widest = problem_.fixed.isBias != 0 ? problem_.biasTableBytes / 4 : maxExtent;
        m_.chooseBase(128);
        n_.chooseBase(std::min({int64_t{256}, widest, area / m_.chosenBase}));
        m_.chooseBase(std::min(int64_t{256}, area / n_.chosenBase));
        k_.chosenBase = k_.smallestBase();
        while (resultBytes() > problem_.space.l0c || !operandsFit(1)) {
            if (!halveLarger())
                return check(false, "a base block of {} by {} by {} does not fit the buffers", m_.chosenBase,
                             n_.chosenBase, k_.chosenBase);
        }
        const int64_t deepest =
            std::min(padded(k_.chosenShare, k_.unit),
                     (k_.maxBase > 0 ? std::min<int64_t>(k_.maxBase, maxExtent) : maxExtent) / k_.unit * k_.unit);
        while (k_.base <= 0 && k_.chosenBase < deepest) {
            const int64_t before = std::exchange(k_.chosenBase, std::min(2 * k_.chosenBase, deepest));
            if (operandsFit(2)) continue;
            k_.chosenBase = before;
            break;
        }
        return check(n_.chosenBase <= widest, "baseN is {}, but the bias table holds {} columns", n_.chosenBase,
                     widest);
    }

    const MatmulProblem& problem_;
    int64_t bits_;
    int64_t block_;
    Axis m_, n_, k_;
};

}  // namespace

bool tileMatmul(const MatmulProblem& problem, TCubeTiling& tiling) {
    const Type type = typeOf(problem.a.type);
    return check(types::cubeInputs.has(type) && type == typeOf(problem.b.type),
                 "on Atlas A2, A and B must both be half, bfloat16, float, int8 or int4") &&
           check(typeOf(problem.c.type) != Type::Other, "Atlas A2 has no result of this type") &&
           Tiler(problem, type).run(tiling);
}

}  // namespace ascsim

namespace matmul_tiling {
namespace {

int32_t setLayout(TCubeTiling& tiling, std::array<int32_t TCubeTiling::*, 5> fields, std::array<int32_t, 5> values) {
    for (size_t i = 0; i < fields.size(); ++i) tiling.*fields[i] = values[i];
    return ascsim::checkArgument(std::ranges::min(values) > 0, "SetLayout", "every axis must be at least 1") ? 0 : -1;
}

void limit(int64_t& bytes, int64_t given, int64_t capacity) {
    bytes = given > 0 ? std::min(given, capacity) : capacity;
}

using T = TCubeTiling;
constexpr ascsim::MatmulProblem chip{};

}  // namespace

MatmulApiTilingBase::MatmulApiTilingBase(const PlatformInfo& platform) {
    SetBufferSpace(platform.l1Size, platform.l0CSize, platform.ubSize);
    limit(problem_.space.l0a, platform.l0ASize, chip.space.l0a);
    limit(problem_.space.l0b, platform.l0BSize, chip.space.l0b);
}

int32_t MatmulApiTilingBase::SetBufferSpace(int32_t l1Size, int32_t l0CSize, int32_t ubSize, int32_t btSize) {
    limit(problem_.space.l1, l1Size, chip.space.l1);
    limit(problem_.space.l0c, l0CSize, chip.space.l0c);
    limit(problem_.ubBytes, ubSize, chip.ubBytes);
    limit(problem_.biasTableBytes, btSize, chip.biasTableBytes);
    return 0;
}

int32_t MatmulApiTilingBase::SetFixSplit(int32_t baseM, int32_t baseN, int32_t baseK) {
    const auto valid = [](int32_t base) {
        return base == -1 || (base > 0 && base % ascsim::side == 0 && base <= ascsim::maxExtent);
    };
    if (!ascsim::checkArgument(valid(baseM) && valid(baseN) && valid(baseK), "SetFixSplit",
                               "the base block is {} by {} by {}, and each must be -1 or a multiple of 16", baseM,
                               baseN, baseK))
        return -1;
    return setAxes(&Axis::base, baseM, baseN, baseK);
}

int32_t MatmulApiTilingBase::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    return setLayout(problem_.fixed,
                     {&T::ALayoutInfoB, &T::ALayoutInfoS, &T::ALayoutInfoN, &T::ALayoutInfoG, &T::ALayoutInfoD},
                     {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    return setLayout(problem_.fixed,
                     {&T::BLayoutInfoB, &T::BLayoutInfoS, &T::BLayoutInfoN, &T::BLayoutInfoG, &T::BLayoutInfoD},
                     {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    return setLayout(problem_.fixed,
                     {&T::CLayoutInfoB, &T::CLayoutInfoS1, &T::CLayoutInfoN, &T::CLayoutInfoG, &T::CLayoutInfoS2},
                     {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k) {
    const int32_t batch = std::max(batchA, batchB);
    return SetALayout(batchA, m, 1, 1, k) | SetBLayout(batchB, n, 1, 1, k) | SetCLayout(batch, m, 1, 1, n) |
           SetBatchNum(batch);
}

int32_t MatmulApiTilingBase::countCores(int32_t& cores, int32_t& alongM, int32_t& alongN) const {
    if (result_.usedCoreNum == 0) return -1;
    cores = result_.usedCoreNum;
    alongM = ascsim::parts(ascsim::sizeOf(problem_.m), result_.singleCoreM);
    alongN = ascsim::parts(ascsim::sizeOf(problem_.n), result_.singleCoreN);
    return 0;
}

}  // namespace matmul_tiling

int32_t MatmulGetTmpBufSize(const TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) {
    sizes = {tiling.shareUbSize, tiling.shareL1Size, tiling.shareL0CSize};
    return 0;
}
