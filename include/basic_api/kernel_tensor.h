// LocalTensor and GlobalTensor.
#pragma once

#include "ascsim/abi/debug.h"
#include "ascsim/abi/scalar.h"
#include "basic_api/kernel_shape_info.h"

namespace ascsim {

// The part of a LocalRef from `begin` on. Assigning a position to it opens the view to that whole memory.
class LogicalPosition {
public:
    LogicalPosition& operator=(uint8_t position) {
        const LocalRef whole = wholeMemory(placeOf(static_cast<AscendC::TPosition>(position)));
        __builtin_memcpy(bytes_, &whole.begin, sizeof bytes_);
        return *this;
    }
    operator uint8_t() const { return bytes_[offsetof(LocalRef, position) - offsetof(LocalRef, begin)]; }
    explicit operator AscendC::TPosition() const { return static_cast<AscendC::TPosition>(uint8_t{*this}); }

private:
    uint8_t bytes_[sizeof(LocalRef) - offsetof(LocalRef, begin)] = {};
};

}  // namespace ascsim

namespace AscendC {

using TTagType = int32_t;

// Laid out as a LocalRef, which it overlays in a tensor.
struct TBuffAddr {
    uint32_t bufferAddr = 0;
    uint32_t dataLen = 0;
    ascsim::LogicalPosition logicPos;
};

template <class T>
class LocalTensor {
public:
    using PrimType = PrimT<T>;

    constexpr LocalTensor() : view() {}
    explicit LocalTensor(const ascsim::LocalRef& view) : view(view) {}
    LocalTensor(TPosition position, uint32_t address, uint32_t count, ASCSIM_SITE)
        : view(ascsim::placeTensor(ascsim::placeOf(position), address, ascsim::bytesFor<T>(count),
                                   {"LocalTensor", site})) {}
    // For a TensorTrait, which knows its position and size.
    template <class Trait = T, class = typename Trait::LiteLayoutType>
    explicit LocalTensor(uint32_t address, ASCSIM_SITE) : LocalTensor(Trait::tPos, address, Trait::extent(), site) {}

    void SetAddr(const TBuffAddr& address) { view = __builtin_bit_cast(ascsim::LocalRef, address); }
    void InitBuffer(uint32_t address, uint32_t count) {
        view.offset = address;
        SetSize(count);
    }

    // Computes `a + b` and the like into this tensor.
    template <class Expression, class = typename Expression::IsTensorExpression>
    LocalTensor& operator=(const Expression& expression) {
        expression.computeInto(*this);
        return *this;
    }

    LocalTensor operator[](uint32_t index) const { return LocalTensor(view.advanced(ascsim::bytesFor<T>(index))); }
    template <class Other>
    LocalTensor<Other> ReinterpretCast() const {
        return LocalTensor<Other>(view);
    }
    template <class Other>
    void SetAddrWithOffset(const LocalTensor<Other>& source, uint32_t index) {
        view = source[index].view;
    }

    PrimType GetValue(uint32_t index, ASCSIM_SITE) const {
        if constexpr (ascsim::typeOf<T> == ascsim::Type::I4) return *element(index / 2, false, site) >> index % 2 * 4;
        else return *reinterpret_cast<const PrimType*>(element(index, false, site));
    }
    template <class Value = PrimType>
    void SetValue(uint32_t index, const Value& value, ASCSIM_SITE) const {
        if constexpr (ascsim::typeOf<T> == ascsim::Type::I4) {
            uint8_t& pair = *element(index / 2, true, site);
            pair = (pair & 0xF0 >> index % 2 * 4) | static_cast<PrimType>(value).storage << index % 2 * 4;
        } else {
            *reinterpret_cast<PrimType*>(element(index, true, site)) = static_cast<PrimType>(value);
        }
    }
    // A reference may be read or written, so the checker treats it as a raw pointer.
    PrimType& operator()(uint32_t index, ASCSIM_SITE) const {
        return *reinterpret_cast<PrimType*>(
            ascsim::exposeLocalElement((*this)[index].view, sizeof(PrimType), {"operator()", site}));
    }

    uint32_t GetSize() const { return static_cast<uint32_t>(ascsim::elementsIn<T>(view.bytes)); }
    void SetSize(uint32_t count) { SetBufferLen(static_cast<uint32_t>(ascsim::bytesFor<T>(count))); }
    uint32_t GetLength() const { return view.bytes; }
    void SetBufferLen(uint32_t bytes) { view.bytes = bytes; }
    int32_t GetPosition() const { return view.position; }
    uint64_t GetPhyAddr(uint32_t index = 0) const {
        return reinterpret_cast<uint64_t>(ascsim::exposeLocal((*this)[index].view));
    }

    void SetShapeInfo(const ShapeInfo& shape, ASCSIM_SITE) { view.shape = ascsim::storeShape(shape, site); }
    ShapeInfo GetShapeInfo() const { return ascsim::loadShape(view.shape); }

    void SetUserTag(TTagType tag) { ascsim::userTag(view) = tag; }
    TTagType GetUserTag() const { return ascsim::userTag(view); }

