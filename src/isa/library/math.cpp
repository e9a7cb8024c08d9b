// The element-wise high-level calls: every row of math_ops.def.
#include <array>
#include <bit>
#include <cstring>

#include "ascsim/abi/math_temp.h"
#include "isa/library/library_call.h"
#include "isa/library/math_kernel.h"
#include "isa/vector/kernels.h"

namespace ascsim {
namespace {

constexpr uint32_t basicSteps[] = {
#define ASCSIM_MATH_OP(name, form, supported, host, temp, steps) steps,
#include "ascsim/abi/math_ops.def"
#undef ASCSIM_MATH_OP
};

// 16-bit floats pass through float in chunks that stay in the L1 cache.
constexpr size_t chunkLanes = 1024;
struct alignas(64) Chunk {
    float lanes[chunkLanes];
    uint8_t* bytes() { return reinterpret_cast<uint8_t*>(lanes); }
};

constexpr bool isWidened(Type type) { return type == Type::F16 || type == Type::BF16; }

struct Source {
    const uint8_t* data;  // null for the scalar
    Type type;
};

struct MathWork {
    MathOp op;
    Type type;
    uint8_t* dst;
    Source a;
    Source b;
    float scalar;
    size_t count;

    void operator()() const {
        const MathKernel kernel = mathKernel(op, type);
        alignas(64) std::array<float, widestVector> scalars;
        scalars.fill(scalar);
        const auto stage = [&](Source source, size_t first, size_t lanes, Chunk& chunk) -> LaneSource {
            if (source.data == nullptr) return {scalars.data(), 0};
            if (!isWidened(source.type)) return {reinterpret_cast<const float*>(source.data) + first, 1};
            castKernel(source.type, Type::F32,
                       Rounding::None)({chunk.bytes(), source.data + 2 * first, nullptr, lanes});
            return {chunk.lanes, 1};
        };

        // Two 16-bit integers share a lane.
        const size_t laneBytes = isWidened(type) ? 2 : 4;
        Chunk left;
        Chunk right;
        for (size_t done = 0, total = count * bytesOf(type); done < total;) {
            const size_t bytes = std::min(total - done, chunkLanes * laneBytes);
            const size_t first = done / laneBytes;
            const size_t lanes = roundUp(bytes, widestVector * laneBytes) / laneBytes;
            const bool direct = bytes == lanes * sizeof(float);
            kernel(direct ? reinterpret_cast<float*>(dst + done) : left.lanes, stage(a, first, lanes, left),
                   stage(b, first, lanes, right), scalar, lanes);
            if (isWidened(type))
                castKernel(Type::F32, type, Rounding::Rint)({dst + done, left.bytes(), nullptr, bytes / 2});
            else if (!direct) std::memcpy(dst + done, left.lanes, bytes);
            done += bytes;
        }
    }
};

void addTempSpace(LibraryCall& call, MathOp op, const MathCall& arguments, uint64_t count) {
    MathTempQuery query{bytesOf(arguments.dstType), false, arguments.dstType == Type::I32,
                        arguments.src0 == nullptr || arguments.src1 == nullptr};
    const uint32_t withoutReuse = query.of(op).minBytes;
    query.reuse = arguments.reuseSource;
    const MathTemp temp = query.of(op);
    call.temp(arguments.temp, temp.minBytes, temp.maxBytes(count));
    // The source stands in for the space that reuse saves. The manual says that only a float one does.
    if (temp.minBytes < withoutReuse && arguments.srcType == Type::F32) call.destroy(*arguments.src0, count * 4);
    if (temp.usesHiddenScratch) call.useHiddenScratch();
}

void addCost(LibraryCall& call, MathOp op, const MathCall& arguments, uint64_t count) {
    uint32_t steps = basicSteps[static_cast<size_t>(op)];
    if (op == MathOp::Exp) steps += 3 * static_cast<uint32_t>(arguments.scalar);
    if (bytesOf(arguments.dstType) == 4) return call.recipe(steps, count);
    // Where half needs more room for an element than float does, the device must be converting it and back.
    if (MathTempQuery{2}.of(op).bytesPerElement > MathTempQuery{4}.of(op).bytesPerElement)
        call.recipe(steps + 2, count);
    else call.recipe(steps, ceilDiv(count, 2));
}

}  // namespace

void runMath(MathOp op, const MathCall& arguments) {
    LibraryCall call(arguments.call);
    const Type type = arguments.dstType;
    const Type srcType = arguments.srcType;
    const int64_t count = arguments.count != wholeTensor
                              ? arguments.count
                              : (arguments.src0 != nullptr ? arguments.src0 : arguments.src1)->bytes / bytesOf(srcType);
    call.requireRange("the count", count, 0, UINT32_MAX);
    if (count == 0) return;

    const auto source = [&](const LocalRef* view, const char* role, Type of) {
        return Source{view != nullptr ? call.read(*view, role, count * bytesOf(of)) : nullptr, of};
    };
    const bool hasTwoSources = arguments.src1 != nullptr && op != MathOp::Axpy;
    const Source a = source(arguments.src0, hasTwoSources ? "src0" : "src", srcType);
    const Source b = source(arguments.src1, hasTwoSources ? "src1" : "dst", type);
    uint8_t* dst = call.write(*arguments.dst, "dst", count * bytesOf(type));
    // The manual forbids even an identical source for most of these, but kernels commonly work in place.
    call.forbidOverlap(true);
    addTempSpace(call, op, arguments, count);
    addCost(call, op, arguments, count);
    call.groups = count;

    const float scalar = type == Type::I32 ? std::bit_cast<float>(static_cast<int32_t>(arguments.scalar))
                                           : static_cast<float>(arguments.scalar);
    call.run(MathWork{op, type, dst, a, b, scalar, static_cast<size_t>(count)});
}

}  // namespace ascsim
