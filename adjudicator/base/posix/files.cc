#include "adjudicator/base/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <tuple>

#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/posix/internal.h"

namespace flagfall {
namespace {

template <typename Call>
int64_t Uninterrupted(Call call) {
  int64_t result = 0;
  do {
    result = call();
  } while (result < 0 && errno == EINTR);
  return result;
}

// macOS has another name for the field.
template <typename Stat>
timespec ModifiedOf(const Stat& about) {
  if constexpr (requires { about.st_mtim; }) {
    return about.st_mtim;
  } else {
    return about.st_mtimespec;
  }
}

FileFacts FactsFrom(const struct stat& about) {
  const timespec modified = ModifiedOf(about);
  return {.kind = S_ISREG(about.st_mode)                             ? FileFacts::kOrdinary
                  : S_ISDIR(about.st_mode)                           ? FileFacts::kFolder
                  : S_ISCHR(about.st_mode) || S_ISBLK(about.st_mode) ? FileFacts::kDevice
                                                                     : FileFacts::kPipe,
          .bytes = S_ISREG(about.st_mode) ? static_cast<uint64_t>(about.st_size) : 0,
          .modified = modified.tv_sec * int64_t{1'000'000'000} + modified.tv_nsec,
          .id = {about.st_dev, about.st_ino},
          .names = about.st_nlink};
}

}  // namespace

int OpenFile(const std::string& path, OpenFor use) {
  int flags = use == OpenFor::kBoth ? O_RDWR : O_WRONLY;
  flags = use == OpenFor::kReading ? O_RDONLY : flags | O_CREAT | O_APPEND;
  if (use == OpenFor::kWritingWithoutWaiting) flags |= O_NONBLOCK;
  return open(path.c_str(), flags | O_CLOEXEC, 0666);
}

int Duplicate(int fd) { return fcntl(fd, F_DUPFD_CLOEXEC, kStandardError + 1); }

bool MakePipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return false;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  reader.Reset(ends[0]);
  writer.Reset(ends[1]);
  return true;
}

int64_t ReadSome(int fd, std::span<char> room) {
  return Uninterrupted([&] { return read(fd, room.data(), room.size()); });
}

int64_t ReadAt(int fd, uint64_t offset, std::span<char> room) {
  return Uninterrupted(
      [&] { return pread(fd, room.data(), room.size(), static_cast<off_t>(offset)); });
}

int64_t WriteSome(int fd, std::string_view bytes) {
  return Uninterrupted([&] { return write(fd, bytes.data(), bytes.size()); });
}

void AwaitRoom(int fd, std::chrono::milliseconds patience) {
  pollfd room{fd, POLLOUT, 0};
  poll(&room, 1, static_cast<int>(patience.count()));
}

bool SeekTo(int fd, uint64_t offset) {
  return lseek(fd, static_cast<off_t>(offset), SEEK_SET) >= 0;
}

bool TruncateTo(int fd, uint64_t size) { return ftruncate(fd, static_cast<off_t>(size)) == 0; }

bool Sync(int fd) { return fsync(fd) == 0; }

bool TryLock(int fd) { return flock(fd, LOCK_EX | LOCK_NB) == 0; }

std::optional<FileFacts> FactsOf(const std::string& path) {
  struct stat about {};
  return stat(path.c_str(), &about) == 0 ? std::optional(FactsFrom(about)) : std::nullopt;
}

std::optional<FileFacts> FactsOf(int fd) {
  struct stat about {};
  return fstat(fd, &about) == 0 ? std::optional(FactsFrom(about)) : std::nullopt;
}

int CreateLike(const std::string& path, const std::string& model) {
  struct stat about {};
  const bool has_model = stat(model.c_str(), &about) == 0;
  // Until it has the model's mode, nobody else may open it.
  const int fd =
      open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666);
  if (fd >= 0 && has_model) {
    // Only root may give a file away, and some file systems have no modes.
    std::ignore = fchown(fd, -1, about.st_gid);
    std::ignore = fchown(fd, about.st_uid, -1);
    fchmod(fd, about.st_mode & ACCESSPERMS);
  }
  return fd;
}

bool MoveOver(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

int CreateNameless(const std::string& path) {
  const int fd = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (fd >= 0) unlink(path.c_str());
  return fd;
}

}  // namespace flagfall
