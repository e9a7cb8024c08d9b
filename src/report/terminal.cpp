#include <fmt/color.h>

#include <algorithm>

#include "report/report.h"
#include "report/text.h"

namespace ascsim {

size_t Report::count(Severity severity) const {
    return std::ranges::count(diagnostics, severity, &Diagnostic::severity);
}

std::string toText(const Diagnostic& diagnostic, bool colour) {
    const auto styled = [colour](fmt::text_style style, const std::string& text) {
        return colour ? fmt::format(style, "{}", text) : text;
    };
    const fmt::text_style bold = fmt::emphasis::bold;
    const auto tone =
        fmt::fg(diagnostic.severity == Severity::Error ? fmt::terminal_color::red : fmt::terminal_color::yellow);

    std::string text =
        fmt::format("ascsim: {} {}\n",
                    styled(bold | tone, fmt::format("{} [{}]", nameOf(diagnostic.severity), nameOf(diagnostic.kind))),
                    styled(bold, printable(diagnostic.message)));
    for (const Location& location : diagnostic.locations) {
        text += fmt::format("  {}: {}\n", styled(bold, placeText(location)), printable(location.label));
        if (const std::string source = sourceLine(location); !source.empty())
            text += fmt::format("  {:>6} | {}\n", location.line, source);
    }
    for (const std::string& note : diagnostic.notes) text += fmt::format("  {}\n", printable(note));
    if (!diagnostic.kernel.empty()) {
        text +=
            fmt::format("  seen {} in kernel {}{}{}\n", counted(diagnostic.count, "time"), printable(diagnostic.kernel),
                        diagnostic.core.empty() ? "" : ", first on ", diagnostic.core);
    }
    if (!diagnostic.fix.empty())
        text += fmt::format("  {} {}\n", styled(bold | fmt::fg(fmt::terminal_color::green), "fix:"),
                            printable(diagnostic.fix));
    return text;
}

std::string summaryOf(const Report& report) {
    if (report.diagnostics.empty()) return {};
    return fmt::format("ascsim: {}, {}{}\n", counted(report.count(Severity::Error), "error"),
                       counted(report.count(Severity::Warning), "warning"),
                       report.suppressed != 0 ? fmt::format(", {} suppressed", report.suppressed) : "");
}

}  // namespace ascsim
