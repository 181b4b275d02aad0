#include "adjudicator/audit/judge/block_audit.h"

#include <optional>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/audit/judge/records.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/engine/ruling_message.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"

namespace flagfall {
namespace {

// A tag may be megabytes long.
std::string ShortUtf8(std::string_view text) {
  constexpr size_t kLongest = 300;
  std::string utf8 = ToUtf8(text.substr(0, 2 * kLongest));
  if (utf8.size() <= kLongest) return utf8;
  size_t end = kLongest;
  while ((utf8[end] & 0xC0) == 0x80) --end;
  return utf8.substr(0, end) + "...";
}

std::string DateText(GameDate date) {
  if (date.day) return absl::StrFormat("%04d-%02d-%02d", date.year, date.month, date.day);
  if (date.month) return absl::StrFormat("%04d-%02d", date.year, date.month);
  return date.year ? absl::StrCat(date.year) : "";
}

v1::GameEnd GameEndOf(Termination termination) {
  if (termination == Termination::kFlag) return v1::GAME_END_FLAG;
  if (termination == Termination::kFlagOrLeft) return v1::GAME_END_FLAG_OR_LEFT;
  if (termination == Termination::kLeft) return v1::GAME_END_LEFT;
  return termination == Termination::kResignation ? v1::GAME_END_RESIGNATION
                                                  : v1::GAME_END_UNSPECIFIED;
}

v1::Kind KindOf(const Judgement& judgement) {
  if (judgement.fairness == Fairness::kUnfairWin) return v1::KIND_UNFAIR_WIN;
  if (judgement.fairness == Fairness::kDoubtfulDraw) return v1::KIND_DOUBTFUL_DRAW;
  if (judgement.fairness == Fairness::kUndetermined) return v1::KIND_UNDETERMINED;
  return judgement.rule_check == RuleCheck::kBroken ? v1::KIND_AGAINST_RULE : v1::KIND_UNSPECIFIED;
}

std::string ExplainJudgement(const GameRecord& record, const Judgement& judgement) {
  const std::string winner = ColorName(judgement.winner);
  const std::string why = ExplainReason(judgement.analysis, judgement.winner);
  const char* event = "ran out of time";
  if (record.termination == Termination::kLeft) event = "left the game";
  if (!IsTimeout(record.termination)) event = "resigned";
  std::string text = absl::StrCat(ColorName(Opponent(judgement.winner)), " ", event,
                                  judgement.drawn ? " and drew" : " and lost");
  if (judgement.fairness == Fairness::kUndetermined) {
    absl::StrAppend(&text, ". Whether ", winner, " could have won is undetermined: ", why, ".");
  } else if (judgement.analysis.verdict() == Verdict::kUnwinnable) {
    absl::StrAppend(&text, judgement.drawn ? ", and " : ", but ", winner,
                    " could never have won: ", why, ".");
  } else if (judgement.drawn) {
    absl::StrAppend(&text, ", but ", winner, " could still have won: ", why, ".");
  } else {
    absl::StrAppend(&text, ", but the rule book gives a draw.");
  }
  if (judgement.drawn && record.termination == Termination::kFlagOrLeft) {
    text += " The record would look the same had a player left and the other claimed a draw.";
  }
  if (judgement.late_move) text += " The last move came after the flag, and is taken back.";
  if (judgement.colors_swapped) text += " Black had the horde: the colours are exchanged here.";
  return text;
}

v1::Finding DescribeRecord(const GameRecord& record, std::optional<Variant> variant) {
  v1::Finding finding;
  finding.set_flagfall_finding(kFindingVersion);
  finding.set_site(ShortUtf8(record.site));
  finding.set_variant(variant ? VariantKey(*variant) : "");
  finding.set_fen("");
  finding.set_white(ShortUtf8(record.white));
  finding.set_black(ShortUtf8(record.black));
  finding.set_date(DateText(record.date));
  if (record.result != GameResult::kUnknown) {
    finding.set_result(std::string(GameResultText(record.result)));
  }
  finding.set_ending(GameEndOf(record.termination));
  return finding;
}

void DescribeJudgement(const GameRecord& record, const Judgement& judgement, v1::Finding& finding) {
  finding.set_kind(KindOf(judgement));
  finding.set_fen(WriteFen(judgement.pos));
  if (!IsTimeout(record.termination)) finding.set_ending(v1::GAME_END_RESIGNATION);
  finding.set_reason(finding.kind() == v1::KIND_AGAINST_RULE
                         ? "rule_book"
                         : ReasonKey(judgement.analysis.reason()));
  finding.set_explanation(ExplainJudgement(record, judgement));
  finding.set_rule_check(
      static_cast<v1::RuleCheck>(v1::RULE_CHECK_UNKNOWN + static_cast<int>(judgement.rule_check)));
  if (judgement.book) finding.set_rules(ToProto(*judgement.book));
  finding.set_rules_of_the_day(judgement.book_is_dated);
  ToProto(judgement.analysis, judgement.pos, judgement.winner, *finding.mutable_analysis());
  finding.set_colors_swapped(judgement.colors_swapped);
}

class BlockAuditor {
 public:
  BlockAuditor(const JudgeOptions& options, Prover& prover, BlockAudit& audit)
      : options_(options), prover_(prover), audit_(audit) {}

