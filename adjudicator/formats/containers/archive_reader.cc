#include "adjudicator/formats/containers/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

bool IsXz(std::string_view head) { return head.starts_with("\xFD\x37zXZ"); }
bool IsZip(std::string_view head) {
  return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06");
}
bool IsTar(std::string_view head) {
  constexpr size_t kMagicAt = 256;
  return head.size() > kMagicAt && head.substr(kMagicAt).starts_with({"\0ustar", 6});
}

la_ssize_t GiveBytes(archive*, void* input_file, const void** bytes) {
  InputFile& input = *static_cast<InputFile*>(input_file);
  const std::string_view next = input.Peek(1);
  input.Consume(next.size());
  *bytes = next.data();
  return next.empty() && !input.status().ok() ? -1 : std::ssize(next);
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
  opened_ = archive_read_open(archive_, &input_, nullptr, GiveBytes, nullptr) == ARCHIVE_OK;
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
    const int result = archive_read_next_header(archive_, &entry);
    if (result == ARCHIVE_EOF) {
      // The checksum of a compression around the archive comes last.
      while (const size_t left = input_.Peek(1).size()) input_.Consume(left);
      if (input_.status().ok()) return false;
    }
    // A name that the locale cannot spell is only a warning.
    if (result != ARCHIVE_OK && result != ARCHIVE_WARN) break;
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
