#include "adjudicator/base/descriptor.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <cerrno>

namespace flagfall {

void Descriptor::Reset(int fd) {
  if (fd_ >= 0) close(fd_);
  fd_ = fd;
}

Beacon::Beacon() : event_(eventfd(0, EFD_CLOEXEC)) {}

void Beacon::Raise() { eventfd_write(fd(), 1); }

absl::Status WriteAll(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    if (const ssize_t written = write(fd, bytes.data(), bytes.size()); written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd room{fd, POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno == EPIPE || errno == ECONNRESET) {
      return absl::CancelledError("the reader has gone");
    } else if (errno != EINTR) {
      return SystemError("write");
    }
  }
  return absl::OkStatus();
}

}  // namespace flagfall
