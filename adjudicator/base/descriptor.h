// POSIX file descriptors.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/base/system_error.h"

namespace flagfall {

// Closes its descriptor; a negative one is none.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { Reset(); }

  void Reset(int fd = -1);
  int get() const { return fd_; }

 private:
  int fd_;
};

// A flag that poll() can wait for. Once raised it stays so.
class Beacon {
 public:
  Beacon();
  void Raise();
  int fd() const { return event_.get(); }

 private:
  Descriptor event_;
};

// Waits for room, even on a non-blocking descriptor. kCancelled means that the reader has gone.
absl::Status WriteAll(int fd, std::string_view bytes);

}  // namespace flagfall
