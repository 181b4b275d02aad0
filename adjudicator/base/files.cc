// What files.h and descriptor.h do alike on every system.
#include "adjudicator/base/files.h"

#include <unistd.h>

#include <cerrno>
#include <random>

#include "adjudicator/base/descriptor.h"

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

std::string FreshPathIn(const std::filesystem::path& folder) {
  std::random_device random;
  const uint64_t number = uint64_t{random()} << 32 | random();
  return (folder / (".flagfall-" + std::to_string(number) + ".part")).string();
}

}  // namespace flagfall
