// The LoadData that unfolds a feature map into the matrix of a convolution (image to column).
#include <cstring>

#include "isa/cube/cube_instruction.h"
#include "isa/simd/work_space.h"

namespace ascsim {
namespace {

// The map is stored as planes of one block of channels for each pixel, and then a plane of the channels left over.
// A row of the matrix holds, for each plane, the pixels under the filter.
struct Unfolding {
    Unfolding(const ImageLoad& load, Type type, const CubeRegisters& registers, uint32_t origin)
        : load(load),
          map(registers.maps[load.rightMap]),
          repeat(registers.repeat),
          padding(repeatedBits(registers.padding, type)),
          origin(origin),
          boundary(registers.boundary),
          perBlock(elementsPerBlock(type)),
          planes(load.channels / perBlock),
          tailBytes(load.channels % perBlock * bitsOf(type) / 8),
          taps(load.x.filter * load.y.filter),
          width(outputs(map.left + map.width + map.right, load.x)),
          height(outputs(map.top + map.height + map.bottom, load.y)),
          rowsOnce(roundUp(load.mCount, repeat.count > 1 && !repeat.alongK ? fractalSide : 1)),
          blocksOnce(ceilDiv(load.kCount, perBlock)),
          rows(rowsOnce * (repeat.alongK ? 1 : repeat.count)),
          blocks(blocksOnce * (repeat.alongK ? repeat.count : 1)) {}

    static int64_t outputs(int64_t padded, ImageLoad::Axis axis) {
        const int64_t window = (axis.filter - 1LL) * axis.dilation + 1;
        return padded < window ? 0 : (padded - window) / std::max(axis.stride, 1U) + 1;
    }
    uint64_t pixels() const { return uint64_t{map.height} * map.width; }
    uint64_t planeBytes() const { return pixels() * blockBytes; }
    uint64_t rowAt(uint32_t row) const {
        return load.mStart + row % rowsOnce + uint64_t{row} / rowsOnce * repeat.stride * fractalSide;
    }
    uint64_t blockAt(uint32_t block) const {
        return load.kStart / perBlock + block % blocksOnce + uint64_t{block} / blocksOnce * repeat.stride;
    }

    // The map is then an NZ matrix already.
    bool isPlainMatrix() const {
        return taps == 1 && load.x.stride == 1 && load.y.stride == 1 && repeat.count == 1 && boundary == 0 &&
               (map.left | map.right | map.top | map.bottom) == 0 && blockAt(blocks - 1) < planes &&
               load.mStart < pixels();
    }
    Footprint source() const {
        if (isPlainMatrix()) {
            Footprint part =
                Footprint::strided(std::min<uint64_t>(rows, pixels() - load.mStart) * blockBytes, blocks, planeBytes());
            part.start = blockAt(0) * planeBytes() + uint64_t{load.mStart} * blockBytes;
            return part;
        }
        const uint64_t begin = std::min<uint64_t>(blockAt(0) / taps, planes) * planeBytes();
        const uint64_t lastPlane = blockAt(blocks - 1) / taps;
        const uint64_t end =
            lastPlane < planes ? (lastPlane + 1) * planeBytes() : planes * planeBytes() + pixels() * tailBytes;
        return Footprint::contiguous(end - begin, begin);
    }

    // Leaves the padding where the window is off the map.
    void copyPixel(uint8_t* out, const uint8_t* l1, uint64_t row, uint64_t plane, uint64_t tap) const {
        const int64_t x = row % width * load.x.stride + tap % load.x.filter * load.x.dilation - map.left;
        const int64_t y = row / width * load.y.stride + tap / load.x.filter * load.y.dilation - map.top;
        if (x < 0 || y < 0 || x >= map.width || y >= map.height || tap >= taps) return;
        const uint32_t bytes = plane < planes ? blockBytes : tailBytes;
        const uint64_t address = origin + plane * planeBytes() + (y * map.width + x) * bytes;
        std::memcpy(out, l1 + (boundary != 0 ? address % boundary : address), bytes);
    }

