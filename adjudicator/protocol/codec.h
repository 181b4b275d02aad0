// Messages to and from bytes, in the protocol's two encodings.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/base/input_limits.h"

namespace google::protobuf {
class Message;
}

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

// For requests. JSON with an unknown field is refused, as that is most often a slip of the pen.
// Unknown binary fields are skipped. The error is one line of printable ASCII, and kOutOfRange past
// a limit.
absl::Status Decode(Encoding encoding, std::string_view bytes, google::protobuf::Message& message);

// For what was stored, perhaps by a later release: unknown fields are skipped. Errors are as above.
absl::Status FromStoredJson(std::string_view json, google::protobuf::Message& message);

// What becomes of fields that are zero, false or empty.
enum class JsonDefaults : uint8_t { kOmit, kPrint };

// One line without its end, in protobuf's JSON mapping. Maps are sorted by key.
std::string ToJson(const google::protobuf::Message& message,
                   JsonDefaults defaults = JsonDefaults::kOmit);
// The same over several lines, each with its end.
std::string ToIndentedJson(const google::protobuf::Message& message);

// One JSON object with the members of all of these.
std::string JoinJson(std::span<const std::string> objects);

// Appends the message as a frame.
void Encode(Encoding encoding, const google::protobuf::Message& message, std::string& stream);

}  // namespace flagfall
