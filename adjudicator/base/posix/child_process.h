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
  enum class Group : uint8_t {
    kOurs,
    // Signal() then reaches whatever the child has started too, and the terminal's signals do not.
    kItsOwn,
  };

  // Kills a child that still runs.
  ~ChildProcess();

  // The child shares our stderr. From here on our own writes to a closed pipe fail quietly.
  absl::Status Start(std::vector<std::string> command, Group group = Group::kOurs);

  pid_t pid() const { return pid_; }  // 0 before Start() and after Wait().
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
  Group group_ = Group::kOurs;
  Descriptor input_;
  Descriptor output_;
};

}  // namespace flagfall
