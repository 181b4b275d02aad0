#include "adjudicator/audit/judge/text_audit.h"

#include <utility>

#include "adjudicator/audit/judge/records.h"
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
  if (!block_.status.ok()) file_.set_error(ToUtf8(std::string(block_.status.message())));
  audit.AppendTo(file_, 1);
  breakdown_.Add(audit.breakdown);
  std::erase_if(audit.findings,
                [&](const Finding& found) { return repeats_.IsRepeat(found.record); });
  return std::move(audit.findings);
}

v1::Summary TextAudit::Summary() const {
  v1::Summary summary;
  *summary.mutable_settings() = plan_.settings;
  *summary.add_files() = file_;
  Breakdown counts = breakdown_;
  repeats_.Recount(counts);
  counts.Summarize(summary);
  return summary;
}

}  // namespace flagfall
