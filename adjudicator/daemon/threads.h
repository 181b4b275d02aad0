// The daemon's threads: how they start, and how one that is stuck on a disk is left behind.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <system_error>
#include <thread>
#include <utility>

namespace flagfall {

// If the system has no room for another thread, ends the process with a message and status 2.
template <typename Body>
std::thread StartThread(Body body) try {
  return std::thread(std::move(body));
} catch (const std::system_error& error) {
  std::fprintf(stderr, "flagfall: cannot start a thread: %s; try a lower --threads\n",
               error.what());
  std::_Exit(2);
}

// A thread whose system calls may never return. It must own all that it uses.
class FileThread {
 public:
  template <typename Body>
  explicit FileThread(Body body) {
    std::promise<void> done;
    done_ = done.get_future();
    thread_ = StartThread([run = std::move(body), promise = std::move(done)]() mutable {
      run();
      promise.set_value();
    });
  }
  ~FileThread() { Finish(); }

  // Waits for the body to return, but not for long. False if the thread was left behind.
  bool Finish() {
    if (!thread_.joinable()) return true;
    if (done_.wait_for(kLongestWait) != std::future_status::ready) {
      thread_.detach();
      return false;
    }
    thread_.join();
    return true;
  }

 private:
  static constexpr std::chrono::seconds kLongestWait{2};

  std::future<void> done_;
  std::thread thread_;
};

}  // namespace flagfall
