#include "adjudicator/base/descriptor.h"

#include <unistd.h>

#include <cerrno>

namespace flagfall {

void Descriptor::Reset(int fd) {
  if (fd_ >= 0) close(fd_);
  fd_ = fd;
}

absl::Status WriteAll(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    if (const int64_t written = WriteSome(fd, bytes); written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      AwaitRoom(fd, std::chrono::seconds(1));
    } else if (errno == EPIPE || errno == ECONNRESET) {
      return absl::CancelledError("the reader has gone");
    } else {
      return SystemError("write");
    }
  }
  return absl::OkStatus();
}

}  // namespace flagfall
