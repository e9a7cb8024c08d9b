// The vendor's operators that only move or convert data. Most are a view with other strides, which is then packed.
#include <fmt/ranges.h>

#include "acl/acl_rt.h"
#include "aclnn/tensors.h"
#include "aclnn_kernels/contiguous.h"
#include "operators/device_buffer.h"
#include "operators/numbers.h"
#include "operators/strides.h"
#include "runtime/findings.h"

using namespace ascsim;

namespace {

using Dims = std::vector<int64_t>;

Dims dimsOf(const aclTensor* tensor) { return op::ToShapeVector(tensor->GetViewShape()); }

const aclTensor* refuse(const char* name, const aclTensor* x, const std::string& problem) {
    aclnnError(ACLNN_ERR_PARAM_INVALID, "%s",
               fmt::format("{}: a tensor of shape {} {}", name, dimsOf(x), problem).c_str());
    return nullptr;
}

const aclTensor* view(const aclTensor* x, const Dims& dims, const Dims& strides, int64_t skip,
                      aclOpExecutor* executor) {
    op::Shape shape;
    op::ToShape(dims, shape);
    const aclTensor* result = executor->CreateView(x, shape, x->GetViewOffset() + skip);
    result->SetViewStrides(strides);
    return result;
}

aclTensor* allocateLike(const aclTensor* x, op::DataType type, aclOpExecutor* executor) {
    return executor->AllocTensor(x->GetViewShape(), type, x->GetStorageFormat());
}

// The step holds copies, since the caller may destroy its tensors once the call is planned.
template <class Move>
const aclTensor* addMove(const aclTensor* from, const aclTensor* to, aclOpExecutor* executor, Move move) {
    executor->steps.emplace_back([from = *from, to = *to, move] {
        requireDeviceMemory(from, "an input", true);
        requireDeviceMemory(to, "an output", true);
        if (to.IsEmpty()) return true;
        move(from, to);
        return true;
    });
    return to;
}

void markWritten(const aclTensor& tensor) {
    int64_t span = 1;
    for (size_t axis = 0; axis < tensor.GetViewShape().GetDimNum(); ++axis)
        span += std::max<int64_t>(tensor.GetViewStrides()[axis], 0) * (tensor.GetViewShape()[axis] - 1);
    const void* data = tensor.GetData();
    ascsim::markWritten(*DeviceLock(), data, ge::GetSizeInBytes(span, tensor.GetDataType()));
}

void copyElements(const aclTensor& from, const aclTensor& to) {
    if (op::IsContiguous(&from) && op::IsContiguous(&to)) {
        // This way the checker follows unwritten bytes.
        const size_t bytes = ge::GetSizeInBytes(to.Size(), to.GetDataType());
        (aclrtMemcpy)(to.GetData(), bytes, from.GetData(), bytes, ACL_MEMCPY_DEFAULT);
        return;
    }
    if (to.GetDataType() == ge::DT_INT4) throw std::invalid_argument("a tensor of int4 must be contiguous");
    copyStrided(to.GetData(), to.GetViewStrides(), from.GetData(), from.GetViewStrides(), dimsOf(&to),
                op::TypeSize(to.GetDataType()));
    markWritten(to);
}

const aclTensor* broadcast(const aclTensor* x, const Dims& dims, aclOpExecutor* executor) {
    const Dims own = dimsOf(x);
    Dims strides(dims.size());
    for (size_t back = 1; back <= own.size(); ++back) {
        const int64_t dim = own[own.size() - back];
        if (back > dims.size() || (dim != 1 && dim != dims[dims.size() - back]))
            return refuse("BroadcastTo", x, fmt::format("cannot become {}", dims));
        strides[dims.size() - back] = dim == 1 ? 0 : x->GetViewStrides()[own.size() - back];
    }
    const aclTensor* repeated = view(x, dims, strides, 0, executor);
    return addMove(repeated, allocateLike(repeated, x->GetDataType(), executor), executor, copyElements);
}

const aclTensor* filledLike(const aclTensor* x, int64_t value, aclOpExecutor* executor) {
    const aclTensor* one = x != nullptr ? executor->ConvertToTensor(&value, 1, x->GetDataType()) : nullptr;
    return one != nullptr ? broadcast(view(one, {}, {}, 0, executor), dimsOf(x), executor) : nullptr;
}

// Counted from the end where negative, and sorted.
Dims axesOf(const aclIntArray* axes, int64_t rank) {
    Dims sorted(axes->begin(), axes->end());
    for (int64_t& axis : sorted) axis += axis < 0 ? rank : 0;
    std::ranges::sort(sorted);
    return sorted;
}

}  // namespace

