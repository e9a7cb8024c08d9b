// The log and check macros of operator libraries. Their first argument names the operator, which ascsim knows already.
#pragma once

// Host code counts on getting these from here.
#include <array>
#include <cinttypes>
#include <cmath>
#include <functional>
#include <memory>
#include <numeric>
#include <set>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include "base/alog_pub.h"
#include "base/err_msg.h"
#include "graph/utils/type_utils.h"
#include "register/op_impl_registry.h"

namespace Ops::Base {

std::string ToString(const gert::Shape& shape);
inline std::string ToString(const gert::Shape* shape) { return ToString(*shape); }
inline std::string ToString(ge::DataType type) { return ge::TypeUtils::DataTypeToSerialString(type); }
inline std::string ToString(ge::Format format) { return ge::TypeUtils::FormatToSerialString(format); }

inline const char* GetSafeStr(const char* text) { return text != nullptr ? text : "nil"; }
inline const char* GetSafeStr(const std::string& text) { return text.c_str(); }
inline std::string GetOpInfo(const std::string& name) { return name; }
inline std::string GetOpInfo(const gert::ExtendedKernelContext* context) {
    return context != nullptr ? context->GetNodeName() : "nil";
}

}  // namespace Ops::Base

namespace ascsim {

template <class Name, class Given, class Expected>
std::string describeInvalid(const char* property, const char* link, const Name& name, const Given& given,
                            const Expected& expected) {
    std::ostringstream text;
    text << "the " << property << " of " << name << " is " << given << link << expected;
    return text.str();
}

}  // namespace ascsim

#define OP_LOGD(op, ...) __VA_OPT__(ASCSIM_HOST_LOG(DLOG_DEBUG, __VA_ARGS__))
#define OP_LOGI(op, ...) __VA_OPT__(ASCSIM_HOST_LOG(DLOG_INFO, __VA_ARGS__))
#define OP_LOGW(op, ...) __VA_OPT__(ASCSIM_HOST_LOG(DLOG_WARN, __VA_ARGS__))
#define OP_LOGE(op, ...) __VA_OPT__(ASCSIM_HOST_LOG(DLOG_ERROR, __VA_ARGS__))
#define OP_LOGE_WITHOUT_REPORT OP_LOGE

// Users leave out the semicolon after these.
#define OP_CHECK_IF(condition, log, action) \
    {                                       \
        if (condition) {                    \
            log;                            \
            action;                         \
        }                                   \
    }
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), return ::ge::GRAPH_FAILED)

#define ASCSIM_LOG_INVALID(property, op, ...) \
    OP_LOGE(op, "%s", ::ascsim::describeInvalid(property, ", and should be ", __VA_ARGS__).c_str())
#define ASCSIM_LOG_INVALID_BECAUSE(property, op, ...) \
    OP_LOGE(op, "%s", ::ascsim::describeInvalid(property, ": ", __VA_ARGS__).c_str())

#define OP_LOGE_FOR_INVALID_DTYPE(...) ASCSIM_LOG_INVALID("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) ASCSIM_LOG_INVALID_BECAUSE("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON
#define OP_LOGE_FOR_INVALID_FORMAT(...) ASCSIM_LOG_INVALID("layout", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) ASCSIM_LOG_INVALID_BECAUSE("layout", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON
#define OP_LOGE_FOR_INVALID_SHAPE(...) ASCSIM_LOG_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) ASCSIM_LOG_INVALID_BECAUSE("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) ASCSIM_LOG_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) ASCSIM_LOG_INVALID_BECAUSE("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) ASCSIM_LOG_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) ASCSIM_LOG_INVALID_BECAUSE("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) ASCSIM_LOG_INVALID("tensor count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) ASCSIM_LOG_INVALID("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) ASCSIM_LOG_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) ASCSIM_LOG_INVALID_BECAUSE("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON OP_LOGE_FOR_INVALID_VALUE_WITH_REASON
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE OP_LOGE_FOR_INVALID_DTYPE
#define OP_LOGE_WITH_INVALID_ATTR OP_LOGE_FOR_INVALID_VALUE
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) ASCSIM_LOG_INVALID_BECAUSE("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) ASCSIM_LOG_INVALID_BECAUSE("tensor count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) ASCSIM_LOG_INVALID("stride", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(op, name, reason) \
    OP_LOGE(op, "%s: %s", std::string(name).c_str(), std::string(reason).c_str())
#define OP_LOGE_WITH_INVALID_INPUT(op, name) OP_LOGE(op, "%s is missing", std::string(name).c_str())