    void unfold(uint8_t* matrix, uint64_t pitch, const uint8_t* l1) const {
        for (uint32_t block = 0; block < blocks; ++block) {
            const uint64_t column = blockAt(block);
            for (uint32_t row = 0; row < rows && rowAt(row) < static_cast<uint64_t>(width * height); ++row) {
                uint8_t* out = matrix + block * pitch + row * blockBytes;
                if (column / taps < planes) {
                    copyPixel(out, l1, rowAt(row), column / taps, column % taps);
                    continue;
                }
                const uint64_t firstByte = (column - uint64_t{planes} * taps) * blockBytes;
                for (uint32_t byte = 0; tailBytes != 0 && byte < blockBytes; byte += tailBytes)
                    copyPixel(out + byte, l1, rowAt(row), planes, (firstByte + byte) / tailBytes);
            }
        }
    }

    ImageLoad load;
    FeatureMap map;
    ImageRepeat repeat;
    uint64_t padding;
    uint32_t origin;
    uint32_t boundary;
    uint32_t perBlock;
    uint32_t planes;
    uint32_t tailBytes;
    uint32_t taps;
    int64_t width;
    int64_t height;
    uint32_t rowsOnce;
    uint32_t blocksOnce;
    uint32_t rows;
    uint32_t blocks;
};

MatrixLoad gridLoadOf(const Unfolding& image, Type type, Memory target, bool transpose) {
    const auto rowFractals = static_cast<uint32_t>(ceilDiv(image.rows, fractalSide));
    if (!transpose) return {type, rowFractals, image.blocks, image.planeBytes(), false};
    // Transposed floats fill whole squares of L0A, which is what Mmad's kDirectionAlign is for.
    const uint64_t depth = target == Memory::L0A ? rowFractals * fractalSide : image.rows;
    return {type, static_cast<uint32_t>(ceilDiv(image.blocks * image.perBlock, fractalSide)),
            static_cast<uint32_t>(ceilDiv(depth, image.perBlock)), image.planeBytes(), true};
}

}  // namespace

void loadImage(const LocalRef& dst, const LocalRef& src, Type type, const ImageLoad& shape, const Call& call) {
    if (!CubeInstruction::available()) return;
    CubeInstruction load(call, Pipe::MTE1);
    load.requireIn(src, "src", {Memory::L1});
    load.requireIn(dst, "dst", {Memory::L0A, Memory::L0B});
    load.require(types::cubeLoads.has(type), "cannot unfold a feature map of {}", nameOf(type));
    const bool transpose = shape.transpose || dst.memory == Memory::L0B;
    load.require(!transpose || bitsOf(type) >= 16, "transposes, as it always does into L0B, only 16- and 32-bit types");
    const Unfolding image(shape, type, load.core.cube.registers, src.offset);
    if (image.pixels() == 0 || shape.channels == 0 || image.rows == 0 || image.blocks == 0 || image.taps == 0) return;
    const uint32_t tail = shape.channels % image.perBlock;
    load.require(tail == 0 || (tail >= 4 && image.tailBytes >= 4 && std::has_single_bit(tail)),
                 "channelSize is {}, which leaves {} channels after the last whole block of {}", shape.channels, tail,
                 image.perBlock);
    load.require(shape.kStart % image.perBlock == 0, "kStartPt is {}, which is not a multiple of {}", shape.kStart,
                 image.perBlock);
    load.require(image.width > 0 && image.height > 0, "the filter is larger than the padded feature map");

    MatrixLoad grid = gridLoadOf(image, type, dst.memory, transpose);
    Footprint source = image.source();
    const bool wraps = image.boundary != 0 && src.offset + source.hull().end > image.boundary;
    if (wraps) load.read(wholeMemory(Memory::L1), "src", image.boundary);
    else load.read(src, "src", source);
    uint8_t* to = load.write(dst, "dst", grid.bytes());
    const bool direct = image.isPlainMatrix() && grid.source().bytes() == source.bytes();
    if (!direct) grid.srcPitch = roundUp(image.rows, fractalSide) * blockBytes;
    load.run([=, &cube = load.core.cube, memory = dst.memory, l1 = load.core.memory(Memory::L1).data()] {
        cube.noteWrite(memory);
        if (direct) return grid.move(to, memory, l1 + image.origin + source.start);
        const size_t words = grid.srcPitch * (image.blocks + 1) / sizeof(uint64_t);
        WorkSpace<uint64_t> matrix(words);
        std::fill_n(matrix.data(), words, image.padding);
        image.unfold(matrix.bytes(), grid.srcPitch, l1);
        grid.move(to, memory, matrix.bytes());
    });
}

}  // namespace ascsim
