// Layouts, coordinates and TensorTrait.
#pragma once

#include "basic_api/kernel_tensor.h"
#include "utils/std/tuple.h"
#include "utils/std/type_traits.h"

namespace ascsim {

template <class T>
constexpr bool isStaticIndex = false;
template <size_t value>
constexpr bool isStaticIndex<AscendC::Std::Int<value>> = true;

// Keeps the result in the type when both operands are known at compile time.
template <char op, class A, class B>
constexpr auto combineIndices(A a, B b) {
    if constexpr (isStaticIndex<A> && isStaticIndex<B>)
        return AscendC::Std::Int<combineIndices<op>(A::value, B::value)>{};
    else if constexpr (op == '+') return a + b;
    else if constexpr (op == '*') return a * b;
    else if constexpr (op == '/') return a / b;
    else return a % b;
}

template <size_t axis = 0, class Shape>
constexpr auto elementsOfShape(const Shape& shape) {
    if constexpr (!AscendC::Std::is_tuple_v<Shape>) return shape;
    else if constexpr (axis == std::tuple_size_v<Shape>) return AscendC::Std::Int<1>{};
    else return combineIndices<'*'>(elementsOfShape(std::get<axis>(shape)), elementsOfShape<axis + 1>(shape));
}

// A single number as the coordinate of several axes is split among them, the first axis running fastest.
template <size_t axis = 0, class Coord, class Shape, class Stride>
constexpr auto indexAt(const Coord& coord, const Shape& shape, const Stride& stride) {
    if constexpr (!AscendC::Std::is_tuple_v<Shape>) {
        return combineIndices<'*'>(coord, stride);
    } else if constexpr (axis == std::tuple_size_v<Shape>) {
        return AscendC::Std::Int<0>{};
    } else {
        const auto along = [&](const auto& part) {
            return indexAt(part, std::get<axis>(shape), std::get<axis>(stride));
        };
        if constexpr (AscendC::Std::is_tuple_v<Coord>) {
            return combineIndices<'+'>(along(std::get<axis>(coord)), indexAt<axis + 1>(coord, shape, stride));
        } else if constexpr (axis + 1 == std::tuple_size_v<Shape>) {
            return along(coord);
        } else {
            const auto length = elementsOfShape(std::get<axis>(shape));
            return combineIndices<'+'>(along(combineIndices<'%'>(coord, length)),
                                       indexAt<axis + 1>(combineIndices<'/'>(coord, length), shape, stride));
        }
    }
}

}  // namespace ascsim

namespace AscendC {

#define ASCSIM_INDEX_TUPLE(name)                              \
    template <class... Axes>                                  \
    using name = Std::tuple<Axes...>;                         \
    template <class... Axes>                                  \
    constexpr name<Axes...> Make##name(const Axes&... axes) { \
        return name<Axes...>(axes...);                        \
    }
ASCSIM_INDEX_TUPLE(Shape)
ASCSIM_INDEX_TUPLE(Stride)
ASCSIM_INDEX_TUPLE(Coord)
#undef ASCSIM_INDEX_TUPLE

template <class ShapeType, class StrideType>
class Layout {
public:
    constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {}) : shape_(shape), stride_(stride) {}

    constexpr Layout& layout() { return *this; }
    constexpr const Layout& layout() const { return *this; }
    constexpr ShapeType& GetShape() { return shape_; }
    constexpr const ShapeType& GetShape() const { return shape_; }
    constexpr StrideType& GetStride() { return stride_; }
    constexpr const StrideType& GetStride() const { return stride_; }
    template <class CoordType>
    constexpr auto operator()(const CoordType& coord) const {
        return ascsim::indexAt(coord, shape_, stride_);
    }

private:
    ShapeType shape_;
    StrideType stride_;
};

template <class ShapeType, class StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType& shape, const StrideType& stride) {
    return {shape, stride};
}

template <class T>
struct is_layout : std::false_type {};
template <class ShapeType, class StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : std::true_type {};

template <class CoordType, class ShapeType, class StrideType>
constexpr auto Crd2Idx(const CoordType& coord, const ShapeType& shape, const StrideType& stride) {
    return ascsim::indexAt(coord, shape, stride);
}
template <class CoordType, class ShapeType, class StrideType>
constexpr auto Crd2Idx(const CoordType& coord, const Layout<ShapeType, StrideType>& layout) {
    return layout(coord);
}

template <class T, TPosition position = TPosition::GM, class LayoutType = Layout<Shape<>, Stride<>>>
class TensorTrait {
public:
    using LiteType = T;
    using LiteLayoutType = LayoutType;
    static constexpr TPosition tPos = position;

    constexpr TensorTrait(const LayoutType& layout = {}) : layout_(layout) {}
    constexpr LayoutType& GetLayout() { return layout_; }
    constexpr const LayoutType& GetLayout() const { return layout_; }
    void SetLayout(const LayoutType& layout) { layout_ = layout; }

    // Not part of Ascend C: the elements that a tensor of this type spans.
    static constexpr uint32_t extent() {
        using Count = decltype(ascsim::elementsOfShape(LayoutType{}.GetShape()));
        static_assert(ascsim::isStaticIndex<Count>, "a tensor made from its trait needs a shape of Std::Int");
        return static_cast<uint32_t>(LayoutType{}(Count::value - 1) + 1);
    }

private:
    LayoutType layout_;
};

template <class T, TPosition position, class LayoutType>
constexpr TensorTrait<T, position, LayoutType> MakeTensorTrait(const LayoutType& layout) {
    return {layout};
}

template <class T>
struct is_tensorTrait : std::false_type {};
template <class T, TPosition position, class LayoutType>
struct is_tensorTrait<TensorTrait<T, position, LayoutType>> : std::true_type {};

}  // namespace AscendC

template <class T, AscendC::TPosition position, class LayoutType>
struct ascsim::ElementOf<AscendC::TensorTrait<T, position, LayoutType>> {
    using type = T;
};
