// Reads whatever JSON `flagfall verify` is given, a record at a time.
#pragma once

#include <rapidjson/fwd.h>

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/status.h"

namespace flagfall {

struct JsonRecordVisitor {
  std::function<void(int64_t line, rapidjson::Document& record)> record;
  // The rest of the value that holds the fault is passed over.
  std::function<void(int64_t line, const absl::Status& fault)> fault;
};

// A value is one line, or is laid out as jq does it: from a line with only "{" or "[" on. Each
// element of an outermost array is a record, and so is any other value. A record that would take
// more than `most_memory` to check is a fault. The error is why the file ended early, or that it is
// PGN.
absl::Status VisitJsonRecords(const std::string& path, size_t most_memory,
                              const JsonRecordVisitor& visit);

}  // namespace flagfall
