// DumpTensor and assertions.
#include "ascsim/abi/debug.h"

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <numeric>

#include "isa/scalar_values.h"
#include "machine/instruction.h"

namespace ascsim {
namespace {

const char* dumpName(Type type) {
    constexpr const char* names[] = {"bool",  "int4",   "int8",    "uint8",    "int16",   "uint16",  "int32",  "uint32",
                                     "int64", "uint64", "float16", "bfloat16", "float32", "float64", "unknown"};
    return names[static_cast<int>(type)];
}

std::string elementText(const uint8_t* data, Type type, size_t index) {
    uint64_t bits = 0;
    std::memcpy(&bits, data + index * bytesOf(type), bytesOf(type));
    if (isFloating(type)) return fmt::format("{:f}", floatValue(type, bits));
    return type == Type::U64 ? std::to_string(bits) : std::to_string(integerValue(type, bits));
}

// Nested by the shape, with a dash for each element that was not dumped.
void appendNested(std::string& text, const uint8_t* data, Type type, uint32_t count, std::span<const uint32_t> dims,
                  size_t& next) {
    text += '[';
    for (uint32_t i = 0; i < dims.front(); ++i) {
        if (i != 0) text += dims.size() > 1 ? ",\n" : ", ";
        if (dims.size() > 1) appendNested(text, data, type, count, dims.subspan(1), next);
        else text += next < count ? elementText(data, type, next++) : "-";
    }
    text += ']';
}

// The bytes as they are once everything issued so far has run.
const uint8_t* settledBytes(const LocalRef& tensor, uint64_t bytes, const Call& call) {
    Instruction look(call, Pipe::S);
    const uint8_t* data = look.read(tensor, "the tensor", Footprint::contiguous(bytes), 1);
    look.core.pipes.barrier(Pipe::All, call);
    return data;
}

}  // namespace

void printTensor(const LocalRef& tensor, Type type, uint32_t count, const Call& call) {
    Core& core = Core::current();
    core.require(type != Type::I4 && type != Type::Other, call, "this element type cannot be printed");
    const uint8_t* data = settledBytes(tensor, uint64_t{count} * bytesOf(type), call);
    for (uint32_t i = 0; i < count; ++i) {
        const bool endsLine = i + 1 == count || (i + 1) * bytesOf(type) % blockBytes == 0;
        core.outbox().text += elementText(data, type, i) + (endsLine ? '\n' : ' ');
    }
}

int32_t saveTensor(const LocalRef& tensor, const char* path, const Call& call) {
    const uint8_t* data = settledBytes(tensor, tensor.bytes, call);
    std::ofstream file(path, std::ios::binary);
    return file.write(reinterpret_cast<const char*>(data), tensor.bytes).flush() ? 0 : -1;
}

bool insideKernel() { return Core::currentOrNull() != nullptr; }

void dumpTensor(const CopyEnd& tensor, Type type, uint32_t label, uint32_t count, const uint32_t* dims, uint32_t rank,
                const Call& call) {
    Instruction dump(call, Pipe::S);
    const std::span<const uint32_t> shape = rank != 0 ? std::span(dims, rank) : std::span(&count, 1);
    constexpr double mostElements = 1 << 24;
    dump.require(std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies()) <= mostElements,
                 "the shape has more than {} elements", mostElements);
    const Footprint footprint = Footprint::contiguous(uint64_t{count} * bytesOf(type));
    const uint8_t* data = tensor.isGlobal ? dump.global(tensor.global, "the tensor", Mode::Read, type, footprint)
                                          : dump.read(tensor.local, "the tensor", footprint, 1);
    // The device drains its pipes before it dumps.
    dump.core.pipes.barrier(Pipe::All, call);
    if (dump.core.global.hasPendingWrites()) dump.core.endTurn(CoreState::Ready);

    std::string& text = dump.core.outbox().text;
    const uint64_t address = dump.accessCount != 0 ? dump.slots[0].hull.begin : 0;
    text += fmt::format("DumpTensor: desc={}, addr={:#x}, data_type={}, position={}, dump_size={}\n", label, address,
                        dumpName(type), nameOf(tensor.isGlobal ? Memory::GM : tensor.local.memory), count);
    size_t next = 0;
    appendNested(text, data, type, count, shape, next);
    text += '\n';
}

void failAssertion(const char* text, const Call& call) {
    if (Core* core = Core::currentOrNull()) core->fail(Kind::BadParameter, call, "{}", text);
    fmt::print(stderr, "{}:{}: {}: {}\n", call.site.file, call.site.line, call.name, text);
    std::abort();
}

}  // namespace ascsim
