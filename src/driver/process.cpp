#include "driver/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/algorithm/string.hpp>

#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

bool keepsMessages = false;

std::vector<char*> asArgv(const Command& command) {
    std::vector<char*> argv;
    argv.reserve(command.size() + 1);
    for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
    argv.push_back(nullptr);
    return argv;
}

[[noreturn]] void failWithCause(int cause, const std::string& action) {
    throw std::system_error(cause, std::generic_category(), action);
}

}  // namespace

void keepToolMessages() { keepsMessages = true; }

void runTool(const Command& command, const fs::path& output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const std::unique_ptr<FILE, int (*)(FILE*)> messages(keepsMessages ? std::tmpfile() : nullptr, std::fclose);
    if (messages) posix_spawn_file_actions_adddup2(&actions, fileno(messages.get()), STDERR_FILENO);
    if (output.empty()) posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    else posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    const int error = posix_spawnp(&child, command.front().c_str(), &actions, nullptr, asArgv(command).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) failWithCause(error, "cannot run " + command.front());
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0) return;
    throw ToolFailed(fs::path(command.front()).filename().string() + " failed" +
                     (messages ? "\n" + readFile("/proc/self/fd/" + std::to_string(fileno(messages.get()))) : ""));
}

void becomeProgram(const fs::path& program, const Command& arguments) {
    execv(program.c_str(), asArgv(arguments).data());
    failWithCause(errno, "cannot run " + program.string());
}

fs::path findProgram(const std::string& name) {
    std::vector<std::string> folders{""};
    const char* path = std::getenv("PATH");
    if (!name.contains('/'))
        boost::split(folders, std::string(path != nullptr ? path : "/usr/bin"), boost::is_any_of(":"));
    for (const std::string& folder : folders) {
        const fs::path candidate = fs::path(folder) / name;
        if (access(candidate.c_str(), X_OK) == 0 && fs::is_regular_file(candidate)) return fs::absolute(candidate);
    }
    return {};
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
    std::string name = parent / "ascsim-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) failWithCause(errno, "cannot make a folder in " + parent.string());
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace ascsim
