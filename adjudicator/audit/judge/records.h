// Reading back the records of audit.proto.
#pragma once

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"

namespace google::protobuf {
class Message;
}

namespace flagfall {

inline constexpr uint32_t kFindingVersion = 1;
inline constexpr uint32_t kSummaryVersion = 1;
inline constexpr uint32_t kCheckpointVersion = 1;

// Fields that a later release added are passed over.
absl::Status ParseRecord(std::string_view json, google::protobuf::Message& record);

// `what` is a noun, such as "summary".
absl::Status CheckVersion(const char* what, uint32_t version, uint32_t newest);

}  // namespace flagfall
