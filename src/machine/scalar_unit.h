// The slow half of GetValue and SetValue: validates an access and opens a run that inline code may extend.
#pragma once

#include <boost/container/static_vector.hpp>

#include "ascsim/abi/scalar.h"
#include "machine/events.h"

namespace ascsim {

class ScalarUnit {
public:
    explicit ScalarUnit(Core& core);
    void reset();

    uint8_t* startGlobal(uint8_t* address, ScalarAccess access, Site site);
    uint8_t* startLocal(const LocalRef& view, uint32_t offset, ScalarAccess access, Site site);
    uint8_t nextTensorNumber() { return tensors_++; }
    ScalarPort& port() { return port_; }

    // Tells observers of the open runs and closes them. Every other event must come after this.
    void settle() {
        if (!open_.empty()) [[unlikely]]
            closeRuns();
    }

private:
    struct OpenRun {
        ScalarEvent event{};  // its range ends where the last report did
        uint8_t* base = nullptr;
        bool open = false;
    };

    // The run starts at `reach.begin`, and may grow to `reach.end`.
    void open(ScalarAccess access, Site site, Allocation* allocation, Memory memory, uint8_t* base, ByteRange reach);
    void report(uint8_t index);
    void reportWritesBefore(const ScalarEvent& read);
    void closeRuns();

    Core& core_;
    ScalarPort port_{};
    OpenRun runs_[ScalarPort::runCount];
    boost::container::static_vector<uint8_t, ScalarPort::runCount> open_;
    uint8_t tensors_ = 0;
};

}  // namespace ascsim
