// Open files, by their numbers. A call that fails returns -1 or false, and sets errno.
#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/base/status.h"

namespace flagfall {

inline constexpr int kStandardInput = 0;
inline constexpr int kStandardOutput = 1;
inline constexpr int kStandardError = 2;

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

// All but kReading create a missing file, and write at its end.
enum class OpenFor : uint8_t {
  kReading,
  kWriting,
  kBoth,
  kWritingWithoutWaiting,  // For a pipe's reader, or for room in it.
};

int OpenFile(const std::string& path, OpenFor use);
int Duplicate(int fd);

// These return how many bytes they moved. A read gives 0 only at the end.
int64_t ReadSome(int fd, std::span<char> room);
int64_t ReadAt(int fd, uint64_t offset, std::span<char> room);
int64_t WriteSome(int fd, std::string_view bytes);

// After a write has failed with EAGAIN.
void AwaitRoom(int fd, std::chrono::milliseconds patience);
bool SeekTo(int fd, uint64_t offset);
bool TruncateTo(int fd, uint64_t size);
// Returns once the disk has what was written.
bool Sync(int fd);
// Until the file is closed. EWOULDBLOCK if another process has it.
bool TryLock(int fd);

// Waits for room, even on a non-blocking descriptor. kCancelled means that the reader has gone.
absl::Status WriteAll(int fd, std::string_view bytes);

}  // namespace flagfall
