#include "adjudicator/report/finding.h"

#include <string>
#include <utility>

#include "adjudicator/games/scoring.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/ruling_message.h"

namespace flagfall {
namespace {

// Release 0.1.0 stored all that the correct result follows from, but not that result.
Scoring ScoringOf(const v1::Finding& stored, const Evidence& evidence) {
  Scoring scoring{.pos = evidence.pos,
                  .colors_swapped = stored.colors_swapped(),
                  .winner = evidence.side,
                  .drawn = RecordedResult(stored) == GameResult::kDraw,
                  .book = FromProto(stored.rules())};
  if (stored.ending() == v1::GAME_END_FLAG) scoring.termination = Termination::kFlag;
  if (stored.ending() == v1::GAME_END_FLAG_OR_LEFT) scoring.termination = Termination::kFlagOrLeft;
  if (stored.kind() == v1::KIND_UNFAIR_WIN) scoring.fairness = Fairness::kUnfairWin;
  if (stored.kind() == v1::KIND_DOUBTFUL_DRAW) scoring.fairness = Fairness::kDoubtfulDraw;
  if (stored.kind() == v1::KIND_UNDETERMINED) scoring.fairness = Fairness::kUndetermined;
  if (stored.rule_check() == v1::RULE_CHECK_FOLLOWED) scoring.rule_check = RuleCheck::kFollowed;
  if (stored.rule_check() == v1::RULE_CHECK_BROKEN) scoring.rule_check = RuleCheck::kBroken;
  return scoring;
}

}  // namespace

Finding Finding::FromStored(v1::Finding stored) {
  Finding finding{std::move(stored)};
  v1::Finding& record = finding.record;
  const absl::StatusOr<Variant> variant = ParseVariant(record.variant());
  if (!variant.ok() || record.fen().empty() || !record.has_analysis()) return finding;
  const absl::StatusOr<Position> pos = ParseFen(record.fen(), *variant);
  if (!pos.ok()) return finding;
  finding.evidence.push_back(ReadStoredEvidence(record.analysis(), *pos));
  if (record.has_other_analysis()) {
    finding.evidence.push_back(ReadStoredEvidence(record.other_analysis(), *pos));
  }
  const Scoring scoring = ScoringOf(record, finding.evidence.front());
  if (record.correct_result().empty() && scoring.IsInQuestion()) {
    SetCorrectResult(scoring.CorrectResult(), scoring.Wronged(), record);
  }
  return finding;
}

void SetCorrectResult(GameResult correct, std::optional<Color> wronged, v1::Finding& finding) {
  if (correct == GameResult::kUnknown) return;
  finding.set_correct_result(std::string(GameResultText(correct)));
  if (!wronged) return;
  finding.set_wronged_color(ToProto(*wronged));
  finding.set_wronged(wronged == kWhite ? finding.white() : finding.black());
}

GameResult RecordedResult(const v1::Finding& finding) {
  if (!finding.result().empty()) return ParseGameResult(finding.result());
  const std::optional<Color> side = FromProto(finding.analysis().winner());
  if (!side || finding.kind() == v1::KIND_PLAYED_ON) return GameResult::kUnknown;
  return WinFor(finding.colors_swapped() ? Opponent(*side) : *side);
}

}  // namespace flagfall
