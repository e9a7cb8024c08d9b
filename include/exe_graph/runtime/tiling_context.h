// The contexts of the tiling function, and of the parse step that fills its compile information.
#pragma once

#include <cstring>
#include <typeinfo>

#include "ascsim/abi/site.h"
#include "exe_graph/runtime/extended_kernel_context.h"
#include "platform/platform_infos_def.h"
#include "securec.h"

namespace gert {

// The bytes that the kernel will get.
class TilingData {
public:
    TilingData(void* data, size_t capacity) : data_(static_cast<uint8_t*>(data)), capacity_(capacity) {}

    void* GetData() { return data_; }
    const void* GetData() const { return data_; }
    size_t GetCapacity() const { return capacity_; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t size) { size_ = size; }

    template <class T>
    ge::graphStatus Append(const T* values, size_t count) {
        if (size_ > capacity_ || count > (capacity_ - size_) / sizeof(T)) return ge::GRAPH_FAILED;
        std::memcpy(data_ + size_, values, count * sizeof(T));
        size_ += count * sizeof(T);
        return ge::GRAPH_SUCCESS;
    }
    template <class T>
    ge::graphStatus Append(const T& value) {
        return Append(&value, 1);
    }

private:
    uint8_t* data_;
    size_t capacity_;
    size_t size_ = 0;
};

}  // namespace gert

namespace ascsim {

struct TilingChoices {
    static constexpr size_t maxWorkspaces = 16;

    gert::TilingData data;
    const std::type_info* dataType = nullptr;
    uint64_t key = 0;
    uint32_t blocks = 0;
    bool clearsOutputs = false;
    size_t workspaceCount = 0;
    size_t workspaces[maxWorkspaces] = {};
    Site workspaceSite{"", 0};
    Site blocksSite{"", 0};
};

}  // namespace ascsim

namespace gert {

class TilingParseContext : public ExtendedKernelContext {
public:
    TilingParseContext(const ComputeNodeInfo& node, fe::PlatFormInfos* platform, void* compileInfo)
        : ExtendedKernelContext(node), platform_(platform), compileInfo_(compileInfo) {}

    fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }
    const char* GetCompiledJson() const { return "{}"; }
    template <class T>
    T* GetCompiledInfo() const {
        return static_cast<T*>(compileInfo_);
    }

private:
    fe::PlatFormInfos* platform_;
    void* compileInfo_;
};

class TilingContext : public ExtendedKernelContext {
public:
    TilingContext(const ComputeNodeInfo& node, fe::PlatFormInfos* platform, const void* compileInfo,
                  ascsim::TilingChoices& choices)
        : ExtendedKernelContext(node), platform_(platform), compileInfo_(compileInfo), choices_(choices) {}

    ASCSIM_INPUT_GETTERS(const StorageShape*, Shape)
    const StorageShape* GetOutputShape(size_t index) const { return pick(node_.outputs.at(index)); }

    fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }
    template <class T = void>
    const T* GetCompileInfo() const {
        return static_cast<const T*>(compileInfo_);
    }
    // The caller has not asked for deterministic kernels.
    int32_t GetDeterministic() const { return 0; }
    int32_t GetDeterministicLevel() const { return 0; }

    uint64_t GetTilingKey() const { return choices_.key; }
    ge::graphStatus SetTilingKey(uint64_t key) { return set(choices_.key, key); }
    uint32_t GetBlockDim() const { return choices_.blocks; }
    ge::graphStatus SetBlockDim(uint32_t blocks, ASCSIM_SITE) {
        choices_.blocksSite = site;
        return set(choices_.blocks, blocks);
    }
    uint32_t GetSimdNumBlocks() const { return GetBlockDim(); }
    ge::graphStatus SetSimdNumBlocks(uint32_t blocks, ASCSIM_SITE) { return SetBlockDim(blocks, site); }
    bool NeedAtomic() const { return choices_.clearsOutputs; }
    ge::graphStatus SetNeedAtomic(bool clears) { return set(choices_.clearsOutputs, clears); }
    // A launch always has the chip to itself, and Atlas A2 has no SIMT cache to make room for.
    ge::graphStatus SetScheduleMode(uint32_t /*mode*/) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetLocalMemorySize(uint32_t /*bytes*/) { return ge::GRAPH_SUCCESS; }

    TilingData* GetRawTilingData() const { return &choices_.data; }
    template <class T>
    T* GetTilingData() const {
        if (sizeof(T) > choices_.data.GetCapacity()) return nullptr;
        choices_.data.SetDataSize(sizeof(T));
        choices_.dataType = &typeid(T);
        return static_cast<T*>(choices_.data.GetData());
    }

    size_t GetWorkspaceNum() const { return choices_.workspaceCount; }
    size_t* GetWorkspaceSizes(size_t count, ASCSIM_SITE) const {
        if (count > ascsim::TilingChoices::maxWorkspaces) return nullptr;
        choices_.workspaceCount = count;
        choices_.workspaceSite = site;
        return choices_.workspaces;
    }

private:
    static const StorageShape* pick(const Tensor* tensor) { return tensor != nullptr ? &tensor->GetShape() : nullptr; }
    template <class T>
    static ge::graphStatus set(T& choice, T value) {
        choice = value;
        return ge::GRAPH_SUCCESS;
    }

    fe::PlatFormInfos* platform_;
    const void* compileInfo_;
    ascsim::TilingChoices& choices_;
};

}  // namespace gert
