#include "adjudicator/audit/judge/findings.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/audit/judge/versions.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/games/identity.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/ruling_message.h"

namespace flagfall {
namespace {

constexpr char kColorsSwapped[] = " Black had the horde: the colours are exchanged here.";

v1::GameEnd GameEndOf(Termination termination) {
  switch (termination) {
    case Termination::kFlag:
      return v1::GAME_END_FLAG;
    case Termination::kFlagOrLeft:
      return v1::GAME_END_FLAG_OR_LEFT;
    case Termination::kLeft:
      return v1::GAME_END_LEFT;
    case Termination::kResignation:
      return v1::GAME_END_RESIGNATION;
    case Termination::kUnstated:
    case Termination::kNotUnderstood:
      return v1::GAME_END_UNKNOWN;
    case Termination::kIllegalMove:
      return v1::GAME_END_ILLEGAL_MOVE;
    case Termination::kForfeit:
    case Termination::kAdjudication:
      return v1::GAME_END_FORFEIT;
    case Termination::kOther:
    case Termination::kNormal:
      break;
  }
  return v1::GAME_END_UNSPECIFIED;
}

v1::RuleCheck ToProto(RuleCheck check) {
  switch (check) {
    case RuleCheck::kFollowed:
      return v1::RULE_CHECK_FOLLOWED;
    case RuleCheck::kBroken:
      return v1::RULE_CHECK_BROKEN;
    case RuleCheck::kUnknown:
      break;
  }
  return v1::RULE_CHECK_UNKNOWN;
}

std::string BoardEndingName(const Position& pos) {
  switch (EndingOf(pos).kind) {
    case Ending::kCheckmate:
      return "checkmate";
    case Ending::kStalemate:
      return "stalemate";
    case Ending::kVariantWin:
      return "a win by the rules of " + VariantTitle(pos.variant);
    case Ending::kVariantDraw:
      return "a draw by the rules of " + VariantTitle(pos.variant);
    case Ending::kNone:
      break;
  }
  return "";
}

v1::Finding DescribeRecord(const GameRecord& record) {
  v1::Finding finding;
  finding.set_flagfall_finding(kFindingVersion);
  finding.set_site(ShortUtf8(record.site));
  finding.set_white(ShortUtf8(record.white));
  finding.set_black(ShortUtf8(record.black));
  finding.set_date(DateText(record.date));
  if (record.result != GameResult::kUnknown) {
    finding.set_result(std::string(GameResultText(record.result)));
  }
  finding.set_ending(GameEndOf(record.termination));
  if (IsUnknownEnding(record.termination)) finding.set_stated_ending(ShortUtf8(record.ending_text));
  if (record.rating[kWhite]) finding.set_white_rating(*record.rating[kWhite]);
  if (record.rating[kBlack]) finding.set_black_rating(*record.rating[kBlack]);
  if (const std::optional<Color> winner = WinnerOf(record.result)) {
    if (const auto change = record.rating_change[Opponent(*winner)]) {
      finding.set_rating_lost(-*change);
    }
    if (const auto change = record.rating_change[*winner]) finding.set_rating_gained(*change);
  }
  if (record.rated) finding.set_rated(*record.rated);
  finding.set_speed(std::string(SpeedKey(record.speed)));
  if (record.time_control != "?") finding.set_time_control(ShortUtf8(record.time_control));
  if (record.event != "?") finding.set_event(ShortUtf8(record.event));
  finding.set_game_id(ShortUtf8(record.id));
  finding.set_round(ShortUtf8(record.round));
  finding.set_white_team(ShortUtf8(record.team[kWhite]));
  finding.set_black_team(ShortUtf8(record.team[kBlack]));
  finding.set_white_fide_id(ShortUtf8(record.fide_id[kWhite]));
  finding.set_black_fide_id(ShortUtf8(record.fide_id[kBlack]));
  if (const auto change = record.rating_change[kWhite]) finding.set_white_rating_change(*change);
  if (const auto change = record.rating_change[kBlack]) finding.set_black_rating_change(*change);
  finding.set_identity(IdentityOf(record));
  return finding;
}

void DescribePosition(const Position& pos, bool colors_swapped, v1::Finding& finding) {
  finding.set_variant(VariantKey(pos.variant));
  finding.set_fen(WriteFen(pos));
  finding.set_board_ending(BoardEndingName(pos));
  finding.set_colors_swapped(colors_swapped);
}

v1::Finding DescribeJudgement(const GameRecord& record, const Judgement& judgement) {
  v1::Finding finding = DescribeRecord(record);
  DescribePosition(judgement.pos, judgement.colors_swapped, finding);
  if (judgement.ending == EndingKind::kResignation) finding.set_ending(v1::GAME_END_RESIGNATION);
  finding.set_rule_check(ToProto(judgement.rule_check));
  if (judgement.book) finding.set_rules(flagfall::ToProto(*judgement.book));
  finding.set_rules_of_the_day(judgement.book_is_dated);
  if (!record.fen_is_final) finding.set_plies(judgement.plies);
  return finding;
}

Finding WithEvidence(v1::Finding record, std::vector<Evidence> evidence) {
  ToProto(evidence.front(), *record.mutable_analysis());
  if (evidence.size() > 1) ToProto(evidence.back(), *record.mutable_other_analysis());
  return {std::move(record), std::move(evidence)};
}

// What follows the name of the side that lost, or that was let off with a draw.
std::string WhatHappened(const GameRecord& record, const Judgement& judgement) {
  switch (judgement.ending) {
    case EndingKind::kTimeout:
      return absl::StrCat(
          record.termination == Termination::kLeft ? "left the game" : "ran out of time",
          judgement.drawn ? " and drew" : " and lost");
    case EndingKind::kResignation:
      return "resigned and lost";
    case EndingKind::kForfeit:
      if (record.termination == Termination::kIllegalMove) return "lost by an illegal move";
      return record.termination == Termination::kAdjudication ? "lost by adjudication"
                                                              : "lost by forfeit";
    case EndingKind::kUnknown:
      break;
  }
  return "lost for an unknown cause";
}

std::string ExplainJudgement(const GameRecord& record, const Judgement& judgement,
                             const std::string& why, const v1::Finding& finding) {
  const std::string winner = ColorName(judgement.winner);
  std::string text =
      absl::StrCat(ColorName(Opponent(judgement.winner)), " ", WhatHappened(record, judgement));
  if (judgement.fairness == Fairness::kUndetermined) {
    absl::StrAppend(&text, ". Whether ", winner, " could have won is undetermined: ", why, ".");
  } else if (judgement.verdict == Verdict::kUnwinnable) {
    absl::StrAppend(&text, judgement.drawn ? ", and " : ", but ", winner,
                    " could never have won: ", why, ".");
  } else if (judgement.drawn) {
    absl::StrAppend(&text, ", but ", winner, " could still have won: ", why, ".");
  } else if (!finding.board_ending().empty()) {
    absl::StrAppend(&text, ", but the game was already over by ", finding.board_ending(), ".");
  } else if (judgement.Wronged()) {
    absl::StrAppend(&text, ", but the rule book gives a draw.");
  } else {
    absl::StrAppend(&text,
                    ", where the site's own test gives a draw. The win stands: nothing shows that ",
                    winner, " could not have won.");
  }
  if (!finding.deciding_move().empty()) {
    absl::StrAppend(&text, " ", winner, " had no chance after ", finding.deciding_move(), ".");
  } else if (finding.has_no_chance_after_ply() && finding.plies() > 0) {
    absl::StrAppend(&text, " ", winner, " had no chance from the first position on.");
  }
  if (judgement.drawn && record.termination == Termination::kFlagOrLeft) {
    text += " The record would look the same had a player left and the other claimed a draw.";
  }
  if (judgement.late_move) text += " The last move came after the flag, and is taken back.";
  if (judgement.colors_swapped) text += kColorsSwapped;
  return text;
}

std::string ExplainPlayedOn(const PlayedOn& played_on) {
  const int length = played_on.plies - played_on.death.ply;
  const std::string& move = played_on.death.move;
  return absl::StrCat(move.empty() ? "From the first position" : "After " + move, ", ",
                      played_on.why_dead, ". That is a draw at once (FIDE 5.2.2), but ",
                      length == 1
                          ? "one more move was played."
                          : absl::StrCat("the players made ", length, " more moves between them."));
}

}  // namespace

std::string DateText(GameDate date) {
  if (date.day) return absl::StrFormat("%04d-%02d-%02d", date.year, date.month, date.day);
  if (date.month) return absl::StrFormat("%04d-%02d", date.year, date.month);
  return date.year ? absl::StrCat(date.year) : "";
}

v1::Kind KindOf(const Judgement& judgement) {
  switch (judgement.fairness) {
    case Fairness::kUnfairWin:
      return v1::KIND_UNFAIR_WIN;
    case Fairness::kDoubtfulDraw:
      return v1::KIND_DOUBTFUL_DRAW;
    case Fairness::kUndetermined:
      return v1::KIND_UNDETERMINED;
    case Fairness::kFair:
      break;
  }
  return judgement.rule_check == RuleCheck::kBroken ? v1::KIND_AGAINST_RULE : v1::KIND_UNSPECIFIED;
}

Finding JudgementFinding(const GameRecord& record, Judgement& judgement, const Wanted& wanted,
                         Engine& engine) {
  Evidence evidence = judgement.inquiry->Explain(judgement.query, wanted);
  v1::Finding finding = DescribeJudgement(record, judgement);
  finding.set_kind(KindOf(judgement));
  finding.set_reason(finding.kind() == v1::KIND_AGAINST_RULE ? "rule_book"
                                                             : ReasonKey(evidence.reason));
  if (finding.kind() == v1::KIND_UNFAIR_WIN) {
    if (const std::optional<TurningPoint> gone = LastChanceGone(record, judgement, engine)) {
      finding.set_no_chance_after_ply(gone->ply);
      finding.set_deciding_move(gone->move);
    }
  }
  finding.set_explanation(ExplainJudgement(record, judgement, evidence.explanation, finding));
  SetCorrectResult(judgement.CorrectResult(), judgement.Wronged(), finding);
  Finding found = WithEvidence(std::move(finding), {std::move(evidence)});
  found.late_move = judgement.late_move;
  return found;
}

Finding PlayedOnFinding(const GameRecord& record, const PlayedOn& played_on, bool name_wronged) {
  v1::Finding finding = DescribeRecord(record);
  DescribePosition(played_on.death.pos, played_on.colors_swapped, finding);
  finding.set_plies(played_on.plies);
  // The harder half of the question gives the finding its reason.
  const auto& [white, black] = played_on.evidence;
  const bool black_is_harder =
      white.reason == Reason::kMaterial ||
      (white.verdict == Verdict::kUnwinnable && black.verdict != Verdict::kUnwinnable);
  const Evidence& harder = black_is_harder ? black : white;
  finding.set_reason(ReasonKey(harder.reason));
  const char* swapped = played_on.colors_swapped ? kColorsSwapped : "";
  if (!played_on.IsProved()) {
    finding.set_kind(v1::KIND_UNDETERMINED);
    finding.set_explanation(absl::StrCat(
        "Whether the last position is dead is undetermined: ", harder.explanation, ".", swapped));
    return WithEvidence(std::move(finding), {harder});
  }
  finding.set_kind(v1::KIND_PLAYED_ON);
  finding.set_dead_after_ply(played_on.death.ply);
  finding.set_deciding_move(played_on.death.move);
  finding.set_explanation(ExplainPlayedOn(played_on) + swapped);
  SetCorrectResult(GameResult::kDraw,
                   name_wronged ? WrongedBy(record.result, GameResult::kDraw) : std::nullopt,
                   finding);
  return WithEvidence(std::move(finding), {white, black});
}

Finding FairFinding(const GameRecord& record, const Judgement* judgement) {
  v1::Finding finding = judgement ? DescribeJudgement(record, *judgement) : DescribeRecord(record);
  finding.set_kind(v1::KIND_FAIR);
  finding.set_variant(VariantKey(ParseVariant(record.variant).value_or(Variant::kStandard)));
  finding.set_fen(finding.fen());
  finding.set_reason("fair");
  finding.set_explanation(judgement ? "Nothing is wrong with the result."
                                    : "It was not played on when dead.");
  return {std::move(finding)};
}

Finding UnreadableFinding(const GameRecord& record, const absl::Status& fault) {
  v1::Finding finding = DescribeRecord(record);
  const absl::StatusOr<Variant> variant = ParseVariant(record.variant);
  // A record that could not be parsed at all has no variant either.
  const bool parsed = record.status.ok() || record.termination != Termination::kOther;
  finding.set_variant(variant.ok() && parsed ? VariantKey(*variant) : "");
  finding.set_fen("");
  finding.set_kind(v1::KIND_UNREADABLE);
  finding.set_reason("unreadable");
  finding.set_explanation(ToUtf8(std::string(fault.message())));
  return {std::move(finding)};
}

}  // namespace flagfall
