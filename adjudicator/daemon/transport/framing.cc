#include "adjudicator/daemon/transport/framing.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"

namespace flagfall {

void AppendFrame(Encoding encoding, std::string_view message, std::string& stream) {
  if (encoding == Encoding::kBinary) AppendVarint(message.size(), stream);
  stream.append(message);
  if (encoding == Encoding::kJson) stream.push_back('\n');
}

absl::Status FrameSplitter::Feed(std::string_view bytes) {
  while (!bytes.empty()) {
    if (encoding_ == Encoding::kJson) {
      TakeLine(bytes);
    } else if (missing_ > 0) {
      TakeBody(bytes);
    } else {
      RETURN_IF_ERROR(TakeLength(bytes));
    }
  }
  return absl::OkStatus();
}

absl::Status FrameSplitter::Finish() {
  if (encoding_ == Encoding::kJson || skipping_) AddPiece({}, /*is_last=*/true);
  if (missing_ == 0 && !length_.IsIncomplete()) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat("the input ends inside the frame that starts at byte ",
                                          frame_offset_, " (JSON needs --json)"));
}

absl::Status FrameSplitter::TakeLength(std::string_view& bytes) {
  if (!length_.IsIncomplete()) frame_offset_ = offset_;
  const Varint::Progress progress = length_.Add(bytes.front());
  bytes.remove_prefix(1);
  ++offset_;
  if (progress == Varint::kOverflow) {
    return absl::DataLossError(absl::StrCat("the length at byte ", frame_offset_,
                                            " is not a varint, so no further frame can be found"));
  }
  if (progress == Varint::kComplete) {
    missing_ = length_.value();
    if (missing_ > limit_) skipping_.emplace(encoding_);
    if (missing_ == 0) Emit({});
  }
  return absl::OkStatus();
}

void FrameSplitter::TakeBody(std::string_view& bytes) {
  const std::string_view piece = bytes.substr(0, std::min<uint64_t>(missing_, bytes.size()));
  bytes.remove_prefix(piece.size());
  offset_ += piece.size();
  missing_ -= piece.size();
  AddPiece(piece, missing_ == 0);
}

void FrameSplitter::TakeLine(std::string_view& bytes) {
  const std::string_view piece = bytes.substr(0, bytes.find('\n'));
  const bool is_last = piece.size() < bytes.size();
  bytes.remove_prefix(piece.size() + is_last);
  if (!skipping_ && partial_.size() + piece.size() > limit_) {
    skipping_.emplace(encoding_);
    skipping_->Feed(partial_);
    partial_.clear();
  }
  AddPiece(piece, is_last);
}

void FrameSplitter::AddPiece(std::string_view piece, bool is_last) {
  if (skipping_) {
    skipping_->Feed(piece);
    if (!refused_ && (is_last || skipping_->IsDone())) {
      sink_({skipping_->Stub(), /*oversized=*/true});
      refused_ = true;
    }
    if (is_last) {
      skipping_.reset();
      refused_ = false;
    }
  } else if (!is_last) {
    partial_.append(piece);
  } else {
    Emit(partial_.empty() ? piece : partial_.append(piece));
    partial_.clear();
  }
}

void FrameSplitter::Emit(std::string_view message) {
  if (encoding_ == Encoding::kJson) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (message.starts_with(kByteOrderMark)) message.remove_prefix(kByteOrderMark.size());
    if (message.find_first_not_of(" \t\r") == std::string_view::npos) return;
  }
  sink_({message});
}

}  // namespace flagfall
