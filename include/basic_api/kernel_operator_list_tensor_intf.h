// Lists of tensors, which a kernel receives as one argument.
#pragma once

#include "ascsim/abi/system.h"
#include "basic_api/kernel_tensor.h"

namespace AscendC {

template <class T>
class TensorDesc {
public:
    void SetShapeAddr(uint64_t* dims) { dims_ = dims; }
    uint64_t GetDim() const { return rank_; }
    uint64_t GetIndex() const { return index_; }
    uint64_t GetShape(uint32_t axis) const { return dims_[axis]; }
    T* GetDataPtr() const { return data_; }
    GlobalTensor<T> GetDataObj() const {
        uint64_t count = 1;
        for (uint32_t axis = 0; axis < rank_; ++axis) count *= dims_[axis];
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(data_, count);
        return tensor;
    }

private:
    friend class ListTensorDesc;
    uint32_t rank_ = 0;
    uint32_t index_ = 0;
    uint64_t* dims_ = nullptr;
    T* data_ = nullptr;
};

// The list is 64-bit words: the byte offset of the pointers; for each tensor, its rank and index in one word, then its
// dimensions (one word for rank 0); then the pointers.
class ListTensorDesc {
public:
    ListTensorDesc() = default;
    ListTensorDesc(void* data, uint32_t bytes = unchecked, uint32_t tensors = unchecked, ASCSIM_SITE) {
        Init(data, bytes, tensors, site);
    }

    void Init(void* data, uint32_t bytes = unchecked, uint32_t tensors = unchecked, ASCSIM_SITE) {
        words_ = static_cast<const uint64_t*>(data);
        firstPointer_ = word(0, site) / sizeof(uint64_t);
        if (tensors != unchecked && tensors != GetSize(site))
            ascsim::failAssertion("the list has another number of tensors", {name, site});
        if (bytes != unchecked && bytes < (firstPointer_ + GetSize(site)) * sizeof(uint64_t))
            ascsim::failAssertion("the list is longer than the length given", {name, site});
    }

    uint32_t GetSize(ASCSIM_SITE) const {
        uint32_t count = 0;
        for (uint64_t at = 1; at < firstPointer_; at = nextDescription(at, site)) ++count;
        return count;
    }

    template <class T>
    T* GetDataPtr(uint32_t index, ASCSIM_SITE) const {
        return reinterpret_cast<T*>(word(firstPointer_ + index, site));
    }

    template <class T>
    void GetDesc(TensorDesc<T>& desc, uint32_t index, ASCSIM_SITE) const {
        uint64_t at = 1;
        for (uint32_t i = 0; i < index && at < firstPointer_; ++i) at = nextDescription(at, site);
        if (at >= firstPointer_) ascsim::failAssertion("the index is beyond the list", {name, site});
        if (desc.dims_ == nullptr) ascsim::failAssertion("call SetShapeAddr on the TensorDesc first", {name, site});
        desc.rank_ = static_cast<uint32_t>(word(at, site));
        desc.index_ = static_cast<uint32_t>(word(at, site) >> 32);
        desc.data_ = GetDataPtr<T>(index, site);
        ascsim::readArguments(desc.dims_, words_ + at + 1, desc.rank_ * sizeof(uint64_t), {name, site});
    }

private:
    static constexpr uint32_t unchecked = 0xFFFFFFFF;
    static constexpr const char* name = "ListTensorDesc";

    uint64_t word(uint64_t at, ascsim::Site site) const {
        return ascsim::loadArguments<uint64_t>(words_ + at, {name, site});
    }
    uint64_t nextDescription(uint64_t at, ascsim::Site site) const {
        const auto rank = static_cast<uint32_t>(word(at, site));
        return at + 1 + (rank != 0 ? rank : 1);
    }

    const uint64_t* words_ = nullptr;
    uint64_t firstPointer_ = 0;
};

}  // namespace AscendC
