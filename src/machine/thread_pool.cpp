#include "machine/thread_pool.h"

#include <pthread.h>

#include <chrono>
#include <tuple>
#include <utility>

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

// How many times this process and its ancestors came out of fork, which copies no thread but the caller.
uint32_t forkDepth() {
    static uint32_t depth = pthread_atfork(nullptr, nullptr, [] { ++depth; });
    return depth;
}

}  // namespace

void ThreadPool::forgetWorkersOfParent() {
    if (std::exchange(forkDepth_, forkDepth()) == forkDepth()) return;
    // Their threads can be neither joined nor destroyed.
    for (auto& worker : workers_) std::ignore = worker.release();
    workers_.clear();
}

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
    forgetWorkersOfParent();
    for (auto& worker : workers_) {
        worker->start(nullptr);
        worker->thread.join();
    }
}

void ThreadPool::run(uint32_t threads, const Job& job) {
    forgetWorkersOfParent();
    while (workers_.size() + 1 < threads) {
        Worker& worker = *workers_.emplace_back(std::make_unique<Worker>());
        worker.thread = std::thread(&Worker::serve, &worker, static_cast<uint32_t>(workers_.size()));
    }
    for (uint32_t i = 0; i + 1 < threads; ++i) workers_[i]->start(&job);
    job(0);
    for (uint32_t i = 0; i + 1 < threads; ++i) awaitChange(workers_[i]->finished, workers_[i]->started - 1);
}

}  // namespace ascsim
