// Calls TopkCustom on the transpose of a 3 x 2 matrix. An argument replaces the workspace's size.
#include <cstdio>
#include <cstdlib>

#include "acl/acl.h"
#include "aclnn_topk_custom.h"

namespace {

void* allocate(size_t bytes) {
    void* data = nullptr;
    aclrtMalloc(&data, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    return data;
}

aclTensor* tensor(int64_t columns, aclDataType type, const int64_t* strides, void* data) {
    const int64_t shape[] = {2, columns};
    return aclCreateTensor(shape, 2, type, strides, 0, ACL_FORMAT_ND, shape, 2, data);
}

}  // namespace

int main(int argc, char** argv) {
    const float x[] = {1, 2, 5, 6, 8, 9};
    const int64_t transposed[] = {1, 2};
    float values[4];
    int32_t indices[4];
    void* data[] = {allocate(sizeof x), allocate(sizeof values), allocate(sizeof indices)};
    aclrtMemcpy(data[0], sizeof x, x, sizeof x, ACL_MEMCPY_HOST_TO_DEVICE);

    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    if (aclnnTopkCustomGetWorkspaceSize(tensor(3, ACL_FLOAT, transposed, data[0]), 2, true,
                                        tensor(2, ACL_FLOAT, transposed, data[1]),
                                        tensor(2, ACL_INT32, nullptr, data[2]), &size, &executor) != OK)
        return 1;
    void* workspace = size != 0 ? allocate(argc > 1 ? std::atoi(argv[1]) : size) : nullptr;
    if (aclnnTopkCustom(workspace, size, executor, nullptr) != OK || aclrtSynchronizeStream(nullptr) != ACL_SUCCESS)
        return 1;
    aclrtMemcpy(values, sizeof values, data[1], sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
    aclrtMemcpy(indices, sizeof indices, data[2], sizeof indices, ACL_MEMCPY_DEVICE_TO_HOST);
    std::printf("%g %g %g %g | %d %d %d %d\n", values[0], values[2], values[1], values[3], indices[0], indices[1],
                indices[2], indices[3]);
}
