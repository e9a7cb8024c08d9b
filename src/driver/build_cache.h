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
    // Where searches keep what they have finished.
    static std::filesystem::path journalFolder();
    // The cache's folder for generated files that `contents` describes fully.
    static std::filesystem::path folderFor(std::string_view contents);
    // A generated source, under a path that depends only on its name and text.
    static std::filesystem::path keep(const std::string& name, std::string_view text);

private:
    std::filesystem::path object(const std::filesystem::path& source) const;
    std::string fingerprint(const std::string& recipe, const std::vector<std::filesystem::path>& inputs) const;
    std::vector<std::filesystem::path> linkedFiles() const;
    void trim() const;

    const Compiler& compiler_;
    std::filesystem::path folder_;
};

}  // namespace ascsim
