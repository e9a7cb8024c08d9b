#include "driver/rewriter.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "driver/source_scanner.h"

namespace ascsim {
namespace {

using Kind = SourceToken::Kind;

constexpr std::string_view coreKindTests[] = {"ASCEND_IS_AIC",     "ASCEND_IS_AIV", "ASCEND_IS_NOT_AIC",
                                              "ASCEND_IS_NOT_AIV", "g_coreType",    "__DAV_C220_CUBE__",
                                              "__DAV_C220_VEC__",  "__DAV_CUBE__",  "__DAV_VEC__"};
constexpr std::string_view cubeCalls[] = {"Mmad", "MmadWithSparse", "Fixpipe", "Matmul", "MatmulImpl"};
constexpr std::string_view ubNames[] = {"VECIN", "VECOUT", "VECCALC", "LCM", "UB", "__ubuf__"};
constexpr std::string_view statementKeywords[] = {"if", "while", "for", "switch", "return", "else", "do", "constexpr"};
// No name, launch configuration or kernel signature is longer, which keeps odd input from taking quadratic time.
constexpr size_t longestConstruct = 2048;

class Rewriter {
public:
    Rewriter(std::string_view source, size_t workspaceFromEnd, std::string_view written)
        : source_(source),
          tokens_(scanSource(source)),
          written_(written.empty() ? tokens_ : scanSource(written)),
          workspaceFromEnd_(workspaceFromEnd) {}

    Rewritten run() {
        const bool namesCubeCall = namesAny(cubeCalls);
        cubeModule_ = namesAny(coreKindTests) &&
                      (namesCubeCall || std::ranges::any_of(written_, mayAskForCube, &SourceToken::text));
        for (size_t at = 0; at < tokens_.size(); ++at) {
            if (configurationMacros_.contains(tokens_[at].text)) openLaunchBefore(at);
            if (isRun(at, '<') && !is(at - 1, "operator")) at = rewriteLaunch(at);
            else if (is(at, "define") && tokens_[at - (at != 0 ? 1 : 0)].kind == Kind::DirectiveStart)
                noteMacro(at + 1);
            else if (kernelMarks_.contains(tokens_[at].text) && !is(at - 1, "define")) markKernel(at);
            if (is(at, "[") && is(at + 1, "aicore") && is(at + 2, "]") && !followsExpression(at)) blankOut(at, 3);
            if (const char* memory = memoryOfQualifier(tokens_[at].text)) placeArrays(at, memory);
        }
        yieldBlockIdx();
        return {applyEdits(), cubeModule_, namesCubeCall, namesAny(ubNames), undecided_};
    }

private:
    struct Edit {
        size_t offset;
        size_t length;
        std::string text;
    };

    bool namesAny(std::span<const std::string_view> words) const {
        return std::ranges::find_first_of(written_, words, {}, &SourceToken::text) != written_.end();
    }

    static bool mayAskForCube(std::string_view word) {
        return word == "__cube__" || word == "__mix__" || word.starts_with("KERNEL_TYPE_MIX_AIC") ||
               word == "KERNEL_TYPE_AIC_ONLY";
    }

    static const char* memoryOfQualifier(std::string_view word) {
        constexpr std::pair<std::string_view, const char*> memories[] = {
            {"__ubuf__", "UB"}, {"__cbuf__", "L1"}, {"__ca__", "L0A"}, {"__cb__", "L0B"}, {"__cc__", "L0C"}};
        const auto* found = std::ranges::find(memories, word, [](const auto& row) { return row.first; });
        return found != std::end(memories) ? found->second : nullptr;
    }

    // Indices wrap below zero, so one test covers both ends.
    bool is(size_t at, std::string_view text) const { return at < tokens_.size() && tokens_[at].text == text; }
    bool isWord(size_t at) const {
        return at < tokens_.size() && tokens_[at].kind == Kind::Word &&
               std::ranges::find(statementKeywords, tokens_[at].text) == std::end(statementKeywords);
    }
    size_t offsetOf(size_t at) const { return tokens_[at].text.data() - source_.data(); }
    bool isRun(size_t at, char c) const {
        return at + 2 < tokens_.size() && tokens_[at].kind == Kind::Symbol &&
               source_.substr(offsetOf(at), 3) == std::string(3, c);
    }
    // Whether a bracket here would be a subscript.
    bool followsExpression(size_t at) const {
        return is(at - 1, "]") || is(at - 1, ")") || (isWord(at - 1) && !is(at - 2, "define") && !isWord(at + 3));
    }
    void blankOut(size_t at, size_t count) {
        for (size_t i = at; i < at + count; ++i)
            edits_.push_back({offsetOf(i), tokens_[i].text.size(), std::string(tokens_[i].text.size(), ' ')});
    }

