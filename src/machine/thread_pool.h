// Threads that each run their own share of a round. Fibers cannot move between threads, so shares are fixed.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

namespace ascsim {

class ThreadPool {
public:
    using Job = std::function<void(uint32_t thread)>;

    ThreadPool() = default;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    // Runs job(0) on the caller and job(1) ... job(threads - 1) on workers, and waits for all.
    void run(uint32_t threads, const Job& job);

private:
    struct alignas(64) Worker {
        std::atomic<uint32_t> started = 0;
        std::atomic<uint32_t> finished = 0;
        const Job* job = nullptr;  // null tells it to end
        std::thread thread;

        void start(const Job* next);
        void serve(uint32_t index);
    };
    void forgetWorkersOfParent();

    std::vector<std::unique_ptr<Worker>> workers_;
    uint32_t forkDepth_ = 0;
};

}  // namespace ascsim
