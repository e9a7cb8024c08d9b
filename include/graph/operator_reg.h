// An operator's prototype for the graph compiler. Its OpDef says the same, so this is read and dropped.
#pragma once

#include "graph/utils/type_utils.h"

namespace ascsim {

struct Prototype {
    constexpr Prototype next() const { return {}; }
};

}  // namespace ascsim

#define REG_OP(name) [[maybe_unused]] constexpr auto ascsimPrototype##name = ::ascsim::Prototype()
#define INPUT(...) next()
#define OPTIONAL_INPUT(...) next()
#define DYNAMIC_INPUT(...) next()
#define OUTPUT(...) next()
#define DYNAMIC_OUTPUT(...) next()
#define ATTR(...) next()
#define REQUIRED_ATTR(...) next()
#define DATATYPE(...) next()
#define OP_END_FACTORY_REG(name) next();
