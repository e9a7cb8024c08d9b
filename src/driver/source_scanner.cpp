#include "driver/source_scanner.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace ascsim {
namespace {

bool isWordByte(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' ||
           static_cast<unsigned char>(c) >= 0x80;
}

class Scanner {
public:
    explicit Scanner(std::string_view source) : source_(source) {}

    std::vector<SourceToken> run() {
        while (at_ < source_.size()) step();
        return std::move(tokens_);
    }

private:
    using Kind = SourceToken::Kind;

    bool lookingAt(std::string_view text) const { return source_.substr(at_).starts_with(text); }
    size_t after(std::string_view text, size_t from) const {
        const size_t found = source_.find(text, from);
        return found == std::string_view::npos ? source_.size() : found + text.size();
    }

    // The length of a backslash and the line end after it, or 0.
    size_t splice(size_t at) const {
        if (source_[at] != '\\') return 0;
        const size_t end = source_.find_first_not_of(" \t\r", at + 1);
        return end != std::string_view::npos && source_[end] == '\n' ? end + 1 - at : 0;
    }

    size_t endOfLine() const {
        size_t end = at_;
        while (end < source_.size() && source_[end] != '\n') end += std::max<size_t>(splice(end), 1);
        return end;
    }

    void emit(Kind kind, size_t end) {
        if (!inSystemHeader_) tokens_.push_back({kind, source_.substr(at_, end - at_)});
        at_ = end;
        lineStart_ = false;
    }

    void step() {
        const char c = source_[at_];
        if (c == '\n') {
            if (inDirective_) emit(Kind::DirectiveEnd, at_);
            inDirective_ = false;
            lineStart_ = true;
            ++at_;
        } else if (std::isspace(static_cast<unsigned char>(c)) != 0 || splice(at_) != 0) {
            at_ += std::max<size_t>(splice(at_), 1);
        } else if (lookingAt("//")) {
            at_ = endOfLine();
        } else if (lookingAt("/*")) {
            at_ = after("*/", at_ + 2);
        } else if (c == '#' && lineStart_) {
            directive();
        } else if (c == '"' || c == '\'') {
            quoted(c);
        } else if (isWordByte(c)) {
            word();
        } else {
            emit(Kind::Symbol, at_ + 1);
        }
    }

    void directive() {
        const std::string_view line = source_.substr(at_, endOfLine() - at_);
        if (line.size() < 3 || line[1] != ' ' || std::isdigit(static_cast<unsigned char>(line[2])) == 0) {
            inDirective_ = true;
            return emit(Kind::DirectiveStart, at_ + 1);
        }
        // A line marker, whose flag 3 stands for a system header.
        const size_t quote = line.rfind('"');
        if (quote != std::string_view::npos) inSystemHeader_ = line.find('3', quote) != std::string_view::npos;
        at_ += line.size();
    }

    // An unmatched quote, as in text that #if 0 hides, ends with its line.
    void quoted(char quote) {
        size_t end = at_ + 1;
        while (end < source_.size() && source_[end] != quote && source_[end] != '\n')
            end += source_[end] == '\\' ? std::max<size_t>(splice(end), 2) : 1;
        emit(Kind::Literal, std::min(end < source_.size() && source_[end] == quote ? end + 1 : end, source_.size()));
    }

    void word() {
        const bool number = std::isdigit(static_cast<unsigned char>(source_[at_])) != 0;
        size_t end = at_;
        while (end < source_.size() && (isWordByte(source_[end]) || (number && source_[end] == '\''))) ++end;
        const std::string_view text = source_.substr(at_, end - at_);
        const bool raw = source_.substr(end).starts_with('"') &&
                         (text == "R" || text == "LR" || text == "uR" || text == "UR" || text == "u8R");
        if (!raw) return emit(number ? Kind::Literal : Kind::Word, end);
        const size_t body = after("(", end);
        emit(Kind::Literal,
             after(")" + std::string(source_.substr(end + 1, body - std::min(body, end + 2))) + '"', body));
    }

    std::string_view source_;
    size_t at_ = 0;
    bool lineStart_ = true;
    bool inDirective_ = false;
    bool inSystemHeader_ = false;
    std::vector<SourceToken> tokens_;
};

}  // namespace

std::vector<SourceToken> scanSource(std::string_view source) { return Scanner(source).run(); }

}  // namespace ascsim
