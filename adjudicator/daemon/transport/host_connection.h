// Writes to the process that started the daemon, and ends the daemon when that is of no more use.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string_view>

#include "adjudicator/base/host.h"

namespace flagfall {

class HostConnection : public Host {
 public:
  // Ends the process if nobody is left to read.
  void Write(std::string_view frames);

  // Until Finish(), looks out for a signal to stop, however busy the other threads are. Ends the
  // process if the host has gone, or if after a signal nothing is read.
  void Watch(const std::function<void()>& on_stop_signal);

 private:
  std::atomic<uint64_t> writes_ = 0;
  std::atomic<int> writers_ = 0;  // Threads in Write().
};

}  // namespace flagfall
