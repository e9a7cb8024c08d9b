// Writes the tapes of one physical core, on that core's thread.
#pragma once

#include <map>

#include "machine/core.h"
#include "timing/banks.h"
#include "timing/tape.h"

namespace ascsim::timing {

class Recorder final : public CoreObserver {
public:
    Recorder(CoreKind kind, const Soc& soc);
    void startBlock(Core& core);

    void instruction(const Event& event) override;
    void scalarAccess(const ScalarEvent& event) override;
    void cacheCleaned(Allocation* allocation, uint64_t offset) override;
    void exposed(Memory /*memory*/, ByteRange /*range*/) override {}
    void polling(Site /*site*/) override {}
    void flagSet(PipePair pair, uint32_t id) override;
    void flagWaited(PipePair pair, uint32_t id) override;
    void barrier(Pipe pipe) override;
    void ordered(PipePair pair) override;
    void scalarAwaited(Pipe pipe) override;
    void queued(Pipe pipe) override { tape_->put(Op(OpKind::Queued, pipe, Issue::Instruction)); }
    void dequeued(Pipe pipe) override;
    Token send(Pipe after) override;
    void receive(const Token& token) override;
    void l2Hinted(const Allocation& allocation, ByteRange range, Mode mode, bool bypass) override;
    void matmulBegan(const MatmulState& state, const Call& call) override;
    void matmulEnded() override;

    const CoreKind kind;
    uint32_t blocksLeft = 0;
    Tape own;
    // What the block's cube core does for this vector core's Matmul objects.
    Tape served;
    std::vector<Line> lines;
    std::vector<Buffer> buffers;
    std::array<uint32_t, memoryCount> peakBytes{};

private:
    struct Hint {
        const Allocation* allocation;
        ByteRange range;
        Mode mode;
        bool bypass;
    };
    // The on-chip bytes that a pipe has used since the scalar unit last waited for it.
    struct Unawaited {
        ByteRange read;
        ByteRange written;
    };
    struct FlagUser {
        const char* name = nullptr;
        Issue issue = Issue::Flag;
    };
    struct VectorCall {
        const char* name = nullptr;
        uint64_t end = 0;  // of what it wrote, if that was whole repeats
    };

    Issue issue(Issue usual) { return std::exchange(deferred_, false) ? Issue::Deferred : usual; }
    LineNumber lineOf(const Call& call, Pipe pipe);
    LineNumber findLine(const Call& call, Pipe pipe);
    void noteBuffers();
    void work(LineNumber line, Pipe pipe, Issue usual, double cycles);
    void vectorWork(const Event& event, LineNumber number);
    void cubeWork(const Event& event, LineNumber number);
    void localCopy(const Event& event, LineNumber number);
    void transfer(const Event& event, const Access& global, LineNumber number);
    uint64_t cacheMisses(const ScalarEvent& event);
    void awaitServed();
    std::shared_ptr<Signal> sendOn(Tape& tape, Pipe after);

    const Soc& soc_;
    Core* core_ = nullptr;
    Tape* tape_ = &own;
    bool deferred_ = false;
    std::array<LineNumber, 256> recentLines_{};
    std::map<std::tuple<const char*, unsigned, const char*, Pipe, bool>, LineNumber> lineNumbers_;
    std::array<Unawaited, pipeCount> unawaited_{};
    FlagUser flagUsers_[pipeCount][pipeCount];
    VectorCall lastVector_;
    std::vector<Hint> hints_;
    std::vector<uint64_t> dataCache_;

    const MatmulState* matmul_ = nullptr;  // during one of its calls
    bool matmulStarted_ = false;
    std::shared_ptr<Signal> answer_;  // to the last call that the cube core was asked for
    Work resultFetch_{};              // of what that call has left for UB
};

}  // namespace ascsim::timing
