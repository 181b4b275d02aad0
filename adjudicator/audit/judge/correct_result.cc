#include "adjudicator/audit/judge/correct_result.h"

#include <cmath>
#include <optional>
#include <string>

#include "adjudicator/board/board.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/engine/ruling_message.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// `side` is a colour of the finding's position.
GameResult WinInRecord(const v1::Finding& finding, Color side) {
  return WinFor(finding.colors_swapped() ? Opponent(side) : side);
}

GameResult WinForAnalyzedSide(const v1::Finding& finding) {
  return WinInRecord(finding, WinnerOf(finding.analysis()));
}

// A list of final positions states no result: the side that was analysed won.
GameResult RecordedResult(const v1::Finding& finding) {
  if (!finding.result().empty()) return ParseGameResult(finding.result());
  return finding.kind() == v1::KIND_PLAYED_ON ? GameResult::kUnknown : WinForAnalyzedSide(finding);
}

Ending EndingOnBoard(const v1::Finding& finding) {
  const absl::StatusOr<Variant> variant = ParseVariant(finding.variant());
  if (!variant.ok() || finding.fen().empty()) return {};
  const absl::StatusOr<Position> pos = ParseFen(finding.fen(), *variant);
  return pos.ok() ? EndingOf(*pos) : Ending{};
}

// Whether the draw can only have been given for want of a way to win. It may instead have been
// claimed against a player who left, or have come from an exact book's count of moves.
bool DrawDeniedAWin(const v1::Finding& finding) {
  const bool followed = finding.rule_check() == v1::RULE_CHECK_FOLLOWED;
  const std::optional<RuleBook> book = FromProto(finding.rules());
  if (followed && book && DescriptorOf(*book).is_exact) return false;
  return finding.ending() == v1::GAME_END_FLAG || finding.rule_check() == v1::RULE_CHECK_BROKEN ||
         (finding.ending() == v1::GAME_END_FLAG_OR_LEFT && followed);
}

GameResult CorrectResultOf(const v1::Finding& finding) {
  if (const Ending ending = EndingOnBoard(finding); ending.IsOver()) {
    return ending.IsDecisive() ? WinInRecord(finding, ending.winner) : GameResult::kDraw;
  }
  const bool drawn = RecordedResult(finding) == GameResult::kDraw;
  if (finding.kind() == v1::KIND_UNFAIR_WIN ||
      (finding.kind() == v1::KIND_AGAINST_RULE && !drawn)) {
    return GameResult::kDraw;
  }
  if (finding.kind() == v1::KIND_DOUBTFUL_DRAW && DrawDeniedAWin(finding)) {
    return WinForAnalyzedSide(finding);
  }
  return GameResult::kUnknown;
}

// What the correct result gives White beyond the recorded one.
double OwedToWhite(const v1::Finding& finding) {
  const auto score = [](GameResult result) {
    return result == GameResult::kDraw ? 0.5 : result == GameResult::kWhiteWins;
  };
  const GameResult correct = ParseGameResult(finding.correct_result());
  const GameResult recorded = RecordedResult(finding);
  if (correct == GameResult::kUnknown || recorded == GameResult::kUnknown) return 0;
  return score(correct) - score(recorded);
}

}  // namespace

void CorrectResult(v1::Finding& finding) {
  if (!finding.correct_result().empty()) return;
  const GameResult correct = CorrectResultOf(finding);
  if (correct == GameResult::kUnknown) return;
  finding.set_correct_result(std::string(GameResultText(correct)));
  NameWronged(finding);
}

void NameWronged(v1::Finding& finding) {
  const double owed = OwedToWhite(finding);
  if (owed == 0) return;
  finding.set_wronged_color(ToProto(owed > 0 ? kWhite : kBlack));
  finding.set_wronged(owed > 0 ? finding.white() : finding.black());
}

double ScoreOwed(const v1::Finding& finding) {
  return finding.wronged_color() == v1::COLOR_UNSPECIFIED ? 0 : std::abs(OwedToWhite(finding));
}

}  // namespace flagfall
