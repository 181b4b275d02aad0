// The raw bytes of a file, of standard input or of a file in an archive, with look-ahead.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "adjudicator/base/descriptor.h"

namespace flagfall {

inline uint64_t LittleEndian(std::string_view bytes) {
  uint64_t number = 0;
  for (size_t at = bytes.size(); at-- > 0;) number = number << 8 | static_cast<uint8_t>(bytes[at]);
  return number;
}

class InputFile {
 public:
  // "-" is standard input. After any failure the file seems to end, and status() says why.
  explicit InputFile(const std::string& path);
  // Moves the front of `room` past what it writes, which is nothing only at the end.
  using Source = std::function<absl::Status(std::span<char>& room)>;
  explicit InputFile(Source source) : source_(std::move(source)) {}
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  // At least `least` bytes, unless the file ends first. Valid until the next call.
  std::string_view Peek(size_t least);
  void Consume(size_t count);
  // Fills `room` unless the file ends first, and returns the count.
  size_t Read(std::span<char> room);
  // Only for a regular file.
  void Seek(uint64_t offset);

  uint64_t offset() const { return offset_; }
  const absl::Status& status() const { return status_; }

 private:
  size_t ReadUnbuffered(std::span<char> room);

  Descriptor descriptor_;
  Source source_;
  std::string buffer_;
  std::string_view ahead_;  // The part of the buffer that is not yet consumed.
  uint64_t offset_ = 0;
  bool ended_ = false;
  absl::Status status_;
};

}  // namespace flagfall
