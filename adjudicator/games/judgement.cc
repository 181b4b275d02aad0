#include "adjudicator/games/judgement.h"

#include "adjudicator/board/board.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/rules/adjudicate.h"

namespace flagfall {
namespace {

bool MayBeResignation(const GameRecord& record) {
  return (record.termination == Termination::kResignation ||
          record.termination == Termination::kUnstated) &&
         WinnerOf(record.result);
}

// Fills in the position and the sides.
absl::Status SetScene(const GameRecord& record, Judgement& judgement) {
  const absl::StatusOr<FinalPosition> end = ReplayToEnd(record);
  if (!end.ok()) return end.status();
  if (record.result == GameResult::kUnknown && record.origin != Origin::kFenList) {
    return absl::InvalidArgumentError("the game ended on time, but has no result");
  }
  judgement.pos = end->pos;
  judgement.colors_swapped = end->colors_swapped;
  judgement.drawn = record.result == GameResult::kDraw;
  std::optional<Color> named = WinnerOf(record.result);
  if (!named && record.flagged) named = Opponent(*record.flagged);
  if (named && end->colors_swapped) named = Opponent(*named);
  judgement.winner = named.value_or(Opponent(end->pos.turn));

  if (record.origin == Origin::kFastchess && IsTimeout(record.termination) &&
      judgement.winner == end->pos.turn) {
    const std::vector<Position> positions = Replay(record).positions;
    judgement.late_move = positions.size() > 1;
    if (judgement.late_move) judgement.pos = positions[positions.size() - 2];
  }
  return absl::OkStatus();
}

Fairness FairnessOf(const Judgement& judgement, bool searched) {
  switch (judgement.analysis.verdict()) {
    case Verdict::kUnwinnable:
      return judgement.drawn ? Fairness::kFair : Fairness::kUnfairWin;
    case Verdict::kWinnable:
      return judgement.drawn ? Fairness::kDoubtfulDraw : Fairness::kFair;
    case Verdict::kUndetermined:
      break;
  }
  return searched ? Fairness::kUndetermined : Fairness::kFair;
}

std::optional<RuleBook> BookOf(const GameRecord& record) {
  if (record.origin == Origin::kLichess) return RuleBook::kLichess;
  if (record.origin == Origin::kChessCom && IsTimeout(record.termination)) {
    return RuleBook::kChesscom;
  }
  if (record.origin != Origin::kDaemonLog) return std::nullopt;
  const absl::StatusOr<RuleBook> book = ParseRuleBook(record.rules);
  return book.ok() ? std::optional(*book) : std::nullopt;
}

RuleCheck CheckAgainstBook(const GameRecord& record, const Judgement& judgement, Prover& prover) {
  Incident incident{.game = GameState::At(judgement.pos),
                    .event = IsTimeout(record.termination) ? Event::kFlag : Event::kResign,
                    .by = Opponent(judgement.winner),
                    .limits = {.move_limit = record.move_limit}};
  if (judgement.book == RuleBook::kFide) {
    // The search has been done, which leaves the book only its automatic draws.
    if (judgement.analysis.verdict() == Verdict::kUnwinnable) {
      return judgement.drawn ? RuleCheck::kFollowed : RuleCheck::kBroken;
    }
    if (judgement.fairness == Fairness::kUndetermined) return RuleCheck::kUnknown;
    incident.effort = Effort::kMaterial;
  }
  const absl::StatusOr<Ruling> ruling = Adjudicate(*judgement.book, incident, prover);
  if (!ruling.ok()) return RuleCheck::kUnknown;
  if (judgement.drawn ? ruling->IsDraw() : ruling->winner == judgement.winner) {
    return RuleCheck::kFollowed;
  }
  // The players may have settled for the draw when one of them left.
  const bool may_be_claim = judgement.drawn && record.termination != Termination::kFlag &&
                            record.origin != Origin::kDaemonLog;
  return may_be_claim ? RuleCheck::kUnknown : RuleCheck::kBroken;
}

}  // namespace

PastGame PastGameOf(const GameRecord& record) {
  return {.year = record.date.year,
          .month = record.date.month,
          .day = record.date.day,
          .correspondence = record.correspondence,
          .ending = record.termination == Termination::kFlag         ? PastGame::kFlag
                    : record.termination == Termination::kFlagOrLeft ? PastGame::kFlagOrLeft
                    : record.termination == Termination::kLeft       ? PastGame::kLeft
                                                                     : PastGame::kResignation,
          .drawn = record.result == GameResult::kDraw};
}

absl::StatusOr<std::optional<Judgement>> JudgeGame(const GameRecord& record,
                                                   const JudgeOptions& options, Prover& prover) {
  if (!record.status.ok()) return record.status;
  const bool timeout = IsTimeout(record.termination);
  if (!timeout && !(options.resignations && MayBeResignation(record))) return std::nullopt;
  Judgement judgement;
  if (const absl::Status status = SetScene(record, judgement); !status.ok()) return status;
  if (!timeout && EndingOf(judgement.pos).IsDecisive()) return std::nullopt;

  const bool full = options.effort == Effort::kFull;
  const Query query{.winner = judgement.winner,
                    .effort = judgement.drawn ? Effort::kFull : options.effort,
                    .limits = {.max_nodes = options.max_nodes ? options.max_nodes
                                            : full            ? kAnalysisNodes
                                                              : kRulingNodes,
                               .move_limit = record.move_limit}};
  judgement.analysis = prover.Analyze(judgement.pos, query);
  judgement.fairness = FairnessOf(judgement, query.effort == Effort::kFull);

  judgement.book = options.rules ? options.rules : BookOf(record);
  judgement.book_is_dated = !options.rules && record.origin == Origin::kLichess;
  if (judgement.book_is_dated) {
    judgement.rule_check = CheckLichessRule(PastGameOf(record), judgement.pos, judgement.winner);
    // A game that was over on the board should never have reached the clock.
    if (judgement.analysis.reason() == Reason::kGameOver && !judgement.drawn &&
        judgement.rule_check == RuleCheck::kFollowed) {
      judgement.rule_check = RuleCheck::kBroken;
    }
  } else if (judgement.book) {
    judgement.rule_check = CheckAgainstBook(record, judgement, prover);
  }
  return judgement;
}

}  // namespace flagfall
