// The element-wise high-level functions: every row of math_ops.def, in every type.
#include <deque>
#include <string>

#include "ascsim/abi/math_call.h"
#include "family.h"

namespace ascsim::bench {
namespace {

struct Row {
    const char* name;
    MathOp op;
    std::string_view form;
    TypeSet supported;
};

// The overloads only fill in a MathCall, so one caller serves every form.
Family familyOf(const Row& row, Type type) {
    static std::deque<std::string> names;
    const bool hasSecond =
        row.form.starts_with("Binary") || row.form == "TensorsOrScalar" || row.form == "ScalarUpdate";
    const auto call = [row, type, hasSecond](const Workload& w) {
        const LocalRef temp = w.buffers[0].view.advanced(w.count * sizeof(float));
        runMath(row.op, {{row.name, Site::here()},
                         &w.buffers[0].view,
                         &w.buffers[1].view,
                         hasSecond ? &w.buffers[2].view : nullptr,
                         &temp,
                         w.count,
                         row.form == "Series" ? 10 : 1.5,
                         type,
                         type,
                         false});
    };
    return {names.emplace_back(std::string("math ") + row.name + " " + nameOf(type)).c_str(),
            (hasSecond ? 3.0 : 2.0) * bytesOf(type), type, false, call};
}

const bool added = [] {
    using namespace types;
    constexpr Row rows[] = {
#define ASCSIM_MATH_OP(name, form, supported, host, temp, steps) {#name, MathOp::name, #form, supported},
#include "ascsim/abi/math_ops.def"
#undef ASCSIM_MATH_OP
    };
    for (const Row& row : rows) {
        for (const Type type : {Type::F32, Type::F16, Type::BF16, Type::I32, Type::I16}) {
            if (row.supported.has(type)) addFamilies({familyOf(row, type)});
        }
    }
    return true;
}();

}  // namespace
}  // namespace ascsim::bench
