// The log and check macros of aclnn functions that a project writes itself.
#pragma once

#include "ascsim/host_log.h"
#include "base/err_msg.h"
#include "opdev/op_executor.h"

#define OP_LOGD(...) ASCSIM_HOST_LOG(0, __VA_ARGS__)
#define OP_LOGI(...) ASCSIM_HOST_LOG(1, __VA_ARGS__)
#define OP_LOGW(...) ASCSIM_HOST_LOG(2, __VA_ARGS__)
#define OP_LOGE(status, ...) ::ascsim::aclnnError(ACLNN_ERR_INNER, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT OP_LOGE

inline bool IsNullptr(const void* pointer, const char* name) {
    if (pointer == nullptr) OP_LOGE(ACLNN_ERR_PARAM_NULLPTR, "%s is null", name);
    return pointer == nullptr;
}

inline bool CheckReduceOutShape(const aclTensor* result, const aclTensor* out) {
    if (result->Size() != out->Size())
        OP_LOGE(0, "out has %ld elements, and should have %ld", out->Size(), result->Size());
    return result->Size() == out->Size();
}

// The batch and channel axes agree.
inline bool CheckNCDimValid(const aclTensor* input, const aclTensor* out) {
    const size_t channels = input->GetStorageFormat() == op::Format::FORMAT_NHWC ? 3 : 1;
    const op::Shape &given = input->GetViewShape(), &made = out->GetViewShape();
    const bool agree = given.GetDim(0) == made.GetDim(0) && given.GetDim(channels) == made.GetDim(channels);
    if (!agree) OP_LOGE(0, "the input and out should have the same batch size and channels");
    return agree;
}

// Users leave out the semicolon after these.
#define OP_CHECK(condition, log, action) \
    {                                    \
        if (!(condition)) {              \
            log;                         \
            action;                      \
        }                                \
    }
#define ASCSIM_REQUIRE(condition, action, ...) OP_CHECK(condition, ::ascsim::aclnnError(0, __VA_ARGS__), action)
#define ASCSIM_TEXT(value) ::op::ToString(value).GetString()

#define CHECK_RET(condition, result) OP_CHECK(condition, OP_LOGW("%s does not hold", #condition), return result)
#define CHECK_COND(condition, result, ...) ASCSIM_REQUIRE(condition, return result, __VA_ARGS__)
#define OP_CHECK_NULL(pointer, action) ASCSIM_REQUIRE((pointer) != nullptr, action, "%s is null", #pointer)
#define OP_CHECK_COMM_INPUT(size, executor)             \
    OP_CHECK_NULL(size, return ACLNN_ERR_PARAM_NULLPTR) \
    OP_CHECK_NULL(executor, return ACLNN_ERR_PARAM_NULLPTR)
#define OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE(failed, action, ...) ASCSIM_REQUIRE(!(failed), action, __VA_ARGS__)
#define OP_CHECK_INFERSHAPE OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE

#define ASCSIM_REQUIRE_OF(tensor, property, condition, expected, action)                                        \
    ASCSIM_REQUIRE(condition, action, "%s is %s, and should be %s", #tensor, ASCSIM_TEXT((tensor)->property()), \
                   ASCSIM_TEXT(expected))
#define OP_CHECK_DTYPE_NOT_SUPPORT(tensor, types, action) \
    ASCSIM_REQUIRE_OF(tensor, GetDataType, ::op::CheckType((tensor)->GetDataType(), types), types, action)
#define OP_CHECK_DTYPE_NOT_MATCH(tensor, type, action) \
    ASCSIM_REQUIRE_OF(tensor, GetDataType, (tensor)->GetDataType() == (type), type, action)
#define OP_CHECK_DTYPE_NOT_SAME(first, second, action) OP_CHECK_DTYPE_NOT_MATCH(first, (second)->GetDataType(), action)
#define OP_CHECK_RESULT_DTYPE_CAST_FAILED(from, to, action) \
    ASCSIM_REQUIRE(::op::CanCast(from, to), action, "%s cannot be cast to %s", ASCSIM_TEXT(from), ASCSIM_TEXT(to))

#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, shape, action) \
    ASCSIM_REQUIRE_OF(tensor, GetViewShape, (tensor)->GetViewShape() == (shape), shape, action)
#define OP_CHECK_SHAPE_NOT_EQUAL(first, second, action) \
    OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(first, (second)->GetViewShape(), action)

#define ASCSIM_REQUIRE_RANK(tensor, relation, words, rank, action)                                  \
    ASCSIM_REQUIRE((tensor)->GetViewShape().GetDimNum() relation static_cast<size_t>(rank), action, \
                   "%s has %zu dimensions, and should have " words "%zu", #tensor,                  \
                   (tensor)->GetViewShape().GetDimNum(), static_cast<size_t>(rank))
#define OP_CHECK_MAX_DIM(tensor, rank, action) ASCSIM_REQUIRE_RANK(tensor, <=, "at most ", rank, action)
#define OP_CHECK_MIN_DIM(tensor, rank, action) ASCSIM_REQUIRE_RANK(tensor, >=, "at least ", rank, action)
#define OP_CHECK_WRONG_DIMENSION(tensor, rank, action) ASCSIM_REQUIRE_RANK(tensor, ==, "", rank, action)

#define ASCSIM_REQUIRE_BROADCAST(condition, tensor, shape, action)                            \
    ASCSIM_REQUIRE(condition, action, "%s is %s, which cannot be broadcast with %s", #tensor, \
                   ASCSIM_TEXT((tensor)->GetViewShape()), ASCSIM_TEXT(shape))
#define OP_CHECK_BROADCAST_WITH_SHAPE(tensor, shape, action) \
    ASCSIM_REQUIRE_BROADCAST(::op::CheckBroadcastShape((tensor)->GetViewShape(), shape), tensor, shape, action)
#define OP_CHECK_BROADCAST(first, second, action) OP_CHECK_BROADCAST_WITH_SHAPE(first, (second)->GetViewShape(), action)
#define OP_CHECK_BROADCAST_AND_INFER_SHAPE(first, second, result, action)                                          \
    ASCSIM_REQUIRE_BROADCAST(::op::BroadcastInferShape((first)->GetViewShape(), (second)->GetViewShape(), result), \
                             first, (second)->GetViewShape(), action)
