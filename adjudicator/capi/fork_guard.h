// Makes fork() wait for the library's calls. A child has only the thread that forked, so a lock
// that another held, as protobuf's and those of static variables are for a moment, would stay
// locked.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "adjudicator/base/fork.h"

namespace flagfall {

// One for the length of each call.
class ForkGuard {
 public:
  ForkGuard() {
    const std::lock_guard lock(gate_);
    ++calls_;
  }
  ForkGuard(const ForkGuard&) = delete;
  ForkGuard& operator=(const ForkGuard&) = delete;
  ~ForkGuard() { --calls_; }

  // Once, when the library is loaded.
  static bool Install() { return AroundFork(Close, Open); }

 private:
  static void Close() {
    gate_.lock();
    while (calls_ > 0) std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  static void Open() { gate_.unlock(); }

  static inline std::mutex gate_;
  static inline std::atomic<int> calls_ = 0;
};

}  // namespace flagfall
