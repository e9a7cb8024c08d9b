#include "operators/device_buffer.h"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <cstring>

#include "check/host_transfers.h"
#include "runtime/findings.h"

namespace ascsim {
namespace {

// Below this, copying or clearing is cheaper than a system call.
constexpr uint64_t smallBytes = 64 << 10;
constexpr size_t mostIdle = 32;
constexpr uint64_t mostIdleBytes = 1ULL << 30;

// While it is idle, an allocation has the size that it was made with.
class Pool {
public:
    Allocation* take(Device& device, uint64_t capacity) {
        const std::lock_guard lock(mutex_);
        const auto found =
            std::find_if(idle_.rbegin(), idle_.rend(), [&](const Allocation* idle) { return idle->size == capacity; });
        Allocation* allocation = found != idle_.rend() ? *found : nullptr;
        if (allocation != nullptr) idle_.erase(std::next(found).base());
        uint64_t bytes = 0;
        for (const Allocation* idle : idle_) bytes += idle->size;
        while (idle_.size() > mostIdle || bytes > mostIdleBytes) {
            bytes -= idle_.front()->size;
            device.memory.release(*idle_.front(), {"ascsim", {"", 0}});
            idle_.pop_front();
        }
        return allocation;
    }

    // A tensor may be dropped while another thread holds the device, so this only notes it.
    void put(Allocation* allocation, uint64_t capacity) {
        const std::lock_guard lock(mutex_);
        returned_.emplace_back(allocation, capacity);
    }

    void collect() {
        const std::lock_guard lock(mutex_);
        for (const auto& [allocation, capacity] : returned_) {
            allocation->size = capacity;
            allocation->shadow.reset();
            idle_.push_back(allocation);
        }
        returned_.clear();
    }

private:
    std::mutex mutex_;
    std::vector<std::pair<Allocation*, uint64_t>> returned_;
    std::deque<Allocation*> idle_;
};

Pool& pool() {
    static auto* const instance = new Pool;
    return *instance;
}

std::shared_ptr<Allocation> obtain(Device& device, uint64_t bytes, const char* label, uint64_t room) {
    const Call created{label, {nullptr, 0}};
    const uint64_t needed = std::max(bytes, room);
    const uint64_t capacity = needed <= smallBytes ? smallBytes : roundUp(needed, std::bit_floor(needed) / 8);
    pool().collect();
    Allocation* allocation = pool().take(device, capacity);
    if (allocation == nullptr) allocation = device.memory.allocate(capacity, created);
    if (allocation == nullptr || bytes > capacity)
        throw std::runtime_error(fmt::format("there is no memory for the {}-byte {}", bytes, label));
    allocation->size = bytes;
    allocation->created = created;
    allocation->bound = allocation->exposed = false;
    // Reads just past the end are only warned of, and should not depend on earlier calls.
    if (room == 0) std::memset(allocation->base + bytes, 0, Allocation::slack);
    return {allocation, [capacity](Allocation* done) { pool().put(done, capacity); }};
}

// The reads just past the end that only draw a warning must not leave the host's pages.
bool hasSlack(const uint8_t* data, uint64_t bytes) {
    const auto page = static_cast<uintptr_t>(getpagesize());
    const auto last = reinterpret_cast<uintptr_t>(data) + bytes - 1;
    return last / page == (last + Allocation::slack) / page;
}

}  // namespace

std::shared_ptr<Allocation> freshDeviceMemory(Device& device, uint64_t bytes, const char* label, uint64_t room) {
    std::shared_ptr<Allocation> allocation = obtain(device, bytes, label, room);
    // Clearing a large tensor costs as much as a plain kernel, but the checker tells unwritten bytes by their zeros.
    if (room != 0) madvise(allocation->base, std::max(bytes, room), MADV_DONTNEED);
    else if (bytes <= smallBytes || device.settings.check) std::memset(allocation->base, 0, bytes);
    if (device.settings.check) trackAllocation(*allocation);
    return allocation;
}

void handToHost(Device& device, Allocation& allocation, const Call& call) {
    if (device.settings.check) Findings::instance().add(checkHostCopy({}, {&allocation, {0, allocation.size}}, call));
    allocation.shadow.reset();
}

void markWritten(Device& device, const void* data, uint64_t bytes) {
    Allocation* allocation = device.memory.find(data);
    if (allocation == nullptr || !device.settings.check) return;
    const uint64_t offset = static_cast<const uint8_t*>(data) - allocation->base;
    checkHostCopy({allocation, {offset, std::min(offset + bytes, allocation->size)}}, {}, allocation->created);
}

DeviceBuffer::DeviceBuffer(Device& device, void* data, uint64_t bytes, const char* label)
    : device_(device), data_(static_cast<uint8_t*>(data)) {
    const Allocation* holder = device.memory.find(data);
    if (holder != nullptr && (!holder->borrowed || data_ + bytes <= holder->base + holder->size)) return;
    if (bytes > smallBytes && hasSlack(data_, bytes)) lent_ = device.memory.borrow(data, bytes, {label, {nullptr, 0}});
    if (lent_ != nullptr) return;
    copy_ = obtain(device, bytes, label, 0);
    std::copy_n(data_, bytes, copy_->base);
}

DeviceBuffer::~DeviceBuffer() {
    if (lent_ != nullptr) device_.memory.giveBack(*lent_);
    // The original may be read-only.
    if (copy_ && !std::equal(data_, data_ + copy_->size, copy_->base)) std::copy_n(copy_->base, copy_->size, data_);
}

}  // namespace ascsim
