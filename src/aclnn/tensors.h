// The memory behind aclnn's tensors.
#pragma once

#include "opdev/op_executor.h"
#include "operators/values.h"

namespace ascsim {

struct TensorStorage {
    void* data = nullptr;
    // An executor's tensor gets its memory on first use, by when its shape is known.
    const aclTensor* sizedBy = nullptr;
    std::shared_ptr<void> owner{};
    bool onHost = false;
};

// A contiguous tensor as an operator takes it.
Tensor tensorOf(const aclTensor& tensor);

// Throws std::invalid_argument unless the tensor starts in device memory and, if `whole`, lies within it.
void requireDeviceMemory(const aclTensor& tensor, const std::string& name, bool whole);

// Prints what `work` throws, and turns it into a status.
aclnnStatus statusOf(const std::function<void()>& work);

}  // namespace ascsim
