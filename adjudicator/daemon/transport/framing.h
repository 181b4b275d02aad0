// Cuts a stream of bytes into messages.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "adjudicator/protocol/encoding.h"
#include "adjudicator/protocol/id_finder.h"

namespace flagfall {

struct Frame {
  // Of an oversized frame, only what IdFinder saved.
  std::string_view bytes;
  bool oversized = false;
};

void AppendFrame(Encoding encoding, std::string_view message, std::string& stream);

// The frames do not depend on how the stream is divided into pieces. No more than `limit` bytes are
// ever held: a longer frame is reported as soon as its id is known, and the rest is skipped.
class FrameSplitter {
 public:
  // The frame's bytes last until the sink returns.
  using Sink = std::function<void(Frame)>;

  FrameSplitter(Encoding encoding, Sink sink, size_t limit = kMostRequestBytes)
      : encoding_(encoding), sink_(std::move(sink)), limit_(limit) {}

  // After an error there is no telling where the next frame starts.
  absl::Status Feed(std::string_view bytes);
  // At the end of the stream. A last line needs no line end.
  absl::Status Finish();

 private:
  // These three take what they use off the front of `bytes`.
  absl::Status TakeLength(std::string_view& bytes);
  void TakeBody(std::string_view& bytes);
  void TakeLine(std::string_view& bytes);

  void AddPiece(std::string_view piece, bool is_last);
  void Emit(std::string_view message);

  Encoding encoding_;
  Sink sink_;
  size_t limit_;

  uint64_t offset_ = 0;        // In the stream, for messages.
  uint64_t frame_offset_ = 0;  // Where the current frame's length began.
  Varint length_;
  uint64_t missing_ = 0;  // Bytes still to come of a binary frame.
  std::string partial_;
  std::optional<IdFinder> skipping_;
  bool refused_ = false;  // The frame being skipped has been reported.
};

}  // namespace flagfall
