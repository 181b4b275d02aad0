#include "adjudicator/audit/judge/text_audit.h"

#include <algorithm>
#include <utility>

#include "adjudicator/audit/judge/block_audit.h"
#include "adjudicator/audit/judge/records.h"
#include "adjudicator/audit/judge/repeats.h"
#include "adjudicator/formats/text.h"

namespace flagfall {

absl::StatusOr<TextAudit> AuditText(const std::string& name, std::string_view text,
                                    const v1::AuditSettings& settings) {
  const absl::StatusOr<AuditPlan> plan = AuditPlan::For(settings);
  if (!plan.ok()) return plan.status();
  std::string bytes(text);
  const GameText games = GamesIn(bytes, plan->read);
  Engine engine(plan->engine);
  BlockAudit block = AuditBlock(games, {}, *plan, engine);

  TextAudit audit;
  *audit.summary.mutable_settings() = plan->settings;
  v1::AuditedFile& file = *audit.summary.add_files();
  file.set_file(ToUtf8(name));
  file.set_bytes(static_cast<double>(text.size()));
  file.set_error(ToUtf8(std::string(games.status.message())));
  block.AppendTo(file, 1);
  RepeatFilter repeats;
  std::erase_if(block.findings,
                [&](const Finding& found) { return repeats.IsRepeat(found.record); });
  repeats.Recount(block.breakdown);
  block.breakdown.Summarize(audit.summary);
  audit.findings = std::move(block.findings);
  std::ranges::sort(audit.findings, {},
                    [](const Finding& found) { return FindingPlace::Of(found.record); });
  return audit;
}

}  // namespace flagfall
