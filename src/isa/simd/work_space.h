// Room for the intermediate values of an instruction's body, without a heap allocation in the usual case.
#pragma once

#include <cstddef>
#include <memory>

namespace ascsim {

// Uninitialised, with spare room for whole vectors past the last element.
template <class T>
class WorkSpace {
public:
    explicit WorkSpace(size_t count) {
        if (count > inlineCount) heap_ = std::make_unique_for_overwrite<T[]>(count + spare);
    }
    T* data() { return heap_ ? heap_.get() : inline_; }
    uint8_t* bytes() { return reinterpret_cast<uint8_t*>(data()); }
    T& operator[](size_t index) { return data()[index]; }

private:
    static constexpr size_t inlineCount = 32768 / sizeof(T);
    static constexpr size_t spare = 256 / sizeof(T);

    alignas(64) T inline_[inlineCount + spare];
    std::unique_ptr<T[]> heap_;
};

}  // namespace ascsim
