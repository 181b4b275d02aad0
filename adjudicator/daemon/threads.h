// The daemon's threads: how they start, and how one that is stuck on a disk is left behind.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace flagfall {

// If the system has no room for another thread, ends the process with a message and status 2.
std::thread StartThread(std::function<void()> body);

// A thread whose system calls may never return. It must own all that it uses.
class FileThread {
 public:
  explicit FileThread(std::function<void()> body);
  ~FileThread() { Finish(); }

  // Waits for the body to return, but not for long. False if the thread was left behind.
  bool Finish();

 private:
  static constexpr std::chrono::seconds kLongestWait{2};

  std::future<void> done_;
  std::thread thread_;
};

}  // namespace flagfall
