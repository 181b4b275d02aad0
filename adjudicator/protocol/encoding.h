// The protocol's two encodings, and the varints of the binary one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "adjudicator/base/input_limits.h"

namespace flagfall {

enum class Encoding : uint8_t {
  kBinary,  // A varint length, then the message.
  kJson,    // A line.
};

inline void AppendVarint(uint64_t value, std::string& out) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<char>(value | 0x80));
  out.push_back(static_cast<char>(value));
}

// A varint that arrives a byte at a time.
class Varint {
 public:
  enum Progress : uint8_t { kIncomplete, kComplete, kOverflow };

  Progress Add(char byte) {
    const auto bits = static_cast<uint8_t>(byte);
    if (shift_ == 0) value_ = 0;
    if (shift_ == 63 && bits > 1) return kOverflow;
    value_ |= uint64_t{bits & 0x7FU} << shift_;
    shift_ = bits & 0x80 ? shift_ + 7 : 0;
    return shift_ == 0 ? kComplete : kIncomplete;
  }

  bool IsIncomplete() const { return shift_ != 0; }
  // Valid from kComplete until the next byte, which starts a new number.
  uint64_t value() const { return value_; }

 private:
  uint64_t value_ = 0;
  int shift_ = 0;
};

}  // namespace flagfall
