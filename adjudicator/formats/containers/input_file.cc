#include "adjudicator/formats/containers/input_file.h"

#include <algorithm>
#include <cstring>

#include "adjudicator/base/status.h"

namespace flagfall {

InputFile::InputFile(const std::string& path)
    : descriptor_(path == "-" ? Duplicate(kStandardInput) : OpenFile(path, OpenFor::kReading)) {
  ended_ = descriptor_.get() < 0;
  if (ended_) status_ = SystemError("open");
  source_ = [this](std::span<char>& room) {
    const int64_t count = ReadSome(descriptor_.get(), room);
    if (count < 0) return SystemError("read");
    room = room.subspan(count);
    return absl::OkStatus();
  };
}

std::string_view InputFile::Peek(size_t least) {
  constexpr size_t kReadAhead = 64 << 10;
  const size_t kept = ahead_.size();
  if (kept >= least || ended_) return ahead_;
  if (kept > 0) std::memmove(buffer_.data(), ahead_.data(), kept);
  const size_t wanted = std::max(least, kReadAhead);
  if (buffer_.size() < wanted) buffer_.resize(wanted);
  ahead_ = {buffer_.data(), kept + ReadUnbuffered({buffer_.data() + kept, wanted - kept})};
  return ahead_;
}

void InputFile::Consume(size_t count) {
  ahead_.remove_prefix(count);
  offset_ += count;
}

size_t InputFile::Read(std::span<char> room) {
  const size_t buffered = ahead_.copy(room.data(), room.size());
  Consume(buffered);
  const size_t direct = ReadUnbuffered(room.subspan(buffered));
  offset_ += direct;
  return buffered + direct;
}

void InputFile::Seek(uint64_t offset) {
  if (!status_.ok()) return;
  ahead_ = {};
  offset_ = offset;
  ended_ = !SeekTo(descriptor_.get(), offset);
  if (ended_) status_ = SystemError("seek");
}

size_t InputFile::ReadUnbuffered(std::span<char> room) {
  const size_t wanted = room.size();
  while (!room.empty() && !ended_) {
    const size_t before = room.size();
    status_ = source_(room);
    ended_ = room.size() == before || !status_.ok();
  }
  return wanted - room.size();
}

}  // namespace flagfall
