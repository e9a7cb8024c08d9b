// An executor's own tensors, and running its steps.
#include <cstdarg>

#include "aclnn/tensors.h"
#include "operators/numbers.h"
#include "operators/operator.h"
#include "runtime/device.h"

using namespace ascsim;

aclTensor* aclOpExecutor::AllocTensor(const op::Shape& shape, op::DataType type, op::Format format) {
    aclTensor* tensor = keep(aclTensor(shape, type, format));
    tensor->storage->sizedBy = tensor;
    return tensor;
}

aclTensor* aclOpExecutor::AllocTensor(const op::Shape& storageShape, const op::Shape& shape, op::DataType type,
                                      op::Format storageFormat, op::Format format) {
    aclTensor* tensor = AllocTensor(shape, type, format);
    tensor->SetStorageShape(storageShape);
    tensor->SetStorageFormat(storageFormat);
    return tensor;
}

aclTensor* aclOpExecutor::CreateView(const aclTensor* tensor, const op::Shape& shape, int64_t offset) {
    aclTensor* view = keep(*tensor);
    view->SetViewShape(shape);
    view->SetStorageShape(shape);
    view->SetOriginalShape(shape);
    view->SetViewOffset(offset);
    return view;
}

const aclTensor* aclOpExecutor::constant(const void* values, op::DataType given, uint64_t count, op::DataType type) {
    aclTensor* tensor = keep(aclTensor({static_cast<int64_t>(count)}, type, ge::FORMAT_ND));
    const aclnnStatus status = statusOf([&] {
        const auto bytes = std::make_shared<std::vector<char>>(ge::GetSizeInBytes(count, type));
        convertElements(bytes->data(), type, values, given, count);
        *tensor->storage = {.data = bytes->data(), .owner = bytes, .onHost = true};
    });
    return status == OK ? tensor : nullptr;
}

aclnnStatus ascsim::aclnnError(aclnnStatus status, const char* format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    std::fflush(stdout);
    fmt::print(stderr, "ascsim: error: {}\n", text);
    return failWith(status, text);
}

aclnnStatus ascsim::statusOf(const std::function<void()>& work) {
    try {
        work();
        return OK;
    } catch (const OperatorError& error) {
        constexpr aclnnStatus byCause[] = {ACLNN_ERR_INNER,
                                           ACLNN_ERR_PARAM_INVALID,
                                           ACLNN_ERR_INNER_INFERSHAPE_ERROR,
                                           ACLNN_ERR_INNER_TILING_ERROR,
                                           ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                                           ACLNN_ERR_INNER_TILING_ERROR};
        return aclnnError(byCause[static_cast<int>(error.cause)], "%s", error.what());
    } catch (const std::invalid_argument& error) {
        return aclnnError(ACLNN_ERR_PARAM_INVALID, "%s", error.what());
    } catch (const std::exception& error) {
        return aclnnError(ACLNN_ERR_INNER, "%s", error.what());
    }
}

// Each kernel gets a workspace of its own, whose bounds are checked exactly. The caller's must still be large enough.
aclnnStatus CommonOpExecutorRun(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
    if (executor == nullptr) return aclnnError(ACLNN_ERR_PARAM_NULLPTR, "the executor is null");
    const std::unique_ptr<aclOpExecutor> spent(executor->repeatable ? nullptr : executor);
    return statusOf([&] {
        {
            const DeviceLock device;
            if (device->findStream(stream) == nullptr)
                throw std::invalid_argument("the stream was never created, or has been destroyed");
            const Allocation* holder = device->memory.find(workspace);
            const int64_t room = holder != nullptr && holder->live()
                                     ? holder->base + holder->size - static_cast<uint8_t*>(workspace)
                                     : 0;
            const uint64_t given = std::min<uint64_t>(workspaceSize, std::max<int64_t>(room, 0));
            if (given < executor->workspaceBytes)
                throw std::invalid_argument(
                    fmt::format("{}: the workspace has {} bytes of device memory, and should have {}",
                                executor->workspaceUser, given, executor->workspaceBytes));
        }
        if (std::ranges::all_of(executor->steps, [](const auto& step) { return step(); })) return;
        if (Stream* failed = DeviceLock()->findStream(stream)) failed->failure = ACL_ERROR_RT_AICORE_EXCEPTION;
    });
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
    if (executor == nullptr) return ACLNN_ERR_PARAM_NULLPTR;
    executor->repeatable = true;
    return OK;
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
    delete executor;
    return OK;
}