const aclTensor* ascsim::missingBuiltIn(const char* name) {
    Findings::instance().addError(Kind::Unsupported, {name, {"", 0}},
                                  "this is an operator of the vendor's library, whose kernel is not in the project");
    return nullptr;
}

namespace l0op {

const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor) {
    if (x == nullptr || op::IsPrivateFormat(x->GetStorageFormat())) return x;
    if (op::IsContiguous(x)) return executor->CreateView(x, x->GetViewShape(), x->GetViewOffset());
    return addMove(x, allocateLike(x, x->GetDataType(), executor), executor, copyElements);
}

const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
    if (x == nullptr || y == nullptr) return nullptr;
    if (x->Size() != y->Size() || x->GetDataType() != y->GetDataType())
        return refuse("ViewCopy", x,
                      fmt::format("and type {} cannot be copied to {}{}", nameOf(x->GetDataType()),
                                  nameOf(y->GetDataType()), dimsOf(y)));
    return addMove(dimsOf(x) == dimsOf(y) ? x : Reshape(x, y->GetViewShape(), executor), y, executor, copyElements);
}

const aclTensor* TensorMove(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
    return ViewCopy(x, y, executor);
}

const aclTensor* Cast(const aclTensor* x, op::DataType type, aclOpExecutor* executor) {
    if (x == nullptr || x->GetDataType() == type) return x;
    return addMove(Contiguous(x, executor), allocateLike(x, type, executor), executor,
                   [](const aclTensor& from, const aclTensor& to) {
                       convertElements(to.GetData(), to.GetDataType(), from.GetData(), from.GetDataType(), to.Size());
                       markWritten(to);
                   });
}

const aclTensor* Transpose(const aclTensor* x, const aclIntArray* order, aclOpExecutor* executor) {
    if (x == nullptr || order == nullptr) return nullptr;
    Dims dims = dimsOf(x), strides(dims.size()), each(dims.size());
    std::iota(each.begin(), each.end(), 0);
    if (axesOf(order, std::ssize(dims)) != each)
        return refuse("Transpose", x, fmt::format("has no order of axes [{}]", fmt::join(*order, ", ")));
    for (size_t axis = 0; axis < dims.size(); ++axis) {
        const size_t source = ((*order)[axis] + dims.size()) % dims.size();
        dims[axis] = x->GetViewShape()[source];
        strides[axis] = x->GetViewStrides()[source];
    }
    return Contiguous(view(x, dims, strides, 0, executor), executor);
}

const aclTensor* Slice(const aclTensor* x, const aclIntArray* offsets, const aclIntArray* sizes,
                       aclOpExecutor* executor) {
    if (x == nullptr || offsets == nullptr || sizes == nullptr) return nullptr;
    Dims dims = dimsOf(x);
    int64_t skip = 0;
    for (size_t axis = 0; axis < dims.size(); ++axis) {
        if (offsets->Size() != dims.size() || sizes->Size() != dims.size() || (*offsets)[axis] < 0 ||
            std::max<int64_t>((*sizes)[axis], 0) > dims[axis] - (*offsets)[axis])
            return refuse("Slice", x, "does not hold the slice");
        dims[axis] = (*sizes)[axis] < 0 ? dims[axis] - (*offsets)[axis] : (*sizes)[axis];
        skip += (*offsets)[axis] * x->GetViewStrides()[axis];
    }
    return Contiguous(view(x, dims, x->GetViewStrides(), skip, executor), executor);
}

const aclTensor* BroadcastTo(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
    return x != nullptr && shape != nullptr ? broadcast(x, {shape->begin(), shape->end()}, executor) : nullptr;
}

const aclTensor* Fill(const aclTensor* /*dims*/, const aclTensor* value, const aclIntArray* shape,
                      aclOpExecutor* executor) {
    return value != nullptr ? BroadcastTo(view(value, {}, {}, 0, executor), shape, executor) : nullptr;
}

