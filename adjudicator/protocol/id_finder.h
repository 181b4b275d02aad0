// Finds the id of a request that cannot be parsed, so that even its refusal reaches the caller who
// is waiting. It reads a piece at a time, in constant memory, and never trusts the syntax.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "adjudicator/protocol/encoding.h"

namespace flagfall {

class IdFinder {
 public:
  explicit IdFinder(Encoding encoding) : encoding_(encoding) {}

  void Feed(std::string_view bytes);
  // Further bytes would change nothing.
  bool IsDone() const { return state_ == kFound || state_ == kHopeless; }
  // A request in the same encoding that holds the id alone, or nothing at all.
  std::string Stub() const;

 private:
  enum State : uint8_t {
    kSeeking,
    kBeforeId,
    kInId,
    kFound,
    kHopeless,
    // Binary: within some other field.
    kInVarint,
    kInLength,
    kInBytes,
    // JSON.
    kInString,
    kInNumericId,
  };

  State AfterBinary(char byte);
  State AfterTag(uint64_t tag);
  State AfterJson(char byte);
  // Whether `byte` closes the JSON string that is being gathered in `text_`.
  bool ClosesString(char byte);

  Encoding encoding_;
  State state_ = kSeeking;
  std::string text_;
  Varint varint_;
  uint64_t missing_ = 0;
  int64_t depth_ = 0;
  bool escaped_ = false;
};

}  // namespace flagfall
