// Objects and programs, kept by the contents of everything that went into them.
#pragma once

#include "driver/compiler.h"

namespace ascsim {

class BuildCache {
public:
    // In ASCSIM_CACHE, else in the user's cache folder.
    explicit BuildCache(const Compiler& compiler);

    // Compiles and links only what has changed.
    std::filesystem::path program() const;

private:
    std::filesystem::path object(const std::filesystem::path& source) const;
    std::string fingerprint(const std::string& recipe, const std::vector<std::filesystem::path>& inputs) const;
    std::vector<std::filesystem::path> linkedFiles() const;
    void trim() const;

    const Compiler& compiler_;
    std::filesystem::path folder_;
};

}  // namespace ascsim
