#include "machine/rendezvous.h"

#include <fmt/core.h>

namespace ascsim {
namespace {

constexpr uint32_t anyCore = UINT32_MAX;
constexpr size_t counterLimit = 15;

bool withinBlock(Scope scope) { return scope == Scope::VectorsOfBlock || scope == Scope::OtherKind; }

}  // namespace

std::string Grid::describe(uint32_t core) const {
    if (kindOf(core) == CoreKind::Cube) return fmt::format("the cube core of block {}", blockOf(core));
    if (coresPerBlock() == 1) return fmt::format("block {}", core);
    return fmt::format("vector core {} of block {}", subBlockOf(core), blockOf(core));
}

ByteRange Rendezvous::coresInScope(const Post& post) const {
    if (!withinBlock(post.scope)) return {0, grid_.cores()};
    const uint64_t first = uint64_t{grid_.blockOf(post.sender)} * grid_.coresPerBlock();
    return {first, first + grid_.coresPerBlock()};
}

bool Rendezvous::receives(const Post& post, uint32_t core) const {
    if (post.scope == Scope::Everyone) return true;
    const bool sameKind = grid_.kindOf(core) == grid_.kindOf(post.sender);
    if (post.scope == Scope::OtherKind) return !sameKind;
    return sameKind && (post.limit == 0 || grid_.rankOf(core) < post.limit);
}

uint32_t Rendezvous::senderCount(const Post& post) const {
    if (post.scope == Scope::Everyone) return grid_.cores();
    const uint32_t perBlock = grid_.kindOf(post.sender) == CoreKind::Cube ? grid_.type.cubes : grid_.type.vectors;
    if (withinBlock(post.scope)) return perBlock;
    return post.limit != 0 ? post.limit : perBlock * grid_.blocks;
}

void Rendezvous::post(Post post) {
    if (post.scope == Scope::Mailbox) {
        inboxes_[{anyCore, post.channel}].push_back({merge(std::array{&post}), post.call});
        return;
    }
    Meeting& meeting =
        meetings_[{post.channel, post.scope, withinBlock(post.scope) ? grid_.blockOf(post.sender) : post.limit,
                   post.scope == Scope::Everyone ? CoreKind::Vector : grid_.kindOf(post.sender)}];
    auto& own = meeting.posts[post.sender];
    if (own.empty()) ++meeting.posted;
    own.push_back(post);
    checkCounter(own.size(), post.channel, post.call);
    if (meeting.posted == senderCount(post)) complete(meeting, post);
}

Tokens Rendezvous::merge(std::span<Post* const> posts) const {
    Tokens merged;
    std::vector<Token> sent(posts.size());
    for (size_t observer = 0; observer < observers_.size(); ++observer) {
        std::ranges::transform(posts, sent.begin(), [&](const Post* post) { return post->tokens[observer]; });
        merged[observer] = observers_[observer]->merge(sent);
    }
    return merged;
}

void Rendezvous::complete(Meeting& meeting, const Post& last) {
    std::vector<Post*> oldest;
    for (auto& [sender, posts] : meeting.posts) {
        if (!posts.empty()) oldest.push_back(&posts.front());
    }
    const Tokens merged = merge(oldest);
    for (auto& [sender, posts] : meeting.posts) {
        if (posts.empty()) continue;
        posts.pop_front();
        if (posts.empty()) --meeting.posted;
    }
    const ByteRange cores = coresInScope(last);
    for (uint32_t core = cores.begin; core < cores.end; ++core) {
        if (!receives(last, core)) continue;
        auto& inbox = inboxes_[{core, last.channel}];
        inbox.push_back({merged, last.call});
        checkCounter(inbox.size(), last.channel, last.call);
    }
}

void Rendezvous::checkCounter(size_t count, Channel channel, const Call& call) {
    if (count != counterLimit + 1 || channel >= crossCoreFlags) return;
    diagnostics_.add({Kind::FlagMisuse, Severity::Error, call.site}, [&] {
        return Diagnostic{
            .message =
                fmt::format("{}: cross-core flag {} can be set {} times before any wait, and its counter holds {}",
                            call.name, channel, count, counterLimit),
            .locations = {{call.site, call.name}},
            .fix =
                "make the setting core wait for an answer at least every 15 sets, or spread the sets over several IDs"};
    });
}

std::optional<Tokens> Rendezvous::take(uint32_t core, Channel channel) {
    for (const uint32_t owner : {core, anyCore}) {
        const auto inbox = inboxes_.find({owner, channel});
        if (inbox == inboxes_.end() || inbox->second.empty()) continue;
        Tokens tokens = std::move(inbox->second.front().tokens);
        inbox->second.pop_front();
        return tokens;
    }
    return std::nullopt;
}

void Rendezvous::finish() {
    for (const auto& [inbox, deliveries] : inboxes_) {
        if (inbox.second >= crossCoreFlags || deliveries.empty()) continue;
        const Call& call = deliveries.back().call;
        diagnostics_.add({Kind::FlagMisuse, Severity::Error, call.site, call.site}, [&, inbox = inbox] {
            return Diagnostic{
                .message = fmt::format("{}: cross-core flag {} is still set on {} when the kernel ends", call.name,
                                       inbox.second, grid_.describe(inbox.first)),
                .locations = {{call.site, call.name}},
                .fix = "match every CrossCoreSetFlag with a CrossCoreWaitFlag on each core that it reaches"};
        });
    }
}

}  // namespace ascsim