  void AuditGame(const GameRecord& record) {
    ++audit_.games;
    const auto judged = JudgeGame(record, options_, prover_);
    if (judged.ok() && !judged->has_value()) return;
    const Judgement* judgement = judged.ok() ? &**judged : nullptr;
    Breakdown::Row& row = judgement && KindOf(*judgement) == v1::KIND_UNSPECIFIED
                              ? RowWithoutFinding(judgement->pos.variant, record.date)
                              : AddFinding(record, judgement, judged.status());
    row[Breakdown::kTimeouts] += IsTimeout(record.termination);
    if (!judgement) return;
    row[Breakdown::kResignations] += !IsTimeout(record.termination);
    ++row[Breakdown::kRuleUnknown + static_cast<int>(judgement->rule_check)];
  }

 private:
  Breakdown::Row& RowOf(std::optional<Variant> variant, GameDate date, const std::string& reason) {
    return audit_
        .breakdown[{variant ? VariantKey(*variant) : Breakdown::kUnknown,
                    date.month ? DateText({date.year, date.month}) : Breakdown::kUnknown, reason}];
  }

  // Nearly every game lands in the same row as the one before.
  Breakdown::Row& RowWithoutFinding(Variant variant, GameDate date) {
    const std::tuple key(variant, date.year, date.month);
    if (!last_row_ || key != last_key_) last_row_ = &RowOf(variant, date, Breakdown::kNoFinding);
    last_key_ = key;
    return *last_row_;
  }

  Breakdown::Row& AddFinding(const GameRecord& record, const Judgement* judgement,
                             const absl::Status& fault) {
    const absl::StatusOr<Variant> named = VariantOf(record);
    // A record that could not be parsed at all has no ending either.
    const bool known = named.ok() && record.termination != Termination::kOther;
    const std::optional<Variant> variant = known ? std::optional(*named) : std::nullopt;
    v1::Finding& finding = audit_.findings.emplace_back(DescribeRecord(record, variant));
    finding.set_game(audit_.games_before + audit_.games);
    if (judgement) {
      DescribeJudgement(record, *judgement, finding);
    } else {
      finding.set_kind(v1::KIND_UNREADABLE);
      finding.set_reason("unreadable");
      finding.set_explanation(ToUtf8(std::string(fault.message())));
    }
    Breakdown::Row& row = RowOf(variant, record.date, finding.reason());
    ++row[Breakdown::kUnfairWins + static_cast<int>(finding.kind() - v1::KIND_UNFAIR_WIN)];
    return row;
  }

  const JudgeOptions& options_;
  Prover& prover_;
  BlockAudit& audit_;
  std::tuple<Variant, int, int> last_key_;
  Breakdown::Row* last_row_ = nullptr;
};

}  // namespace

BlockAudit AuditBlock(const Block& block, ByteRange range, const JudgeOptions& options,
                      const std::string& variant, Prover& prover) {
  BlockAudit audit;
  if (block.text.empty()) return audit;
  BlockAuditor auditor(options, prover, audit);
  const auto reader = GameReader::For(block.format, block.text,
                                      options.resignations ? Detail::kAllGames : Detail::kTimeouts);
  const uint64_t packed_size = block.piece.file_end - block.piece.file_begin;
  bool stub = block.first_is_oversized;
  const char* previous = block.text.data();
  const auto look_for_json_before = [&](const char* next) {
    if (block.format == GameFormat::kPgn && EndsInJson({previous, next})) {
      audit.warning = "the JSON among this PGN was not read; audit it as a file of its own";
    }
    previous = next;
  };
  GameRecord record;
  for (std::string_view game; !(game = reader->Next(record)).empty(); stub = false) {
    look_for_json_before(game.data());
    const uint64_t place = block.piece.file_begin +
                           packed_size * (game.data() - block.text.data()) / block.text.size();
    if (place >= range.end) return audit;
    if (place < range.begin) {
      ++audit.games_before;
      continue;
    }
    if (stub) record = OversizedRecord();
    if (record.variant.empty() && record.origin != Origin::kDaemonLog) record.variant = variant;
    auditor.AuditGame(record);
  }
  look_for_json_before(block.text.data() + block.text.size());
  return audit;
}

}  // namespace flagfall