    // The opening bracket that matches the closing one at `at`.
    std::optional<size_t> opening(size_t at) const {
        const bool angles = is(at, ">");
        int round = 0;
        int angle = 0;
        for (size_t i = at; i < tokens_.size() && at - i < longestConstruct && !is(i, ";"); --i) {
            round += (is(i, ")") || is(i, "]") ? 1 : 0) - (is(i, "(") || is(i, "[") ? 1 : 0);
            if (angles && round == 0) angle += (is(i, ">") ? 1 : 0) - (is(i, "<") ? 1 : 0);
            if (round == 0 && angle == 0) return i;
        }
        return std::nullopt;
    }

    bool isMacroHead(size_t name) const { return is(name - 1, "define"); }

    // The first token of the expression that ends at `last`: a name with any qualifiers, template arguments,
    // subscripts and members, or a macro call.
    std::optional<size_t> calleeStart(size_t last) const {
        if (is(last, ">") || is(last, ")") || is(last, "]")) {
            const std::optional<size_t> open = opening(last);
            if (!open) return std::nullopt;
            const bool standsAlone = is(last, ")") && (!isWord(*open - 1) || isMacroHead(*open - 1));
            return standsAlone ? open : calleeStart(*open - 1);
        }
        if (last >= tokens_.size() || tokens_[last].kind == Kind::Symbol) return std::nullopt;
        if (is(last - 1, "template")) --last;
        if (is(last - 1, ".")) return calleeStart(last - 2);
        if ((is(last - 2, "#") && is(last - 1, "#")) || (is(last - 2, "-") && is(last - 1, ">")))
            return calleeStart(last - 3);
        if (!is(last - 2, ":") || !is(last - 1, ":")) return last;
        const bool qualified = (isWord(last - 3) && !isMacroHead(last - 3)) || is(last - 3, ">");
        return qualified ? calleeStart(last - 3) : last - 2;
    }

    std::optional<size_t> configurationEnd(size_t from) const {
        int depth = 0;
        for (size_t at = from; at < tokens_.size() && at - from < longestConstruct && !is(at, ";"); ++at) {
            depth += (is(at, "(") || is(at, "[") || is(at, "{") ? 1 : 0) -
                     (is(at, ")") || is(at, "]") || is(at, "}") ? 1 : 0);
            // In `<<<size<T>>>>`, the last three close the launch.
            if (depth == 0 && isRun(at, '>') && !is(at + 3, ">")) return at;
        }
        return std::nullopt;
    }

    // The macro whose body starts at token `at`, if there is one.
    std::optional<size_t> macroStartingAt(size_t at) const {
        if (isMacroHead(at - 1)) return at - 1;
        const std::optional<size_t> open = is(at - 1, ")") ? opening(at - 1) : std::nullopt;
        if (open && isMacroHead(*open - 1) && source_[offsetOf(*open - 1) + tokens_[*open - 1].text.size()] == '(')
            return *open - 1;
        return std::nullopt;
    }

    // Wraps the kernel's name, which ends before token `at`. At a macro's start, that is left to the macro's uses.
    bool openLaunchBefore(size_t at) {
        if (const std::optional<size_t> macro = macroStartingAt(at)) {
            configurationMacros_.insert(tokens_[*macro].text);
            return true;
        }
        const std::optional<size_t> start = calleeStart(at - 1);
        if (!start || tokens_[*start - (*start != 0 ? 1 : 0)].kind == Kind::DirectiveStart) return false;
        edits_.push_back(
            {offsetOf(*start), 0, fmt::format(" ::ascsim::prepareLaunch(ASCSIM_KERNEL({}, ", cubeModule_)});
        edits_.push_back({offsetOf(at), 0, ")"});
        return true;
    }

