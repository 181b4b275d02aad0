#include "adjudicator/audit/run/finding_sorter.h"

#include <algorithm>

#include "adjudicator/base/spool.h"
#include "adjudicator/base/status.h"

namespace flagfall {
namespace {

constexpr char kSortFile[] = "the temporary file for sorting findings (see TMPDIR)";

}  // namespace

absl::Status FindingSorter::Add(const v1::Finding& finding) {
  ++size_;
  buffer_.push_back({FindingPlace::Of(finding), finding.SerializeAsString()});
  buffered_bytes_ += sizeof(Packed) + buffer_.back().bytes.size();
  return buffered_bytes_ > buffer_bytes_ ? At(kSortFile, Spill()) : absl::OkStatus();
}

absl::Status FindingSorter::Spill() {
  if (buffer_.empty()) return absl::OkStatus();
  if (runs_.empty()) {
    if (absl::Status status = OpenNamelessFile(file_); !status.ok()) return status;
  }
  std::ranges::sort(buffer_, {}, &Packed::place);
  std::string run;
  for (const Packed& packed : buffer_) {
    const Header header{packed.place, packed.bytes.size()};
    run.append(reinterpret_cast<const char*>(&header), sizeof header).append(packed.bytes);
  }
  const uint64_t begin = runs_.empty() ? 0 : runs_.back().end;
  runs_.push_back({begin, begin + run.size(), {buffer_[0].place, buffer_[0].bytes.size()}});
  buffer_.clear();
  buffered_bytes_ = 0;
  return WriteAll(file_.get(), run);
}

absl::Status FindingSorter::ReadAt(uint64_t offset, void* bytes, size_t size) const {
  const int64_t count = flagfall::ReadAt(file_.get(), offset, {static_cast<char*>(bytes), size});
  return count == static_cast<int64_t>(size) ? absl::OkStatus()
                                             : At(kSortFile, SystemError("read"));
}

absl::Status FindingSorter::MergeRuns(
    const std::function<absl::Status(const std::string&)>& visit) const {
  const auto later = [](const Run& a, const Run& b) { return a.head.place > b.head.place; };
  std::vector<Run> heap = runs_;
  std::ranges::make_heap(heap, later);
  absl::Status status;
  for (std::string bytes; status.ok() && !heap.empty();) {
    std::ranges::pop_heap(heap, later);
    Run& run = heap.back();
    bytes.resize(run.head.size);
    status = ReadAt(run.next + sizeof(Header), bytes.data(), bytes.size());
    if (status.ok()) status = visit(bytes);
    run.next += sizeof(Header) + bytes.size();
    if (run.next == run.end) {
      heap.pop_back();
    } else {
      status.Update(ReadAt(run.next, &run.head, sizeof(Header)));
      std::ranges::push_heap(heap, later);
    }
  }
  return status;
}

absl::Status FindingSorter::VisitInOrder(const Visitor& visit) {
  v1::Finding finding;
  const auto unpack = [&](const std::string& bytes) {
    if (finding.ParseFromString(bytes)) return visit(finding);
    return At(kSortFile, absl::DataLossError("a finding is damaged"));
  };
  if (!runs_.empty()) {
    const absl::Status status = At(kSortFile, Spill());
    return status.ok() ? MergeRuns(unpack) : status;
  }
  std::ranges::sort(buffer_, {}, &Packed::place);
  for (const Packed& packed : buffer_) {
    if (absl::Status status = unpack(packed.bytes); !status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace flagfall
