// The files in a zip or tar archive, or the one stream of an xz file, through libarchive. It reads
// straight through, so a pipe will do.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "adjudicator/formats/containers/input_file.h"

struct archive;

namespace flagfall {

inline constexpr size_t kArchiveHead = 512;

// By the first kArchiveHead bytes.
bool IsArchive(std::string_view head);

class ArchiveReader {
 public:
  explicit ArchiveReader(InputFile::Source source);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;
  ~ArchiveReader();

  // Moves to the next file that is not hidden. False when none is left.
  absl::StatusOr<bool> NextMember();
  // Its path; empty in xz.
  const std::string& member() const { return member_; }
  // Its bytes, as an InputFile::Source.
  absl::Status Read(std::span<char>& room);

 private:
  absl::Status Fault() const;
  std::string_view NextBytes();
  // libarchive takes any end between two members for the archive's, and steps over a damaged
  // header.
  absl::Status CheckEnd(uint64_t members_end) const;

  InputFile input_;
  archive* archive_;
  std::string tail_;  // The last bytes that were read.
  uint64_t entries_ = 0;
  bool opened_;
  std::string member_;
};

}  // namespace flagfall