    void Print(ASCSIM_SITE) const { Print(GetSize(), site); }
    void Print(uint32_t count, ASCSIM_SITE) const {
        ascsim::printTensor(view, ascsim::typeOf<T>, count, {"Print", site});
    }
    int32_t ToFile(const char* path, ASCSIM_SITE) const { return ascsim::saveTensor(view, path, {"ToFile", site}); }
    template <class String>
    auto ToFile(const String& path, ASCSIM_SITE) const -> decltype(path.c_str(), int32_t{}) {
        return ToFile(path.c_str(), site);
    }

    union {
        // Not part of Ascend C: what the API's functions hand to the library.
        ascsim::LocalRef view;
        TBuffAddr address_;
    };

private:
    uint8_t* element(uint32_t index, bool write, ascsim::Site site) const {
        const uint32_t tensor = view.begin * 0x9E3779B1U >> 27;
        return ascsim::localElement(
            view, index, ascsim::scalarAccess(ascsim::typeOf<T>, sizeof(PrimType), write, tensor, site), site);
    }
};

enum class CacheMode : uint8_t { CACHE_MODE_DISABLE, CACHE_MODE_NORMAL, CACHE_MODE_LAST, CACHE_MODE_PERSISTENT = 4 };
enum class CacheRwMode : uint8_t { READ = 1, WRITE, RW };

template <class T>
class GlobalTensor {
public:
    using PrimType = PrimT<T>;

    void SetGlobalBuffer(const PrimType* buffer) { SetGlobalBuffer(buffer, unknownSize); }
    void SetGlobalBuffer(const PrimType* buffer, uint64_t count) {
        address_ = const_cast<PrimType*>(buffer);
        size_ = count;
        number_ = ascsim::bindGlobal(buffer);
    }

    GlobalTensor operator[](uint64_t index) const {
        GlobalTensor moved = *this;
        moved.address_ = reinterpret_cast<PrimType*>(bytesAt(index));
        if (size_ != unknownSize) moved.size_ = index < size_ ? size_ - index : 0;
        return moved;
    }
    template <class Other>
    GlobalTensor<Other> ReinterpretCast() const {
        GlobalTensor<Other> other;
        other.SetGlobalBuffer(reinterpret_cast<PrimT<Other>*>(address_),
                              size_ == unknownSize ? size_ : ascsim::elementsIn<Other>(ascsim::bytesFor<T>(size_)));
        return other;
    }

    PrimType GetValue(uint64_t index, ASCSIM_SITE) const { return *element(index, false, site); }
    void SetValue(uint64_t index, PrimType value, ASCSIM_SITE) const { *element(index, true, site) = value; }
    PrimType& operator()(uint64_t index) const { return *GetPhyAddr(index); }

    uint64_t GetSize(ASCSIM_SITE) const { return size_ != unknownSize ? size_ : ascsim::unknownGlobalSize(site); }
    PrimType* GetPhyAddr(uint64_t index = 0) const {
        ascsim::exposeGlobal(address_);
        return reinterpret_cast<PrimType*>(bytesAt(index));
    }
    // L2 changes how long a copy takes, never its result.
    template <CacheRwMode rwMode = CacheRwMode::RW>
    void SetL2CacheHint(CacheMode mode) {
        ascsim::hintL2(address_, size_ != unknownSize ? ascsim::bytesFor<T>(size_) : size_,
                       rwMode != CacheRwMode::WRITE, rwMode != CacheRwMode::READ,
                       mode == CacheMode::CACHE_MODE_DISABLE);
    }

    void SetShapeInfo(const ShapeInfo& shape, ASCSIM_SITE) { shape_ = ascsim::storeShape(shape, site); }
    ShapeInfo GetShapeInfo() const { return ascsim::loadShape(shape_); }

    // Not part of Ascend C: the address, for the API's functions.
    uint8_t* bytesAt(uint64_t index = 0) const {
        return reinterpret_cast<uint8_t*>(reinterpret_cast<uintptr_t>(address_) + ascsim::bytesFor<T>(index));
    }

    PrimType* address_ = nullptr;

private:
    static constexpr uint64_t unknownSize = ~uint64_t{0};

    PrimType* element(uint64_t index, bool write, ascsim::Site site) const {
        const ascsim::ScalarAccess access =
            ascsim::scalarAccess(ascsim::typeOf<T>, sizeof(PrimType), write, number_, site);
        return reinterpret_cast<PrimType*>(ascsim::globalElement(bytesAt(index), access, site));
    }

    uint64_t size_ = unknownSize;
    uint16_t shape_ = 0;
    uint8_t number_ = 0;
};

}  // namespace AscendC

namespace ascsim {

template <class T>
CopyEnd endOf(const AscendC::LocalTensor<T>& tensor) {
    return {nullptr, tensor.view, false};
}
template <class T>
CopyEnd endOf(const AscendC::GlobalTensor<T>& tensor) {
    return {tensor.bytesAt(), {}, true};
}

}  // namespace ascsim
