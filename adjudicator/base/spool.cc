#include "adjudicator/base/spool.h"

#include <cstring>
#include <filesystem>
#include <system_error>

#include "adjudicator/base/files.h"

namespace flagfall {
namespace {

constexpr char kSpoolFile[] = "a temporary file (see TMPDIR)";
constexpr size_t kSpoolBufferBytes = 256 << 10;

// Returns how many of the bytes were whole records.
size_t VisitWholeRecords(std::string_view bytes,
                         const std::function<void(std::string_view)>& visit) {
  size_t at = 0;
  for (uint32_t size = 0; bytes.size() - at >= sizeof size; at += sizeof size + size) {
    std::memcpy(&size, bytes.data() + at, sizeof size);
    if (bytes.size() - at - sizeof size < size) break;
    visit(bytes.substr(at + sizeof size, size));
  }
  return at;
}

}  // namespace

absl::Status OpenNamelessFile(Descriptor& file) {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (error) return absl::UnavailableError("cannot create: " + error.message());
  file.Reset(CreateNameless(FreshPathIn(folder)));
  return file.get() < 0 ? SystemError("create") : absl::OkStatus();
}

const absl::Status& Spool::Add(std::string_view record) {
  if (!status_.ok()) return status_;
  const auto size = static_cast<uint32_t>(record.size());
  buffer_.append(reinterpret_cast<const char*>(&size), sizeof size).append(record);
  if (buffer_.size() < kSpoolBufferBytes) return status_;
  if (file_.get() < 0) status_ = At(kSpoolFile, OpenNamelessFile(file_));
  if (status_.ok()) status_ = At(kSpoolFile, WriteAll(file_.get(), buffer_));
  file_bytes_ += buffer_.size();
  buffer_.clear();
  return status_;
}

absl::Status Spool::Visit(const std::function<void(std::string_view)>& visit) const {
  RETURN_IF_ERROR(status_);
  std::string bytes;
  for (uint64_t offset = 0; offset < file_bytes_;) {
    const size_t kept = bytes.size();
    bytes.resize(kept + kSpoolBufferBytes);
    const int64_t count = ReadAt(file_.get(), offset, std::span(bytes).subspan(kept));
    if (count <= 0) return At(kSpoolFile, SystemError("read"));
    offset += count;
    bytes.resize(kept + count);
    bytes.erase(0, VisitWholeRecords(bytes, visit));
  }
  VisitWholeRecords(buffer_, visit);
  return absl::OkStatus();
}

}  // namespace flagfall
