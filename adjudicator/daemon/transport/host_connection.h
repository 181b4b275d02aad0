// What ties the daemon to the process that started it: standard output, signals and the parent.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <string_view>

#include "adjudicator/base/descriptor.h"

namespace flagfall {

class HostConnection {
 public:
  // Takes over the process's signals and its stdout, so that a stray print lands on stderr. Make it
  // before any thread starts: threads inherit the signal mask.
  HostConnection();

  // To the real stdout. Ends the process if nobody is left to read.
  void Write(std::string_view frames);

  // Until Finish(), looks out for SIGTERM and SIGINT, however busy the other threads are. Ends the
  // process if the output is closed, if the parent dies, or if after a signal nothing is read.
  void Watch(const std::function<void()>& on_stop_signal);
  void Finish() { finished_.Raise(); }

  // For poll(): readable once Watch() has seen a signal to stop.
  int stopping_fd() const { return stopping_.fd(); }
  // For poll(): readable from a SIGHUP until TakeHangup().
  int hangup_fd() const { return hangups_.get(); }
  void TakeHangup();

 private:
  const pid_t parent_;
  const Descriptor stop_signals_;
  const Descriptor hangups_;
  const Descriptor output_;
  Beacon stopping_;
  Beacon finished_;
  std::atomic<uint64_t> writes_ = 0;
  std::atomic<int> writers_ = 0;  // Threads in Write().
};

}  // namespace flagfall
