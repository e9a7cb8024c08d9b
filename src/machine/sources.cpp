#include "machine/sources.h"

#include <filesystem>
#include <mutex>
#include <set>

#include "ascsim/abi/launch.h"

namespace ascsim {
namespace {

std::mutex mutex;

std::set<std::filesystem::path>& roots() {
    static auto* const folders = new std::set<std::filesystem::path>;
    return *folders;
}

}  // namespace

bool addSourceRoot(const char* folder) {
    const std::lock_guard lock(mutex);
    return roots().emplace(folder).second;
}

std::ifstream openSource(const std::string& name) {
    const std::lock_guard lock(mutex);
    for (const std::filesystem::path& root : roots()) {
        if (std::ifstream file(root / name); file) return file;
    }
    return std::ifstream(name);
}

}  // namespace ascsim
