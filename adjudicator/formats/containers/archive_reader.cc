#include "adjudicator/formats/containers/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

bool IsXz(std::string_view head) { return head.starts_with("\xFD\x37zXZ"); }
// Even with one byte of its mark damaged.
bool IsZip(std::string_view head) {
  constexpr std::string_view kMark = "PK\x03\x04";
  int alike = 0;
  for (size_t at = 0; at < std::min(head.size(), kMark.size()); ++at)
    alike += head[at] == kMark[at];
  return alike >= 3 || head.starts_with("PK\x05\x06");
}
bool IsTar(std::string_view head) {
  constexpr size_t kMagicAt = 256;
  return head.size() > kMagicAt && head.substr(kMagicAt).starts_with({"\0ustar", 6});
}

// Such as the "__MACOSX/._games.pgn" that macOS adds.
bool IsHidden(std::string_view path) {
  while (path.starts_with("./") || path.starts_with("../")) path.remove_prefix(path.find('/') + 1);
  return path.starts_with('.') || path.find("/.") != path.npos;
}

}  // namespace

bool IsArchive(std::string_view head) { return IsXz(head) || IsZip(head) || IsTar(head); }

ArchiveReader::ArchiveReader(InputFile::Source source)
    : input_(std::move(source)), archive_(archive_read_new()) {
  if (IsXz(input_.Peek(kArchiveHead))) {
    archive_read_support_filter_xz(archive_);
    archive_read_support_format_raw(archive_);
    archive_read_support_format_empty(archive_);
  } else {
    archive_read_support_format_zip_streamable(archive_);
    archive_read_support_format_tar(archive_);
    archive_read_set_options(archive_, "tar:read_concatenated_archives");
  }
  const auto give_bytes = [](archive*, void* self, const void** bytes) -> la_ssize_t {
    ArchiveReader& reader = *static_cast<ArchiveReader*>(self);
    const std::string_view next = reader.NextBytes();
    *bytes = next.data();
    return next.empty() && !reader.input_.status().ok() ? -1 : std::ssize(next);
  };
  opened_ = archive_read_open(archive_, this, nullptr, give_bytes, nullptr) == ARCHIVE_OK;
}

std::string_view ArchiveReader::NextBytes() {
  constexpr size_t kLongestZipEnd = 66'000;
  const std::string_view next = input_.Peek(1);
  input_.Consume(next.size());
  tail_.erase(0, tail_.size() - std::min(tail_.size(), kLongestZipEnd)).append(next);
  return next;
}

absl::Status ArchiveReader::CheckEnd(uint64_t members_end) const {
  constexpr size_t kZipEndBytes = 22;
  const int format = archive_format(archive_) & ARCHIVE_FORMAT_BASE_MASK;
  const size_t zip_end = tail_.rfind("PK\x05\x06");
  if (format == ARCHIVE_FORMAT_TAR
          ? input_.offset() < members_end + kArchiveHead
          : format == ARCHIVE_FORMAT_ZIP &&
                (zip_end == tail_.npos || tail_.size() - zip_end < kZipEndBytes)) {
    return absl::DataLossError(absl::StrCat("the file is truncated at byte offset ",
                                            input_.offset(), ", before the archive's end"));
  }
  if (format != ARCHIVE_FORMAT_ZIP) return absl::OkStatus();
  const std::string_view end = std::string_view(tail_).substr(zip_end);
  const uint64_t listed = LittleEndian(end.substr(10, 2));
  if (listed != 0xFFFF && listed != entries_) {
    return absl::DataLossError(absl::StrCat("the file is damaged: the archive lists ", listed,
                                            " members, and ", entries_, " were found"));
  }
  // Zip64 has two more records before the end, or no offsets in it.
  constexpr uint64_t kZip64Bytes = 76;
  const uint64_t directory = LittleEndian(end.substr(16, 4));
  const uint64_t length =
      directory + LittleEndian(end.substr(12, 4)) + kZipEndBytes + LittleEndian(end.substr(20, 2));
  const uint64_t size = input_.offset() - (tail_.size() - tail_.find_last_not_of('\0') - 1);
  const bool is_zip64 = zip_end >= 20 && tail_.compare(zip_end - 20, 4, "PK\x06\x07") == 0;
  if (directory == 0xFFFF'FFFF || size <= length + (is_zip64 ? kZip64Bytes : 0))
    return absl::OkStatus();
  return absl::DataLossError(
      "the file has more than one zip archive's bytes; give the rest as a file of its own");
}

ArchiveReader::~ArchiveReader() { archive_read_free(archive_); }

absl::Status ArchiveReader::Fault() const {
  if (!input_.status().ok()) return input_.status();
  const char* cause = archive_error_string(archive_);
  return absl::DataLossError(absl::StrCat("the archive cannot be read at or before byte offset ",
                                          input_.offset(), " (",
                                          ToUtf8(Trim(cause ? cause : "it is truncated")), ")"));
}

absl::StatusOr<bool> ArchiveReader::NextMember() {
  while (opened_) {
    archive_entry* entry = nullptr;
    if (entries_ > 0 && archive_format(archive_) != ARCHIVE_FORMAT_RAW)
      archive_read_data_skip(archive_);
    const auto members_end = static_cast<uint64_t>(archive_filter_bytes(archive_, 0));
    const int result = archive_read_next_header(archive_, &entry);
    if (result == ARCHIVE_EOF) {
      // The checksum of a compression around the archive comes last.
      while (!NextBytes().empty()) {
      }
      if (!input_.status().ok()) break;
      RETURN_IF_ERROR(CheckEnd(members_end));
      return false;
    }
    // A name that the locale cannot spell is only a warning.
    if (result != ARCHIVE_OK && result != ARCHIVE_WARN) break;
    ++entries_;
    const char* name = archive_entry_pathname(entry);
    member_ = archive_format(archive_) == ARCHIVE_FORMAT_RAW ? "" : name && *name ? name : "?";
    if (archive_entry_filetype(entry) == AE_IFREG && !IsHidden(member_)) return true;
  }
  return Fault();
}

absl::Status ArchiveReader::Read(std::span<char>& room) {
  const la_ssize_t count = archive_read_data(archive_, room.data(), room.size());
  if (count < 0) return Fault();
  room = room.subspan(count);
  return absl::OkStatus();
}

}  // namespace flagfall
