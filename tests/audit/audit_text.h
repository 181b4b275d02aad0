// A whole audit of a text in memory.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/audit/judge/text_audit.h"
#include "adjudicator/audit/run/finding_sorter.h"

namespace flagfall {

struct AuditedText {
  std::vector<Finding> findings;
  v1::Summary summary;
};

inline absl::StatusOr<AuditedText> AuditText(const std::string& name, std::string_view text,
                                             const v1::AuditSettings& settings = {}) {
  const absl::StatusOr<AuditPlan> plan = AuditPlan::For(settings);
  if (!plan.ok()) return plan.status();
  Engine engine(plan->engine);
  TextAudit audit(name, *plan, engine);
  TextPiece piece;
  piece.text = text;
  piece.file_end = text.size();
  piece.last = true;
  std::vector<Finding> findings = audit.Feed(piece);
  std::ranges::sort(findings, {},
                    [](const Finding& found) { return FindingPlace::Of(found.record); });
  return AuditedText{findings, audit.Summary()};
}

}  // namespace flagfall
