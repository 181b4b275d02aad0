// The records of audit.proto: their versions, and their order.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

inline constexpr uint32_t kFindingVersion = 1;
inline constexpr uint32_t kSummaryVersion = 1;
inline constexpr uint32_t kCheckpointVersion = 1;

// `what` is a noun, such as "summary".
absl::Status CheckVersion(const char* what, uint32_t version, uint32_t newest);

// Where a finding stands in a report: by its game, but games that were played on come last, the
// longest first.
struct FindingPlace {
  static FindingPlace Of(const v1::Finding& finding);

  friend auto operator<=>(const FindingPlace&, const FindingPlace&) = default;

  uint32_t rank = 0;
  uint32_t file_number = 0;
  double game = 0;
};

// Keeps those that the file has already, and says none twice.
void AddWarning(const std::string& warning, v1::AuditedFile& file);
void AddNote(const std::string& note, v1::AuditedFile& file);

// Begins the error of a file that was read on after it. An error that ends the file replaces it.
inline constexpr char kErrorAtGame[] = "at game ";

}  // namespace flagfall
