// A place in the user's source. Compiles as C++11, for the acl headers.
#pragma once

namespace ascsim {

struct Site {
    const char* file;
    unsigned line;

    // As a default argument, this is the caller's line whatever the optimiser does.
    static constexpr Site here(const char* file = __builtin_FILE(), unsigned line = __builtin_LINE()) {
        return Site{file, line};
    }
};

}  // namespace ascsim

// The last parameter of every call that can be the subject of a diagnostic.
#define ASCSIM_SITE ::ascsim::Site site = ::ascsim::Site::here()
