#include "adjudicator/protocol/id_finder.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace flagfall {
namespace {

constexpr size_t kMaxIdBytes = 4096;
constexpr char kIdTag = 0x0A;  // Field 1, length-delimited.

bool IsNumberCharacter(char byte) {
  return absl::ascii_isdigit(byte) || byte == '-' || byte == '.';
}

}  // namespace

void IdFinder::Feed(std::string_view bytes) {
  for (char byte : bytes) {
    if (IsDone()) return;
    state_ = encoding_ == Encoding::kBinary ? AfterBinary(byte) : AfterJson(byte);
  }
}

std::string IdFinder::Stub() const {
  const bool found = state_ == kFound && text_.size() <= kMaxIdBytes;
  if (encoding_ == Encoding::kJson) return absl::StrCat(R"({"id":")", found ? text_ : "", R"("})");
  if (!found) return "";
  std::string stub(1, kIdTag);
  AppendVarint(text_.size(), stub);
  return stub + text_;
}

IdFinder::State IdFinder::AfterBinary(char byte) {
  if (state_ == kInBytes) return --missing_ > 0 ? kInBytes : kSeeking;
  if (state_ == kInId) {
    text_.push_back(byte);
    return --missing_ > 0 ? kInId : kFound;
  }
  const Varint::Progress progress = varint_.Add(byte);
  if (progress != Varint::kComplete) return progress == Varint::kOverflow ? kHopeless : state_;
  missing_ = varint_.value();
  switch (state_) {
    case kSeeking:
      return AfterTag(varint_.value());
    case kBeforeId:
      return missing_ > 0 && missing_ <= kMaxIdBytes ? kInId : kHopeless;
    case kInLength:
      return missing_ > 0 ? kInBytes : kSeeking;
    default:
      return kSeeking;
  }
}

IdFinder::State IdFinder::AfterTag(uint64_t tag) {
  enum WireType { kVarint = 0, kFixed64 = 1, kDelimited = 2, kFixed32 = 5 };
  if (tag == kIdTag) return kBeforeId;
  if (tag >> 3 == 0) return kHopeless;
  switch (tag & 7) {
    case kVarint:
      return kInVarint;
    case kDelimited:
      return kInLength;
    case kFixed64:
    case kFixed32:
      missing_ = (tag & 7) == kFixed64 ? 8 : 4;
      return kInBytes;
    default:
      return kHopeless;
  }
}

IdFinder::State IdFinder::AfterJson(char byte) {
  if (state_ == kInString) return ClosesString(byte) ? kSeeking : kInString;
  if (state_ == kInId) return ClosesString(byte) ? kFound : kInId;
  if (state_ == kInNumericId) {
    if (!IsNumberCharacter(byte) || text_.size() > kMaxIdBytes) return kFound;
    text_.push_back(byte);
    return kInNumericId;
  }
  if (absl::ascii_isspace(byte)) return state_;
  if (state_ == kBeforeId) {
    if (byte == '"') return kInId;
    text_.push_back(byte);
    return IsNumberCharacter(byte) ? kInNumericId : kHopeless;
  }
  const bool follows_id_key = depth_ == 1 && text_ == "id";
  text_.clear();
  depth_ += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
  if (byte == ':' && follows_id_key) return kBeforeId;
  return byte == '"' ? kInString : kSeeking;
}

bool IdFinder::ClosesString(char byte) {
  if (byte == '"' && !escaped_) return true;
  escaped_ = byte == '\\' && !escaped_;
  if (text_.size() <= kMaxIdBytes) text_.push_back(byte);
  return false;
}

}  // namespace flagfall
