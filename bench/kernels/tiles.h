// What the benchmark's kernels share: double-buffered queues between GM and UB, and each block's share of the work.
#pragma once

#include "kernel_operator.h"
#include "tiling/tiling_api.h"

using namespace AscendC;

constexpr uint32_t blocks = 48;

struct Share {
    uint64_t begin;
    uint64_t end;
};

// In whole multiples of `unit`, apart from the last.
__aicore__ inline Share shareOf(uint64_t total, uint64_t unit) {
    const uint64_t units = (total + unit - 1) / unit;
    const uint64_t end = units * (GetBlockIdx() + 1) / GetBlockNum() * unit;
    return {units * GetBlockIdx() / GetBlockNum() * unit, end < total ? end : total};
}

template <class T>
class Input {
public:
    __aicore__ inline Input(TPipe& pipe, void* memory, uint32_t tile, uint8_t buffers = 2) {
        global_.SetGlobalBuffer(static_cast<__gm__ T*>(memory));
        pipe.InitBuffer(queue_, buffers, tile * sizeof(T));
    }
    __aicore__ inline LocalTensor<T> load(uint64_t offset, uint32_t count) {
        return load(offset, DataCopyParams(1, count * sizeof(T) / 32, 0, 0));
    }
    __aicore__ inline LocalTensor<T> load(uint64_t offset, const DataCopyParams& bursts) {
        const LocalTensor<T> tile = queue_.template AllocTensor<T>();
        DataCopy(tile, global_[offset], bursts);
        queue_.EnQue(tile);
        return queue_.template DeQue<T>();
    }
    __aicore__ inline void free(LocalTensor<T>& tile) { queue_.FreeTensor(tile); }

private:
    GlobalTensor<T> global_;
    TQue<TPosition::VECIN, 1> queue_;
};

template <class T>
class Output {
public:
    __aicore__ inline Output(TPipe& pipe, void* memory, uint32_t tile) {
        global_.SetGlobalBuffer(static_cast<__gm__ T*>(memory));
        pipe.InitBuffer(queue_, 2, tile * sizeof(T));
    }
    __aicore__ inline LocalTensor<T> alloc() { return queue_.template AllocTensor<T>(); }
    __aicore__ inline void store(const LocalTensor<T>& tile, uint64_t offset, uint32_t count) {
        store(tile, offset, DataCopyExtParams(1, count * sizeof(T), 0, 0, 0));
    }
    __aicore__ inline void store(const LocalTensor<T>& tile, uint64_t offset, const DataCopyExtParams& bursts) {
        queue_.EnQue(tile);
        LocalTensor<T> ready = queue_.template DeQue<T>();
        DataCopyPad(global_[offset], ready, bursts);
        queue_.FreeTensor(ready);
    }

private:
    GlobalTensor<T> global_;
    TQue<TPosition::VECOUT, 1> queue_;
};

template <class T>
__aicore__ inline LocalTensor<T> scratch(TPipe& pipe, uint32_t count) {
    TBuf<> buffer;
    pipe.InitBuffer(buffer, count * sizeof(T));
    return buffer.Get<T>();
}

// Calls compute(output tile, input tile, count) for this block's share.
template <class T, class Compute>
__aicore__ inline void mapTiles(TPipe& pipe, void* x, void* y, uint64_t total, uint32_t unit, uint32_t tile,
                                Compute compute) {
    Input<T> in(pipe, x, tile);
    Output<T> out(pipe, y, tile);
    const Share share = shareOf(total, unit);
    for (uint64_t at = share.begin; at < share.end; at += tile) {
        const uint32_t count = share.end - at < tile ? share.end - at : tile;
        LocalTensor<T> values = in.load(at, count);
        const LocalTensor<T> results = out.alloc();
        compute(results, values, count);
        in.free(values);
        out.store(results, at, count);
    }
}
