// The terminal's summary of the estimates.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "report/report.h"
#include "report/text.h"

namespace ascsim {
namespace {

constexpr size_t linesShown = 6;
constexpr size_t adviceShown = 5;

// Three or four figures are all that an estimate deserves.
std::string timeOf(double us) { return fmt::format("{:.{}f} us", us, us < 10 ? 2 : us < 1000 ? 1 : 0); }

std::string sizeOf(double bytes) {
    constexpr const char* units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < std::size(units); ++unit) bytes /= 1024;
    return fmt::format("{:.4g} {}", bytes, units[unit]);
}

std::string coresText(const Profile& profile, CoreKind kind) {
    const CoreTime mean = profile.meanCore(kind);
    if (mean.us == 0) return {};
    std::vector<double> times;
    for (const CoreTime& core : profile.cores) {
        if (core.kind == kind) times.push_back(core.us);
    }
    std::string text =
        fmt::format("  {}: {}", counted(times.size(), std::string(nameOf(kind)) + " core"), timeOf(mean.us));
    if (times.size() > 1)
        text +=
            fmt::format(" on average, from {} to {}", timeOf(std::ranges::min(times)), timeOf(std::ranges::max(times)));
    text += '\n';
    for (const Pipe pipe : pipesOf(kind)) {
        constexpr int width = 20;
        const double busy = mean.busyUs[indexOf(pipe)];
        const auto filled = static_cast<size_t>(std::lround(width * std::min(busy / mean.us, 1.0)));
        text += fmt::format("    {:<18}{:.2f} |{:<{}}| {}\n", profilerName(kind, pipe) + "_ratio", busy / mean.us,
                            std::string(filled, '#'), width, timeOf(busy));
    }
    return text;
}

std::string memoryText(const Profile& profile) {
    const Traffic& traffic = profile.traffic;
    std::string text =
        fmt::format("  GM: {} read ({:.0f}% from L2), {} written, {:.0f} GB/s\n", sizeOf(traffic.readBytes),
                    100 * traffic.hitBytes / std::max(traffic.readBytes, 1.0), sizeOf(traffic.writtenBytes),
                    (traffic.readBytes + traffic.writtenBytes) / profile.estimatedUs / 1000);
    std::vector<std::string> peaks;
    for (size_t index = 1; index < memoryCount; ++index) {
        const auto memory = static_cast<Memory>(index);
        if (profile.peakBytes[index] != 0)
            peaks.push_back(fmt::format("{} {} of {}", nameOf(memory), sizeOf(profile.peakBytes[index]),
                                        sizeOf(capacityOf(memory))));
    }
    return peaks.empty() ? text : text + fmt::format("  peak use: {}\n", fmt::join(peaks, ", "));
}

std::string linesText(const Profile& profile) {
    std::string text;
    for (const LineCost& line : std::span(profile.lines).first(std::min(linesShown, profile.lines.size()))) {
        if (line.pipe == Pipe::All) break;
        text += fmt::format("  {:>12}  {:<11}  {}  {}\n", timeOf(line.us), profilerName(line.kind, line.pipe),
                            placeText(line.location), sourceLine(line.location).substr(0, 80));
    }
    return text.empty() ? text : "  costliest lines, in busy time on the mean core:\n" + text;
}

std::string adviceText(const Profile& profile) {
    std::string text;
    for (const Advice& advice : std::span(profile.advice).first(std::min(adviceShown, profile.advice.size()))) {
        text += fmt::format("  advice [{}] {}: could save up to {}\n", advice.rule, placeText(advice.location),
                            timeOf(advice.gainUs));
        if (const std::string source = sourceLine(advice.location); !source.empty())
            text += fmt::format("  {:>6} | {}\n", advice.location.line, source);
        text += fmt::format("    {}\n    fix: {}\n", advice.evidence, advice.fix);
    }
    if (profile.advice.size() > adviceShown)
        text += fmt::format("  the report holds {} more\n", counted(profile.advice.size() - adviceShown, "suggestion"));
    return text;
}

}  // namespace

std::string toText(const LaunchRecord& launch) {
    const Profile& profile = *launch.profile;
    return fmt::format("ascsim: {} on {}: an estimated {} on {}, bound by {}\n", printable(launch.kernel),
                       counted(launch.blocks, "block"), timeOf(profile.estimatedUs), profile.soc, profile.bound) +
           coresText(profile, CoreKind::Cube) + coresText(profile, CoreKind::Vector) + memoryText(profile) +
           linesText(profile) + adviceText(profile);
}

std::string estimatesOf(const Report& report) {
    std::string text;
    for (const LaunchSeries& series : report.series) {
        text += toText(report.launches[series.slowest]);
        if (series.count > 1)
            text += fmt::format("  that was the slowest of {} launches, which add up to {}\n", series.count,
                                timeOf(series.totalUs));
    }
    return text;
}

}  // namespace ascsim
