// Compresses a stream of text, through libarchive.
#pragma once

#include <functional>
#include <string_view>

#include "absl/status/status.h"

struct archive;

namespace flagfall {

class Compressor {
 public:
  using Sink = std::function<absl::Status(std::string_view bytes)>;

  // As a file of this name should be: ".gz", ".zst", ".bz2" and ".xz" are known, and any other is
  // plain.
  Compressor(std::string_view name, Sink sink);
  Compressor(const Compressor&) = delete;
  Compressor& operator=(const Compressor&) = delete;
  ~Compressor();

  // The first failure sticks.
  const absl::Status& Write(std::string_view text);
  const absl::Status& Finish();

 private:
  const absl::Status& Check(bool done);

  Sink sink_;
  archive* archive_ = nullptr;
  absl::Status status_;
};

}  // namespace flagfall
