#include "report/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace ascsim {

namespace fs = std::filesystem;

std::string readFile(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file || fs::is_directory(path))
        throw std::system_error(file ? EISDIR : errno, std::generic_category(), "cannot read " + path.string());
    std::ostringstream contents;
    contents << file.rdbuf();
    return std::move(contents).str();
}

void replaceFile(const fs::path& path, std::string_view contents) {
    // A device, a pipe or a link is written through, not replaced.
    const fs::file_status status = fs::symlink_status(path);
    const bool direct = fs::exists(status) && !fs::is_regular_file(status);
    const fs::path draft = direct ? path : fs::path(fmt::format("{}.{}.tmp", path.string(), gettid()));
    std::ofstream file(draft, std::ios::binary);
    file << contents;
    file.close();
    if (file && (direct || std::rename(draft.c_str(), path.c_str()) == 0)) return;
    const int cause = errno;
    if (!direct) std::remove(draft.c_str());
    throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

}  // namespace ascsim
