#include "adjudicator/audit/judge/audit_plan.h"

#include <string>
#include <vector>

#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/ruling_message.h"

namespace flagfall {

absl::StatusOr<AuditPlan> AuditPlan::For(const v1::AuditSettings& given) {
  AuditPlan plan;
  v1::AuditSettings& settings = plan.settings = given;
  const bool quick = settings.effort() == v1::EFFORT_QUICK;
  settings.set_effort(quick ? v1::EFFORT_QUICK : v1::EFFORT_FULL);
  settings.set_player(ToUtf8(Trim(given.player())));
  if (settings.all_endings()) settings.set_resignations(true);
  if (!settings.variant().empty()) {
    ASSIGN_OR_RETURN(const Variant variant, At("--variant", ParseVariant(settings.variant())));
    // A name such as "nocastle" says more than its variant's key.
    if (ParseVariantName(settings.variant())->castling == Castling::kAsUsual)
      settings.set_variant(VariantKey(variant));
  }
  if (!settings.piece_letters().empty()) {
    settings.set_piece_letters(ToUtf8(given.piece_letters()));
    ASSIGN_OR_RETURN(plan.read.piece_letters,
                     At("--piece-letters", PieceLetters::Parse(settings.piece_letters())));
  }
  const std::vector<std::string> choices(given.columns().begin(), given.columns().end());
  ASSIGN_OR_RETURN(plan.read.columns, At("--column", ColumnNames::Parse(choices)));
  plan.read.encoding = settings.encoding();
  if (!plan.read.encoding.empty() && !ConverterBetween(plan.read.encoding, "UTF-8")) {
    return Invalid("--encoding: ", Quoted(plan.read.encoding),
                   " is not a known name, such as windows-1251 or shift_jis");
  }
  ASSIGN_OR_RETURN(plan.filter, GameFilter::For(settings));
  for (std::string& speed : *settings.mutable_speeds()) speed = SpeedKey(SpeedNamed(speed));

  plan.read.variant = settings.variant();
  plan.read.detail =
      settings.resignations() || settings.dead() ? Detail::kAllGames : Detail::kTimeouts;
  plan.judge = {.effort = quick ? Effort::kQuick : Effort::kFull,
                .max_nodes = settings.max_nodes(),
                .rules = FromProto(settings.rules()),
                .resignations = settings.resignations(),
                .unknown_endings = true,
                .forfeits = settings.all_endings()};
  plan.engine.verify = !settings.no_verify();
  plan.evidence = {Wanted::kShorter, settings.certificates()};
  return plan;
}

}  // namespace flagfall
