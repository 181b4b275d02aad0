// A whole audit of a text in memory, with no threads, files or decompression.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/report/finding.h"

namespace flagfall {

struct TextAudit {
  std::vector<Finding> findings;
  v1::Summary summary;
};

// Gives what `flagfall audit` would for a file of that name. The error is for bad settings: what is
// wrong with the text is in the summary.
absl::StatusOr<TextAudit> AuditText(const std::string& name, std::string_view text,
                                    const v1::AuditSettings& settings = {});

}  // namespace flagfall
