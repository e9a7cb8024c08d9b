#include "operators/project.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <sstream>

#include "driver/toolchain.h"
#include "operators/includes.h"
#include "operators/operator.h"
#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

struct CMakeFact {
    std::string kind;
    std::string owner;  // a target or an operator
    fs::path folder;
    std::string value;

    fs::path path() const { return (folder / value).lexically_normal(); }
};

[[noreturn]] void refuse(const std::string& message) { throw OperatorError(OperatorError::Cause::Project, message); }

bool isSource(const fs::path& file) { return file.extension() == ".cpp" || file.extension() == ".cc"; }

// Folders such as arch35 hold the code for other chips.
bool isForOtherChips(const std::string& folder) {
    return folder.starts_with("arch") && folder != "arch22" && folder != "arch32" && folder.size() == 6;
}

std::vector<fs::path> filesUnder(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code missing;
    for (fs::recursive_directory_iterator entry(folder, missing), end; entry != end; ++entry) {
        const std::string name = entry->path().filename();
        if (name.starts_with('.') || isForOtherChips(name) || name == "tests") entry.disable_recursion_pending();
        else if (entry->is_regular_file()) files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

// The nearest folder whose CMake file starts a project. Every folder on the way up to it has a CMake file.
fs::path findRoot(const fs::path& directory) {
    int gaps = 0;
    for (fs::path folder = directory; folder != folder.root_path() && gaps <= 2; folder = folder.parent_path()) {
        if (!fs::is_regular_file(folder / "CMakeLists.txt")) ++gaps;
        else if (const std::string text = "\n" + readFile(folder / "CMakeLists.txt");
                 text.contains("\nproject(") || text.contains(" project("))
            return folder;
    }
    return directory;
}

// The tree's `common` and `utils` folders, nearest first.
std::vector<fs::path> sharedFolders(const Project& project) {
    std::vector<fs::path> found;
    for (fs::path folder = project.directory;; folder = folder.parent_path()) {
        for (const char* name : {"common", "utils"}) {
            if (fs::is_directory(folder / name)) found.push_back(folder / name);
        }
        if (folder == project.root) return found;
    }
}

std::vector<CMakeFact> readFacts(const fs::path& file) {
    std::vector<CMakeFact> facts;
    std::istringstream lines(readFile(file));
    for (std::string line; std::getline(lines, line);) {
        Command words;
        boost::split(words, line, [](char c) { return c == '\t'; });
        if (words.size() == 4 && !words[3].empty()) facts.push_back({words[0], words[1], words[2], words[3]});
    }
    return facts;
}

std::vector<CMakeFact> readCMake(const Project& project, const std::vector<fs::path>& shared) {
    const auto hasFile = [&](const char* part) { return fs::exists(project.directory / part / "CMakeLists.txt"); };
    if (!hasFile(".") && !hasFile("op_host") && !hasFile("op_kernel")) return {};
    const auto common = std::ranges::find_if(shared, [](const fs::path& path) { return fs::exists(path / "inc"); });
    const ScratchFolder scratch;
    replaceFile(scratch / "facts", "");
    runTool({"cmake", "-DOPERATOR=" + project.directory.string(), "-DROOT=" + project.root.string(),
             "-DCOMMON=" + (common != shared.end() ? common->string() : ""), "-DFACTS=" + (scratch / "facts").string(),
             "-P", installRoot() / "lib/cmake/Operator/ReadProject.cmake"});
    return readFacts(scratch / "facts");
}

void addInclude(Command& flags, const fs::path& folder) {
    const std::string flag = "-I" + folder.string();
    if (fs::is_directory(folder) && !std::ranges::contains(flags, flag)) flags.push_back(flag);
}

bool isApiFile(const fs::path& file) {
    return file.filename().string().starts_with("aclnn_") || file.parent_path().filename() == "op_api" ||
           readFile(file).contains("ADD_TO_LAUNCHER_LIST");
}

// A project that names its tiling sources one by one means just those. Any other means all of op_host.
void findSources(Project& project, const std::vector<CMakeFact>& facts) {
    std::set<fs::path> host, api;
    bool namesTiling = false, wholeFolder = false;
    for (const CMakeFact& fact : facts) {
        wholeFolder |= fact.kind == "whole";
        if (fact.kind != "source" || !fs::is_regular_file(fact.path())) continue;
        if (fact.owner.contains("opapi")) api.insert(fact.path());
        else if (!isForOtherChips(fact.path().parent_path().filename())) host.insert(fact.path());
        namesTiling |= fact.owner == "optiling";
    }
    for (const fs::path& file : filesUnder(project.directory / "op_host")) {
        if (file.filename().string().starts_with("aclnn_") && file.extension() == ".h")
            project.apiHeaders.push_back(file);
        if ((namesTiling && !wholeFolder) || !isSource(file) || api.contains(file)) continue;
        if (!isApiFile(file)) host.insert(file);
    }
    project.hostSources.assign(host.begin(), host.end());
    project.apiSources.assign(api.begin(), api.end());
    if (api.empty()) project.apiHeaders.clear();
}

// A tree builds its shared sources once for all operators. One operator needs those whose headers it includes.
void addSharedSources(Project& project, const std::vector<fs::path>& shared) {
    std::multimap<fs::path, fs::path> byStem;
    for (const fs::path& folder : shared) {
        for (const fs::path& file : filesUnder(folder / "src")) {
            if (isSource(file) && !std::ranges::contains(project.hostSources, file)) byStem.emplace(file.stem(), file);
        }
    }
    if (byStem.empty()) return;
    for (const fs::path& header : followIncludes(project.hostSources, project.hostFlags).files) {
        for (auto [source, end] = byStem.equal_range(header.stem()); source != end; ++source) {
            if (followIncludes({source->second}, project.hostFlags).files.contains(header))
                project.hostSources.push_back(source->second);
        }
    }
}

// The project's other options steer the device's compiler, or are about warnings that ours need not share.
bool concernsHostCompiler(const std::string& option) {
    return option.starts_with("-D") || option.starts_with("-U") || option.starts_with("-I") ||
           option.starts_with("--cce-auto-sync");
}

}  // namespace

std::string foldName(std::string_view name) {
    std::string folded;
    for (const char c : name) {
        if (c != '_') folded += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    return folded;
}

Project Project::read(const Path& directory) {
    // The npu_op_* functions write their facts down, for sources that may lie anywhere.
    const bool isListed = fs::exists(directory / "operator.facts");
    for (const char* part : {"op_host", "op_kernel"}) {
        if (!isListed && !fs::is_directory(directory / part))
            refuse(fmt::format("{} is not an operator directory: it has no {} folder", directory.string(), part));
    }
    Project project;
    project.directory = fs::canonical(directory);
    project.kernelFolder = project.directory / "op_kernel";
    project.root = isListed ? project.directory : findRoot(project.directory);
    const std::vector<fs::path> shared = sharedFolders(project);
    const std::vector<CMakeFact> facts =
        isListed ? readFacts(directory / "operator.facts") : readCMake(project, shared);

    addInclude(project.hostFlags, project.directory / "op_host");
    for (const CMakeFact& fact : facts) {
        if (fact.kind == "include") addInclude(project.hostFlags, fact.path());
        if (fact.kind == "define")
            project.hostFlags.push_back(fact.value.starts_with("-D") ? fact.value : "-D" + fact.value);
        if (fact.kind == "option" && concernsHostCompiler(fact.value))
            project.kernelOptions[fact.owner].push_back(fact.value);
        if (fact.kind == "kernels") project.kernelFolder = fact.path();
        if (fact.kind == "kernel") project.kernelFiles[fact.owner] = fact.value;
    }
    for (const fs::path& folder : shared) {
        for (const char* part : {"inc", "include", "inc/op_host", "inc/kernel", "include/kernel"})
            addInclude(project.sharedIncludes, folder / part);
    }
    addInclude(project.sharedIncludes, project.root);
    addInclude(project.hostFlags, project.directory);
    addInclude(project.hostFlags, project.kernelFolder);
    project.hostFlags = project.hostFlags + project.sharedIncludes;

    findSources(project, facts);
    if (project.hostSources.empty()) refuse(fmt::format("{} has no .cpp file", (directory / "op_host").string()));
    addSharedSources(project, shared);
    return project;
}

fs::path Project::kernelFile(const std::string& operatorName, const std::string& hint) const {
    for (const std::string& owner : {operatorName, std::string("ALL")}) {
        if (kernelFiles.contains(owner) && fs::exists(kernelFolder / kernelFiles.at(owner)))
            return fs::canonical(kernelFolder / kernelFiles.at(owner));
    }
    std::vector<fs::path> sources = filesUnder(kernelFolder);
    std::erase_if(sources, [&](const fs::path& file) {
        return (!isSource(file) && file.extension() != ".asc") || std::ranges::contains(hostSources, file);
    });
    for (const std::string& name : {hint, operatorName}) {
        for (const fs::path& source : sources) {
            if (foldName(source.stem().string()) == foldName(name)) return source;
        }
    }
    if (sources.size() == 1) return sources.front();
    refuse(
        fmt::format("{}: {} has no .cpp file that is named after the operator", operatorName, kernelFolder.string()));
}

Command Project::kernelFlags(const std::string& operatorName, const Path& kernel) const {
    Command flags{"-I" + kernel.parent_path().string()};
    addInclude(flags, kernelFolder);
    for (const std::string& owner : {std::string("ALL"), operatorName}) {
        if (kernelOptions.contains(owner)) flags = flags + kernelOptions.at(owner);
    }
    flags = flags + sharedIncludes;
    return root == directory ? flags : flags + siblingKernelFlags(kernel, flags, root);
}

}  // namespace ascsim
