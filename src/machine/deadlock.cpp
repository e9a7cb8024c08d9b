#include "machine/deadlock.h"

namespace ascsim {
namespace {

std::string listCores(const Grid& grid, const std::vector<uint32_t>& cores) {
    constexpr size_t named = 3;
    std::string text;
    for (size_t i = 0; i < std::min(named, cores.size()); ++i) text += (i == 0 ? "" : ", ") + grid.describe(cores[i]);
    return cores.size() > named ? fmt::format("{} and {} more", text, cores.size() - named) : text;
}

std::string awaitedThing(const Core& core) {
    if (core.state() == CoreState::Polling) return "a value in GM that no core changes";
    if (core.awaitedChannel() < crossCoreFlags) return fmt::format("cross-core flag {}", core.awaitedChannel());
    return "a signal from other cores";
}

}  // namespace

Diagnostic describeDeadlock(const Grid& grid, std::span<const Core* const> stuck, uint32_t unstarted, uint32_t resident,
                            const Soc& soc) {
    const Core& first = *stuck.front();
    Diagnostic found{.message = fmt::format("{}: {} waits for {}, and no core can move", first.waitingAt.name,
                                            grid.describe(first.number()), awaitedThing(first))};

    std::vector<std::pair<const Core*, std::vector<uint32_t>>> groups;
    std::vector<bool> isStuck(grid.cores());
    for (const Core* core : stuck) {
        auto group = std::ranges::find_if(
            groups, [&](const auto& known) { return known.first->waitingAt.site == core->waitingAt.site; });
        if (group == groups.end()) group = groups.insert(group, {core, {}});
        group->second.push_back(core->number());
        isStuck[core->number()] = true;
    }
    for (const auto& [core, members] : groups) {
        found.locations.emplace_back(core->waitingAt.site, fmt::format("waiting here for {}: {}", awaitedThing(*core),
                                                                       listCores(grid, members)));
    }

    if (unstarted != 0) {
        const uint32_t blocks = resident / grid.coresPerBlock();
        found.notes.push_back(
            fmt::format("{} blocks were launched, but {} runs {} at a time and starts another only when one ends",
                        grid.blocks, soc.name, blocks));
        found.fix = fmt::format("launch at most {} blocks of a kernel that synchronises its cores", blocks);
        return found;
    }
    std::vector<uint32_t> ended;
    for (uint32_t core = 0; core < grid.cores(); ++core) {
        if (!isStuck[core]) ended.push_back(core);
    }
    if (!ended.empty()) found.notes.push_back("already ended: " + listCores(grid, ended));
    found.fix =
        "every core that takes part must reach its side of the synchronisation, the same number of times; look for an "
        "early return";
    return found;
}

}  // namespace ascsim
