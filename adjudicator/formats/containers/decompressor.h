// zstd, gzip and bzip2 behind one streaming interface. Each takes any number of frames in a row.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace flagfall {

enum class Compression : uint8_t { kNone, kZstd, kGzip, kBzip2 };

// By the first bytes of a file. Well-known containers that nothing here reads are refused by name.
absl::StatusOr<Compression> RecognizeCompression(std::string_view head);

class Decompressor {
 public:
  // Null for kNone.
  static std::unique_ptr<Decompressor> For(Compression compression);
  virtual ~Decompressor() = default;

  // Moves the front of both ranges past what it used. Stops at the end of a frame.
  virtual absl::Status Step(std::string_view& packed, std::span<char>& room) = 0;

  // The data may end here.
  bool between_frames() const { return between_frames_; }

 protected:
  bool between_frames_ = true;
};

}  // namespace flagfall
