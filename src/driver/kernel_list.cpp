#include "driver/kernel_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <span>

#include "driver/source_scanner.h"

namespace ascsim {
namespace {

using Tokens = std::span<const SourceToken>;

constexpr std::string_view mark = "ascsimKernelAt";

bool names(Tokens tokens, std::string_view word) { return std::ranges::contains(tokens, word, &SourceToken::text); }

// What the braces after `head` add to the qualified names inside them.
std::string scopeOpenedBy(Tokens head) {
    const auto keyword = std::ranges::find(head, "namespace", &SourceToken::text);
    if (keyword == head.end()) return "";
    std::string scope;
    for (const SourceToken& token : Tokens(keyword + 1, head.end())) {
        if (token.text == "__attribute__") break;
        scope += token.text;
    }
    return scope.empty() ? scope : scope + "::";
}

// `head` is a kernel's definition up to its body. The parameters are in its last brackets that are no attribute's.
KernelDefinition parseHead(Tokens head) {
    KernelDefinition kernel;
    kernel.isTemplate = names(head, "template");
    int depth = 0;
    int angles = 0;
    bool inParameters = false;
    bool named = false;
    for (size_t at = 1; at < head.size(); ++at) {
        const std::string_view text = head[at].text;
        const std::string_view before = head[at - 1].text;
        if (text == "(" && depth++ == 0) {
            inParameters = before != "__attribute__" && before != "noexcept";
            if (inParameters) kernel.name = before;
            if (inParameters) kernel.parameters.clear();
            named = false;
            continue;
        }
        const bool closes = text == ")" && --depth == 0;
        if (!inParameters || (depth != 1 && !closes)) continue;
        if (!named) angles += (text == "<" ? 1 : 0) - (text == ">" ? 1 : 0);
        const bool separates = closes || (text == "," && angles == 0);
        const bool empty = closes && (before == "(" || (before == "void" && head[at - 2].text == "("));
        if (!named && !empty && (separates || text == "=" || text == "[")) {
            kernel.parameters.emplace_back(head[at - 1].kind == SourceToken::Kind::Word ? before : "");
            named = true;
        }
        if (separates) named = false;
    }
    return kernel;
}

}  // namespace

std::string markKernelsForListing(std::string_view rewritten) {
    return boost::replace_all_copy(std::string(rewritten), "{ ASCSIM_ENTER_KERNEL(",
                                   fmt::format("{{ {} __LINE__ __FILE__ (", mark));
}

std::vector<KernelDefinition> listKernels(std::string_view preprocessed) {
    const std::vector<SourceToken> tokens = scanSource(preprocessed);
    std::vector<KernelDefinition> kernels;
    std::vector<std::string> scopes;
    size_t start = 0;
    int brackets = 0;
    for (size_t at = 0; at + 3 < tokens.size(); ++at) {
        const std::string_view text = tokens[at].text;
        brackets += (text == "(" ? 1 : 0) - (text == ")" ? 1 : 0);
        if (brackets != 0) continue;
        if (text == "{") {
            const Tokens head = Tokens(tokens).subspan(start, at - start);
            if (tokens[at + 1].text == mark) {
                KernelDefinition& kernel = kernels.emplace_back(parseHead(head));
                kernel.scope = boost::join(scopes, "");
                kernel.lineMarker = fmt::format("\n# {} {}\n", tokens[at + 2].text, tokens[at + 3].text);
            }
            scopes.push_back(scopeOpenedBy(head));
        }
        if (text == "}" && !scopes.empty()) scopes.pop_back();
        if (text == "{" || text == "}" || text == ";") start = at + 1;
    }
    return kernels;
}

}  // namespace ascsim
