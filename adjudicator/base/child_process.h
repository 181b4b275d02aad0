// A program at the other end of two pipes.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "adjudicator/base/descriptor.h"

namespace flagfall {

class ChildProcess {
 public:
  // Kills a child that still runs.
  ~ChildProcess();

  // The child shares our stderr. From here on our own writes to a closed pipe fail quietly.
  absl::Status Start(std::vector<std::string> command);

  Descriptor& input() { return input_; }
  Descriptor& output() { return output_; }
  void Signal(int signal) const;
  // The exit status, or 128 plus the fatal signal.
  int Wait();

  // Resident memory, now and at its highest.
  int64_t MemoryKilobytes() const { return StatusField("VmRSS:"); }
  int64_t PeakMemoryKilobytes() const { return StatusField("VmHWM:"); }

 private:
  int64_t StatusField(const std::string& name) const;

  pid_t pid_ = 0;
  Descriptor input_;
  Descriptor output_;
};

}  // namespace flagfall
