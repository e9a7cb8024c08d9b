// Signals between cores. They are posted during a round and delivered after it.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "ascsim/abi/launch.h"
#include "machine/events.h"
#include "machine/soc.h"

namespace ascsim {

// Cores are numbered block by block, the cube core first.
struct Grid {
    KernelType type;
    uint32_t blocks;

    uint32_t coresPerBlock() const { return type.cubes + type.vectors; }
    uint32_t cores() const { return blocks * coresPerBlock(); }
    // How many run at a time. The others follow in waves.
    uint32_t residentCores(const Soc& soc) const {
        return std::min(blocks, type.cubes != 0 ? soc.cubeCores : soc.vectorCores) * coresPerBlock();
    }
    uint32_t blockOf(uint32_t core) const { return core / coresPerBlock(); }
    CoreKind kindOf(uint32_t core) const {
        return core % coresPerBlock() < type.cubes ? CoreKind::Cube : CoreKind::Vector;
    }
    uint32_t subBlockOf(uint32_t core) const {
        return kindOf(core) == CoreKind::Cube ? 0 : core % coresPerBlock() - type.cubes;
    }
    // Among the cores of its kind, as GetBlockIdx counts.
    uint32_t rankOf(uint32_t core) const {
        return kindOf(core) == CoreKind::Cube ? blockOf(core) : blockOf(core) * type.vectors + subBlockOf(core);
    }
    std::string describe(uint32_t core) const;
};

// Cross-core flags are channels 0 to 15.
using Channel = uint64_t;
constexpr Channel crossCoreFlags = 16;

enum class Scope : uint8_t {
    SameKind,        // every core of the sender's kind, or the first `limit` of them
    VectorsOfBlock,  // the vector cores of the sender's block
    OtherKind,       // from a block's cube core to its vector cores, or from all of those to it
    Everyone,
    Mailbox,  // whichever one core waits
};

struct Post {
    Channel channel;
    Scope scope;
    uint32_t sender;
    uint32_t limit;
    Call call;
    Tokens tokens;
};

class Rendezvous {
public:
    Rendezvous(const Grid& grid, std::span<LaunchObserver* const> observers, DiagnosticSet& diagnostics)
        : grid_(grid), observers_(observers), diagnostics_(diagnostics) {}

    void post(Post post);
    std::optional<Tokens> take(uint32_t core, Channel channel);
    // Reports flags that were set and never waited for.
    void finish();

private:
    struct Meeting {
        uint32_t posted = 0;  // senders with a post waiting
        std::map<uint32_t, std::deque<Post>> posts;
    };
    struct Delivery {
        Tokens tokens;
        Call call;
    };
    using Inbox = std::pair<uint32_t, Channel>;

    bool receives(const Post& post, uint32_t core) const;
    ByteRange coresInScope(const Post& post) const;
    uint32_t senderCount(const Post& post) const;
    Tokens merge(std::span<Post* const> posts) const;
    void complete(Meeting& meeting, const Post& last);
    void checkCounter(size_t count, Channel channel, const Call& call);

    Grid grid_;
    std::span<LaunchObserver* const> observers_;
    DiagnosticSet& diagnostics_;
    std::map<std::tuple<Channel, Scope, uint32_t, CoreKind>, Meeting> meetings_;
    std::map<Inbox, std::deque<Delivery>> inboxes_;
};

}  // namespace ascsim
