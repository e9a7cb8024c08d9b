// Tells from the source text whether a line stands in a `while`, `do` or `for (;;)` loop.

#include <map>
#include <mutex>

#include "check/polls.h"
#include "machine/sources.h"

namespace ascsim {
namespace {

using Lines = std::vector<std::string>;

// Each line without its comment, with one space around every word and every mark.
Lines readCode(const char* path) {
    Lines lines;
    std::ifstream file = openSource(path);
    for (std::string line; std::getline(file, line);) {
        std::string code = " ";
        for (const char c : line.substr(0, line.find("//"))) {
            const bool inWord = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
            if (!inWord && code.back() != ' ') code += ' ';
            if (std::isspace(static_cast<unsigned char>(c)) == 0)
                code += inWord ? std::string(1, c) : std::string{c, ' '};
        }
        lines.push_back(code + ' ');
    }
    return lines;
}

bool opensLoop(const std::string& line) {
    return line.contains(" while (") || line.contains(" do ") || line.contains(" for ( ; ; )");
}

// The word before the line's first parenthesis.
std::string calledName(const std::string& line) {
    const size_t end = line.find(" (");
    return end == std::string::npos || end == 0
               ? ""
               : line.substr(line.rfind(' ', end - 1), end - line.rfind(' ', end - 1) + 1);
}

// Walks outwards through the enclosing blocks. On reaching the function's head, tries the lines that call it.
bool inOpenLoop(const Lines& lines, size_t start, int callers) {
    if (opensLoop(lines[start])) return true;
    int depth = 0;
    bool inHead = true;  // between a block's or statement's start and the end of the statement before it
    for (size_t at = start; at-- > 0;) {
        const std::string& line = lines[at];
        depth += static_cast<int>(std::ranges::count(line, '}') - std::ranges::count(line, '{'));
        if (depth < 0) inHead = true;
        else if (line.contains("; ") || line.contains("} ")) inHead = false;
        depth = std::max(depth, 0);
        if (!inHead) continue;
        if (opensLoop(line)) return true;
        if (!line.contains(" __aicore__ ") && !line.contains(" inline ")) continue;
        const std::string name = calledName(line);
        for (size_t caller = 0; caller < lines.size() && callers != 0 && !name.empty(); ++caller) {
            if (caller != at && lines[caller].contains(name) && inOpenLoop(lines, caller, callers - 1)) return true;
        }
        return false;
    }
    return false;
}

}  // namespace

bool standsInOpenLoop(Site site) {
    static std::mutex mutex;
    static auto* const answers = new std::map<std::pair<const char*, unsigned>, bool>;
    const std::lock_guard lock(mutex);
    const auto [answer, isNew] = answers->try_emplace({site.file, site.line});
    if (isNew) {
        static auto* const files = new std::map<std::string, Lines>;
        const auto [file, unread] = files->try_emplace(site.file);
        if (unread) file->second = readCode(site.file);
        const Lines& lines = file->second;
        // Without the source, the doubt goes to the kernel.
        answer->second = site.line == 0 || site.line > lines.size() || inOpenLoop(lines, site.line - 1, 1);
    }
    return answer->second;
}

}  // namespace ascsim