    // Returns the last token that it dealt with. What it cannot parse is left for the compiler to report.
    size_t rewriteLaunch(size_t at) {
        const std::optional<size_t> end = configurationEnd(at + 3);
        if (!end || !openLaunchBefore(at)) return at + 2;
        edits_.push_back({offsetOf(at), 3, " , "});
        edits_.push_back({offsetOf(*end), 3, "  )"});
        return *end + 2;
    }

    // The token after the subscripts that start at `at`.
    size_t afterSubscripts(size_t at) const {
        for (int depth = 0; at < tokens_.size() && (depth > 0 || is(at, "[")) && !is(at, ";"); ++at)
            depth += (is(at, "[") ? 1 : 0) - (is(at, "]") ? 1 : 0);
        return at;
    }

    // Turns `__ubuf__ T a[N], b[M];`, which would be on the stack, into references to on-chip memory.
    void placeArrays(size_t qualifier, const char* memory) {
        if (is(qualifier - 1, "static") || is(qualifier - 1, "extern") || is(qualifier - 1, "typedef")) return;
        size_t name = qualifier + 1;
        while (name < tokens_.size() && !is(name + 1, "[") &&
               (isWord(name) || is(name, ":") || is(name, "<") || is(name, ">")))
            ++name;
        std::vector<Edit> edits;
        while (name > qualifier + 1 && isWord(name) && is(name + 1, "[")) {
            const size_t end = afterSubscripts(name + 1);
            if (!is(end, ",") && !is(end, ";")) return;
            edits.push_back({offsetOf(name), tokens_[name].text.size(), fmt::format("(&{})", tokens_[name].text)});
            edits.push_back({offsetOf(end), 0,
                             fmt::format(" = ::ascsim::OnChipArray{{::ascsim::Memory::{}, [] {{ static char key; "
                                         "return &key; }}(), ::ascsim::Site::here()}}",
                                         memory)});
            if (is(end, ";")) edits_.insert(edits_.end(), edits.begin(), edits.end());
            name = is(end, ",") ? end + 1 : qualifier;
        }
    }

    // A file that has a global block_idx of its own means that one wherever it uses the name.
    void yieldBlockIdx() {
        std::vector<size_t> uses;
        bool declared = false;
        bool inDirective = false;
        int depth = 0;
        for (size_t at = 0; at < tokens_.size(); ++at) {
            if (tokens_[at].kind == Kind::DirectiveStart || tokens_[at].kind == Kind::DirectiveEnd)
                inDirective = tokens_[at].kind == Kind::DirectiveStart;
            if (!inDirective) depth += (is(at, "{") || is(at, "(") ? 1 : 0) - (is(at, "}") || is(at, ")") ? 1 : 0);
            if (!is(at, "block_idx")) continue;
            const bool declares = depth == 0 && !inDirective && isWord(at - 1);
            // An extern declaration asks for the built-in one, which is declared already.
            if (declares && is(at - 2, "extern") && is(at + 1, ";")) return blankOut(at - 2, 4);
            declared |= declares;
            uses.push_back(at);
        }
        if (!declared) return;
        for (const size_t at : uses) edits_.push_back({offsetOf(at), tokens_[at].text.size(), "own_block_idx"});
    }

    // The name of the parameter that starts at or before `at`.
    std::string_view parameterName(size_t at) const {
        while (at + 1 < tokens_.size() && !is(at + 1, ",") && !is(at + 1, ")")) ++at;
        return isWord(at) && !is(at, "GM_ADDR") ? tokens_[at].text : "";
    }

    // Sets the system's workspace aside, in the kernel whose parameters end at token `close`.
    std::string splitWorkspace(size_t close) const {
        const std::optional<size_t> open = workspaceFromEnd_ != 0 && is(close, ")") ? opening(close) : std::nullopt;
        size_t passed = 0;
        for (size_t at = close - 1; open && at >= *open; --at) {
            if ((at != *open && !is(at, ",")) || ++passed != workspaceFromEnd_ || parameterName(at + 1).empty())
                continue;
            return fmt::format(
                " ::AscendC::SetSysWorkspace((uint8_t*){0}); "
                "{0} = (decltype({0}))::AscendC::GetUserWorkspace((uint8_t*){0});",
                parameterName(at + 1));
        }
        return "";
    }

