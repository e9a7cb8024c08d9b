#include "machine/thread_pool.h"

#include <chrono>

namespace ascsim {
namespace {

// Waking a sleeping thread costs more than a whole small launch, so spin first.
void awaitChange(const std::atomic<uint32_t>& counter, uint32_t old) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::microseconds(500);
    while (counter.load(std::memory_order_acquire) == old) {
        if (Clock::now() > deadline) counter.wait(old, std::memory_order_acquire);
        else std::this_thread::yield();
    }
}

}  // namespace

void ThreadPool::Worker::start(const Job* next) {
    job = next;
    ++started;
    started.notify_one();
}

void ThreadPool::Worker::serve(uint32_t index) {
    for (uint32_t done = 0;; ++done) {
        awaitChange(started, done);
        if (job == nullptr) return;
        (*job)(index);
        ++finished;
        finished.notify_one();
    }
}

ThreadPool::~ThreadPool() {
    for (auto& worker : workers_) {
        worker->start(nullptr);
        worker->thread.join();
    }
}

void ThreadPool::run(uint32_t threads, const Job& job) {
    while (workers_.size() + 1 < threads) {
        Worker& worker = *workers_.emplace_back(std::make_unique<Worker>());
        worker.thread = std::thread(&Worker::serve, &worker, static_cast<uint32_t>(workers_.size()));
    }
    for (uint32_t i = 0; i + 1 < threads; ++i) workers_[i]->start(&job);
    job(0);
    for (uint32_t i = 0; i + 1 < threads; ++i) awaitChange(workers_[i]->finished, workers_[i]->started - 1);
}

}  // namespace ascsim