const aclTensor* ZerosLike(const aclTensor* x, aclOpExecutor* executor) { return filledLike(x, 0, executor); }
const aclTensor* OnesLike(const aclTensor* x, aclOpExecutor* executor) { return filledLike(x, 1, executor); }

const aclTensor* Reshape(const aclTensor* x, const op::Shape& shape, aclOpExecutor* executor) {
    if (x == nullptr) return nullptr;
    op::Shape settled = shape;
    for (size_t axis = 0; axis < shape.GetDimNum() && shape.GetShapeSize() < 0; ++axis) {
        if (shape[axis] == -1) settled[axis] = x->Size() / -shape.GetShapeSize();
    }
    if (settled.GetShapeSize() != x->Size())
        return refuse("Reshape", x, fmt::format("cannot become {}", op::ToShapeVector(shape)));
    const aclTensor* packed = Contiguous(x, executor);
    return executor->CreateView(packed, settled, packed->GetViewOffset());
}

const aclTensor* Reshape(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
    if (shape == nullptr) return nullptr;
    op::Shape dims;
    op::ToShape(shape->GetData(), shape->Size(), dims);
    return Reshape(x, dims, executor);
}

const aclTensor* UnsqueezeNd(const aclTensor* x, const aclIntArray* axes, aclOpExecutor* executor) {
    if (x == nullptr || axes == nullptr) return nullptr;
    Dims dims = dimsOf(x);
    for (const int64_t axis : axesOf(axes, std::ssize(dims) + static_cast<int64_t>(axes->Size()))) {
        if (axis < 0 || axis > std::ssize(dims)) return refuse("UnsqueezeNd", x, fmt::format("has no axis {}", axis));
        dims.insert(dims.begin() + axis, 1);
    }
    return Reshape(x, executor->AllocIntArray(dims.data(), dims.size()), executor);
}

const aclTensor* SqueezeNd(const aclTensor* x, const aclIntArray* axes, aclOpExecutor* executor) {
    if (x == nullptr || axes == nullptr) return nullptr;
    const Dims chosen = axesOf(axes, static_cast<int64_t>(x->GetViewShape().GetDimNum()));
    op::Shape shape;
    for (int64_t axis = 0; const int64_t dim : dimsOf(x)) {
        if (!(std::ranges::binary_search(chosen, axis++) || chosen.empty()) || dim != 1) shape.AppendDim(dim);
    }
    return Reshape(x, shape, executor);
}

const aclTensor* UnsqueezeNd(const aclTensor* x, int64_t axis, aclOpExecutor* executor) {
    return UnsqueezeNd(x, executor->AllocIntArray(&axis, 1), executor);
}
const aclTensor* SqueezeNd(const aclTensor* x, int64_t axis, aclOpExecutor* executor) {
    return SqueezeNd(x, executor->AllocIntArray(&axis, 1), executor);
}

// Without an executor to keep a view, the tensor itself is renamed.
const aclTensor* ReFormat(const aclTensor* x, const op::Format& format, aclOpExecutor* executor) {
    if (x == nullptr) return nullptr;
    const aclTensor* renamed = executor != nullptr ? executor->keep(*x) : x;
    renamed->SetViewFormat(format);
    renamed->SetStorageFormat(format);
    renamed->SetOriginalFormat(format);
    return renamed;
}

// A plain layout's name lists its axes, so the two names give the order.
const aclTensor* TransData(const aclTensor* x, op::Format format, int64_t /*groups*/, aclOpExecutor* executor) {
    if (x == nullptr || x->GetStorageFormat() == format) return x;
    const std::string from = op::ToString(x->GetStorageFormat()).GetString(), to = op::ToString(format).GetString();
    if (op::IsPrivateFormat(format) || op::IsPrivateFormat(x->GetStorageFormat()))
        return missingBuiltIn("l0op::TransData with a tiled layout");
    Dims order;
    for (const char axis : to) order.push_back(static_cast<int64_t>(from.find(axis)));
    const bool reorders = std::ranges::is_permutation(from, to) && from.size() == x->GetViewShape().GetDimNum();
    return ReFormat(reorders ? Transpose(x, executor->AllocIntArray(order.data(), order.size()), executor) : x, format,
                    executor);
}

const aclTensor* TransDataSpecial(const aclTensor* x, op::Format format, int64_t groups, aclOpExecutor* executor) {
    return TransData(x, format, groups, executor);
}

}  // namespace l0op
