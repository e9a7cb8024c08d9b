// Running other programs, and scratch folders for their files.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace ascsim {

using Command = std::vector<std::string>;

inline Command operator+(Command first, const Command& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

// A tool has failed, and has said why on standard error or, after keepToolMessages(), in the exception.
struct ToolFailed : std::runtime_error {
    using runtime_error::runtime_error;
};

// Standard output goes to `output` if that is given, else to standard error. Throws ToolFailed.
void runTool(const Command& command, const std::filesystem::path& output = {});
void keepToolMessages();
// Replaces this process.
[[noreturn]] void becomeProgram(const std::filesystem::path& program, const Command& arguments);
// Empty if the name is neither a program's path nor found on PATH.
std::filesystem::path findProgram(const std::string& name);

class ScratchFolder {
public:
    explicit ScratchFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace ascsim
