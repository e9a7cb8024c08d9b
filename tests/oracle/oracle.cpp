// The brute-force judge. It shares no logic with the checker: no clocks, no intervals, no footprint arithmetic.
#include <map>

#include "oracle/program.h"

namespace ascsim::test {
namespace {

std::vector<bool> bytesOf(const Footprint& f) {
    std::vector<bool> touched;
    for (uint64_t row = 0; row < f.rows; ++row) {
        const uint64_t length = row + 1 == f.rows && f.lastRow != 0 ? f.lastRow : f.run * f.runs;
        for (uint64_t byte = 0; byte < length; ++byte) {
            if (f.laneBytes != 0 && (f.lanes >> (byte / f.laneBytes) & 1) == 0) continue;
            const uint64_t address = f.start + row * f.rowStride + byte / f.run * f.runStride + byte % f.run;
            if (address >= touched.size()) touched.resize(2 * address + 1);
            touched[address] = true;
        }
    }
    return touched;
}

bool sameFlag(const Step& a, const Step& b) {
    return a.pair.from == b.pair.from && a.pair.to == b.pair.to && a.id == b.id;
}

// Each step is issued by the scalar unit, then starts on its pipe, then is done.
size_t issued(size_t step) { return 3 * step; }
size_t started(size_t step) { return 3 * step + 1; }
size_t done(size_t step) { return 3 * step + 2; }

std::vector<std::vector<size_t>> happensBefore(const Program& program) {
    const std::vector<Step>& steps = program.steps;
    std::vector<std::vector<size_t>> after(3 * steps.size());
    for (size_t i = 0; i < steps.size(); ++i) {
        const Step& step = steps[i];
        after[issued(i)].push_back(started(i));
        after[started(i)].push_back(done(i));
        if (i != 0) after[issued(i - 1)].push_back(issued(i));
        for (size_t earlier = 0; earlier < i; ++earlier) {
            if (step.pipe == Pipe::All) after[done(earlier)].push_back(issued(i));
            if (steps[earlier].pipe != step.pipe) continue;
            after[started(earlier)].push_back(started(i));
            if (step.kind == Step::Kind::Set) after[done(earlier)].push_back(done(i));
            if (step.kind == Step::Kind::Barrier || step.pipe == Pipe::S) after[done(earlier)].push_back(started(i));
        }
        if (step.kind != Step::Kind::Set) continue;
        const size_t wait = program.partnerOf(i);
        after[done(i)].push_back(step.pair.to == Pipe::S ? issued(wait) : started(wait));
    }
    return after;
}

std::vector<bool> reachableFrom(const std::vector<std::vector<size_t>>& after, size_t origin) {
    std::vector<bool> reached(after.size());
    for (std::vector<size_t> frontier{origin}; !frontier.empty();) {
        const size_t node = frontier.back();
        frontier.pop_back();
        for (const size_t next : after[node]) {
            if (!reached[next]) frontier.push_back(next);
            reached[next] = true;
        }
    }
    return reached;
}

}  // namespace

size_t Program::partnerOf(size_t set) const {
    size_t earlierSets = 0;
    for (size_t i = 0; i < set; ++i)
        earlierSets += steps[i].kind == Step::Kind::Set && sameFlag(steps[i], steps[set]) ? 1 : 0;
    for (size_t i = 0;; ++i) {
        if (steps.at(i).kind == Step::Kind::Wait && sameFlag(steps[i], steps[set]) && earlierSets-- == 0) return i;
    }
}

Pairs conflictingPairs(const Program& program) {
    struct User {
        size_t step;
        bool writes;
    };
    std::map<int, std::vector<std::vector<User>>> usersOfByte;
    Pairs conflicts;
    for (size_t step = 0; step < program.steps.size(); ++step) {
        for (const Touch& touch : program.steps[step].touches) {
            const std::vector<bool> touched = bytesOf(touch.footprint);
            auto& users = usersOfByte[touch.allocation];
            users.resize(std::max(users.size(), touched.size()));
            std::vector<bool> conflictsWith(step);
            for (size_t byte = 0; byte < touched.size(); ++byte) {
                if (!touched[byte]) continue;
                for (const User& user : users[byte]) {
                    if (user.step != step && (user.writes || touch.writes)) conflictsWith[user.step] = true;
                }
                users[byte].push_back({step, touch.writes});
            }
            for (size_t earlier = 0; earlier < step; ++earlier) {
                if (conflictsWith[earlier]) conflicts.emplace(earlier, step);
            }
        }
    }
    return conflicts;
}

Pairs racingPairs(const Program& program, const Pairs& conflicts) {
    const auto after = happensBefore(program);
    std::map<size_t, std::vector<bool>> follows;
    const auto ordered = [&](size_t first, size_t second) {
        if (!follows.contains(first)) follows[first] = reachableFrom(after, done(first));
        return follows[first][started(second)];
    };
    Pairs races;
    for (const auto& [a, b] : conflicts) {
        if (!ordered(a, b) && !ordered(b, a)) races.emplace(a, b);
    }
    return races;
}

}  // namespace ascsim::test
