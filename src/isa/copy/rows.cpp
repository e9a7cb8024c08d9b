#include "isa/copy/rows.h"

#include <cstring>

#include "isa/simd/blocks.h"

namespace ascsim {
namespace {

// Covers a burst of `piece` to twice `piece` bytes with two moves that may overlap.
template <size_t piece>
void moveInTwoPieces(uint8_t* dst, const uint8_t* src, BurstLayout layout) {
    const uint64_t second = layout.length - piece;
    for (uint32_t left = layout.count; left != 0; --left, dst += layout.dstPitch, src += layout.srcPitch) {
        std::memmove(dst, src, piece);
        std::memmove(dst + second, src + second, piece);
    }
}

using WordPair = uint64_t __attribute__((vector_size(16)));

// Fills one block of each row with wordOf(row).
template <class WordOf>
void fillColumn(uint8_t* block, uint64_t pitch, uint32_t rows, WordOf wordOf) {
    for (uint32_t row = 0; row < rows; ++row, block += pitch) {
        const uint64_t word = wordOf(row);
        const WordPair words{word, word};
        std::memcpy(block, &words, sizeof words);
        std::memcpy(block + sizeof words, &words, sizeof words);
    }
}

template <class Element>
void fillWithFirstElements(uint8_t* block, const uint8_t* src, BurstLayout layout) {
    fillColumn(block, layout.dstPitch, layout.count, [=](uint32_t row) {
        Element first;
        std::memcpy(&first, src + row * layout.srcPitch, sizeof first);
        return repeatedElement(first, sizeof first);
    });
}

}  // namespace

void moveBursts(uint8_t* dst, const uint8_t* src, BurstLayout layout) {
    static constexpr std::array movers{moveInTwoPieces<1>, moveInTwoPieces<2>, moveInTwoPieces<4>, moveInTwoPieces<8>,
                                       moveInTwoPieces<16>};
    if (layout.length >= blockBytes) moveRows(dst, layout.dstPitch, src, layout.srcPitch, layout.length, layout.count);
    else if (layout.length != 0) movers[63 - __builtin_clzll(layout.length)](dst, src, layout);
}

uint8_t* PaddedRows::addDestination(Instruction& instruction, const LocalRef& dst, Mode fillerMode) const {
    const auto columns = [&](ByteRange range) {
        Footprint footprint = Footprint::strided(range.size(), range.empty() ? 0 : layout.count, layout.dstPitch);
        footprint.start = range.begin;
        return footprint;
    };
    uint8_t* first = instruction.write(dst, "dst", columns({left, left + layout.length}));
    if (left != 0) instruction.local(dst, "the padding", fillerMode, columns({0, left}));
    instruction.local(dst, "the padding", fillerMode, columns({left + layout.length, row}));
    return first;
}

// Whole blocks of filler go first, and the payload over them.
void PaddedRows::move(uint8_t* dst, const uint8_t* src, std::optional<uint64_t> filler) const {
    static constexpr std::array byFirstElement{fillWithFirstElements<uint8_t>, fillWithFirstElements<uint16_t>,
                                               fillWithFirstElements<uint32_t>, fillWithFirstElements<uint64_t>};
    const uint64_t word = repeatedElement(filler.value_or(0), elementBytes);
    const auto fill = [&](uint64_t begin, uint64_t end) {
        for (uint8_t* block = dst + begin; block < dst + end; block += blockBytes) {
            if (filler) fillColumn(block, layout.dstPitch, layout.count, [word](uint32_t) { return word; });
            else byFirstElement[__builtin_ctz(elementBytes)](block, src, layout);
        }
    };
    fill(0, left);
    fill(roundDown(left + layout.length, blockBytes), row);
    moveBursts(dst + left, src, layout);
}

}  // namespace ascsim
