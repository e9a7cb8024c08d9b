// The older descriptions of tensors and buffers, which callers use to keep track of their own data.
#include <vector>

#include "acl/acl_base.h"
#include "graph/types.h"

struct aclTensorDesc {
    aclDataType type;
    aclFormat format;
    std::vector<int64_t> dims;
};

struct aclDataBuffer {
    void* data;
    size_t bytes;
};

size_t aclDataTypeSize(aclDataType type) {
    return std::max<int64_t>(ge::GetSizeInBytes(1, static_cast<ge::DataType>(type)), 0);
}

aclTensorDesc* aclCreateTensorDesc(aclDataType type, int rank, const int64_t* dims, aclFormat format) {
    if (rank < 0 || (rank > 0 && dims == nullptr)) return nullptr;
    return new aclTensorDesc{type, format, {dims, dims + rank}};
}
void aclDestroyTensorDesc(const aclTensorDesc* desc) { delete desc; }
aclDataType aclGetTensorDescType(const aclTensorDesc* desc) { return desc != nullptr ? desc->type : ACL_DT_UNDEFINED; }
aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc) {
    return desc != nullptr ? desc->format : ACL_FORMAT_UNDEFINED;
}
size_t aclGetTensorDescNumDims(const aclTensorDesc* desc) { return desc != nullptr ? desc->dims.size() : 0; }

aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, size_t axis, int64_t* dim) {
    if (dim == nullptr || axis >= aclGetTensorDescNumDims(desc)) return ACL_ERROR_INVALID_PARAM;
    *dim = desc->dims[axis];
    return ACL_SUCCESS;
}

size_t aclGetTensorDescElementCount(const aclTensorDesc* desc) {
    if (desc == nullptr) return 0;
    size_t count = 1;
    for (const int64_t dim : desc->dims) count *= dim;
    return count;
}
size_t aclGetTensorDescSize(const aclTensorDesc* desc) {
    return aclGetTensorDescElementCount(desc) * aclDataTypeSize(aclGetTensorDescType(desc));
}

aclDataBuffer* aclCreateDataBuffer(void* data, size_t bytes) { return new aclDataBuffer{data, bytes}; }
aclError aclDestroyDataBuffer(const aclDataBuffer* buffer) {
    delete buffer;
    return ACL_SUCCESS;
}
void* aclGetDataBufferAddr(const aclDataBuffer* buffer) { return buffer != nullptr ? buffer->data : nullptr; }
size_t aclGetDataBufferSizeV2(const aclDataBuffer* buffer) { return buffer != nullptr ? buffer->bytes : 0; }
