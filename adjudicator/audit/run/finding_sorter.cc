#include "adjudicator/audit/run/finding_sorter.h"

#include <limits>

#include "adjudicator/base/spool.h"
#include "adjudicator/base/status.h"

namespace flagfall {
namespace {

constexpr char kSortFile[] = "the temporary file for sorting findings (see TMPDIR)";

// Comes before each finding in the file.
struct FindingHeader {
  FindingPlace place;
  uint64_t size = 0;
};

absl::Status ReadSortFile(int file, uint64_t offset, void* bytes, size_t size) {
  const int64_t count = ReadAt(file, offset, {static_cast<char*>(bytes), size});
  return count == static_cast<int64_t>(size) ? absl::OkStatus()
                                             : At(kSortFile, SystemError("read"));
}

}  // namespace

FindingPlace FindingPlace::Of(const v1::Finding& finding) {
  const uint32_t length = finding.plies() - finding.dead_after_ply();
  return {finding.kind() == v1::KIND_PLAYED_ON ? std::numeric_limits<uint32_t>::max() - length : 0,
          finding.file_number(), finding.game()};
}

absl::Status FindingSorter::Add(const v1::Finding& finding) {
  constexpr size_t kBytesPerEntry = 96;  // In the map.
  ++size_;
  const auto entry = buffer_.emplace(FindingPlace::Of(finding), finding.SerializeAsString());
  buffered_bytes_ += kBytesPerEntry + entry->second.size();
  return buffered_bytes_ > buffer_bytes_ ? At(kSortFile, Spill()) : absl::OkStatus();
}

absl::Status FindingSorter::Spill() {
  if (buffer_.empty()) return absl::OkStatus();
  if (runs_.empty()) RETURN_IF_ERROR(OpenNamelessFile(file_));
  std::string run;
  for (const auto& [place, bytes] : buffer_) {
    const FindingHeader header{place, bytes.size()};
    run.append(reinterpret_cast<const char*>(&header), sizeof header).append(bytes);
  }
  const auto& [first_place, first_bytes] = *buffer_.begin();
  runs_.emplace(first_place, Run{file_bytes_, first_bytes.size(), file_bytes_ + run.size()});
  file_bytes_ += run.size();
  buffer_.clear();
  buffered_bytes_ = 0;
  return WriteAll(file_.get(), run);
}

absl::Status FindingSorter::VisitInOrder(const Visitor& visit) {
  v1::Finding finding;
  const auto unpack = [&](const std::string& bytes) {
    if (finding.ParseFromString(bytes)) return visit(finding);
    return At(kSortFile, absl::DataLossError("a finding is damaged"));
  };
  // The findings are then either all in the buffer or all in the file.
  if (!runs_.empty()) RETURN_IF_ERROR(At(kSortFile, Spill()));
  for (const auto& [place, bytes] : buffer_) RETURN_IF_ERROR(unpack(bytes));
  for (std::multimap<FindingPlace, Run> runs = runs_; !runs.empty();) {
    const Run run = runs.extract(runs.begin()).mapped();
    FindingHeader header;
    std::string bytes(run.size, '\0');
    RETURN_IF_ERROR(ReadSortFile(file_.get(), run.next + sizeof header, bytes.data(), run.size));
    RETURN_IF_ERROR(unpack(bytes));
    const uint64_t next = run.next + sizeof header + run.size;
    if (next == run.end) continue;
    RETURN_IF_ERROR(ReadSortFile(file_.get(), next, &header, sizeof header));
    runs.emplace(header.place, Run{next, header.size, run.end});
  }
  return absl::OkStatus();
}

}  // namespace flagfall