    // The cube and vector cores that the declaration asks for, as macro arguments. Empty if token `at` does not say.
    std::string coresAskedAt(size_t at) const {
        if (is(at, "__vector__")) return "0, 1";
        if (is(at, "__cube__")) return "1, 0";
        if (is(at, "__mix__") && is(at + 1, "(") && is(at + 3, ",") && is(at + 5, ")"))
            return fmt::format("{}, {}", tokens_[at + 2].text, tokens_[at + 4].text);
        const auto macro = kernelMarks_.find(tokens_[at].text);
        return macro != kernelMarks_.end() ? macro->second : "";
    }

    // A macro that only stands for a kernel's qualifiers marks a kernel as they do.
    void noteMacro(size_t name) {
        bool marks = false;
        std::string cores;
        size_t at = name + 1;
        for (; at < tokens_.size() && tokens_[at].kind != Kind::DirectiveEnd; ++at) {
            if (is(at, "{") || is(at, ";")) return;
            marks |= kernelMarks_.contains(tokens_[at].text);
            if (cores.empty()) cores = coresAskedAt(at);
        }
        if (!marks) return;
        undecided_ |= kernelMarks_.contains(tokens_[name].text) && kernelMarks_[tokens_[name].text] != cores;
        kernelMarks_[tokens_[name].text] = cores;
    }

    // Makes the kernel announce itself first thing in its body.
    void markKernel(size_t mark) {
        size_t at = mark;
        while (at != 0 && mark - at < 16 && tokens_[at - 1].kind != Kind::DirectiveEnd && !is(at - 1, ";") &&
               !is(at - 1, "}") && !is(at - 1, "{"))
            --at;
        std::string cores;
        std::string setUp;
        int depth = 0;
        bool inOtherDirective = false;
        for (; at < tokens_.size() && at < mark + longestConstruct; ++at) {
            // The end of a directive that began before the mark is the end of the macro that holds it.
            if (tokens_[at].kind == Kind::DirectiveEnd && !std::exchange(inOtherDirective, false)) return;
            if (tokens_[at].kind == Kind::DirectiveStart && at > mark) inOtherDirective = true;
            undecided_ |= inOtherDirective && is(at, "endif");
            if (inOtherDirective) continue;
            if (cores.empty()) cores = coresAskedAt(at);
            if (is(at, "__kfc_workspace__") && !parameterName(at).empty())
                setUp = fmt::format(" ::ascsim::systemRegisters().workspace = (uint8_t*){};", parameterName(at));
            if (at > mark) depth += (is(at, "(") ? 1 : 0) - (is(at, ")") ? 1 : 0);
            if (is(at, ";")) return;
            if (depth > 0 || !is(at, "{")) continue;
            if (marked_.insert(at).second)
                edits_.push_back({offsetOf(at) + 1, 0,
                                  fmt::format(" ASCSIM_ENTER_KERNEL({}, {});{}", cubeModule_,
                                              cores.empty() ? "0, 0" : cores, setUp + splitWorkspace(at - 1))});
            return;
        }
    }

    std::string applyEdits() {
        std::ranges::sort(edits_, {}, [](const Edit& edit) { return std::pair(edit.offset, edit.length); });
        std::string result;
        size_t copied = 0;
        for (const Edit& edit : edits_) {
            if (edit.offset < copied) continue;
            result.append(source_.substr(copied, edit.offset - copied)).append(edit.text);
            copied = edit.offset + edit.length;
        }
        return result.append(source_.substr(copied));
    }

    std::string_view source_;
    std::vector<SourceToken> tokens_;
    std::vector<SourceToken> written_;
    size_t workspaceFromEnd_;
    std::vector<Edit> edits_;
    // The words that make a function a kernel, each with the cores that it asks for.
    std::map<std::string_view, std::string> kernelMarks_{{"__global__", ""}};
    // Macros that stand for <<<...>>> alone, and follow a kernel's name where they are used.
    std::set<std::string_view> configurationMacros_;
    std::set<size_t> marked_;
    bool cubeModule_ = false;
    bool undecided_ = false;
};

}  // namespace

Rewritten rewriteSource(std::string_view source, size_t workspaceFromEnd, std::string_view written) {
    return Rewriter(source, workspaceFromEnd, written).run();
}

}  // namespace ascsim
