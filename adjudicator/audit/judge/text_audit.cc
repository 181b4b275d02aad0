#include "adjudicator/audit/judge/text_audit.h"

#include <utility>

#include "adjudicator/formats/text.h"

namespace flagfall {

TextAudit::TextAudit(const std::string& name, const AuditPlan& plan, Engine& engine)
    : plan_(plan), engine_(engine), cutter_({}, plan.read) {
  file_.set_file(ToUtf8(name));
}

std::vector<Finding> TextAudit::Feed(TextPiece piece) {
  if (has_ended()) return {};
  file_.set_bytes(static_cast<double>(piece.file_end));
  if (!cutter_.Cut(piece, block_)) return {};
  BlockAudit audit = AuditBlock(block_, {}, plan_, engine_);
  audit.AppendTo(file_, 1);
  breakdown_.Add(audit.breakdown);
  std::erase_if(audit.findings,
                [&](const Finding& found) { return repeats_.Drop(found.record, breakdown_); });
  return std::move(audit.findings);
}

v1::Summary TextAudit::Summary() const {
  v1::Summary summary;
  *summary.mutable_settings() = plan_.settings;
  *summary.add_files() = file_;
  breakdown_.Summarize(summary);
  return summary;
}

}  // namespace flagfall
