// Messages to and from bytes, in either encoding.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/protocol/encoding.h"

namespace google::protobuf {
class Message;
}

namespace flagfall {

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
