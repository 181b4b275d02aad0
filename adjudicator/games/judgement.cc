#include "adjudicator/games/judgement.h"

#include <vector>

#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/chesscom.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {
namespace {

bool IsDecisive(const GameRecord& record) {
  return WinnerOf(record.result) ||
         (record.origin == Origin::kFenList && record.result == GameResult::kUnknown);
}

// Fills in the position and the sides.
absl::Status SetScene(const GameRecord& record, Judgement& judgement) {
  if (record.moves_missing) {
    return Invalid(
        "the game cannot be judged: the record has neither its moves nor its final position");
  }
  if (LacksTurn(record)) return Invalid(kNoTurnMessage);
  ASSIGN_OR_RETURN(const FinalPosition end, ReplayToEnd(record));
  if (record.result == GameResult::kUnknown && record.origin != Origin::kFenList)
    return Invalid("the game ended on time, but has no result");
  judgement.pos = end.pos;
  judgement.plies = end.plies;
  judgement.colors_swapped = end.colors_swapped;
  judgement.drawn = record.result == GameResult::kDraw;
  std::optional<Color> named = WinnerOf(record.result);
  if (!named && record.player) named = Opponent(*record.player);
  if (named && end.colors_swapped) named = Opponent(*named);
  judgement.winner = named.value_or(Opponent(end.pos.turn));
  // Whoever has won on the board has won, even if their clock ran on.
  if (record.player && record.player == WinnerOf(record.result) &&
      !EndingOf(end.pos).IsWonBy(judgement.winner)) {
    return Invalid(
        "the result is ", std::string(GameResultText(record.result)), ", but it is ",
        ColorName(*record.player),
        IsTimeout(record.termination) ? " who ran out of time" : " who is said to have lost");
  }

  if (record.origin == Origin::kFastchess && IsTimeout(record.termination) &&
      judgement.winner == end.pos.turn) {
    const std::vector<Position> positions = Replay(record).positions;
    judgement.late_move = positions.size() > 1;
    if (judgement.late_move) judgement.pos = positions[positions.size() - 2];
  }
  return absl::OkStatus();
}

Fairness FairnessOf(const Judgement& judgement, bool searched) {
  switch (judgement.verdict) {
    case Verdict::kUnwinnable:
      return judgement.drawn ? Fairness::kFair : Fairness::kUnfairWin;
    case Verdict::kWinnable:
      return judgement.drawn ? Fairness::kDoubtfulDraw : Fairness::kFair;
    case Verdict::kUndetermined:
      break;
  }
  return searched ? Fairness::kUndetermined : Fairness::kFair;
}

// Seventy-five moves or a fivefold repetition end a game under every book, with no claim.
bool WasDrawnByCount(const GameRecord& record, const Judgement& judgement) {
  if (EndingOf(judgement.pos).IsOver()) return false;
  std::vector<Position> history = Replay(record).positions;
  if (judgement.late_move) history.pop_back();
  const GameState game{.history = history};
  return DrawnBySeventyFiveMoves({.game = game}) || DrawnByRepetition(game, 5);
}

std::optional<RuleBook> BookOf(const GameRecord& record, const Judgement& judgement) {
  const EndingKind ending = judgement.ending;
  if (record.origin == Origin::kDaemonLog) {
    const absl::StatusOr<RuleBook> book = ParseRuleBook(record.rules);
    return book.ok() ? std::optional(*book) : std::nullopt;
  }
  const bool timeout = ending == EndingKind::kTimeout;
  if (record.origin == Origin::kLichess && (timeout || ending == EndingKind::kResignation)) {
    return RuleBook::kLichess;
  }
  if (record.origin == Origin::kChessCom && timeout &&
      IsChesscomRuleKnown(judgement.pos, judgement.winner, record.date.year)) {
    return RuleBook::kChesscom;
  }
  return std::nullopt;
}

RuleCheck CheckEvent(Event event, const GameRecord& record, Judgement& judgement) {
  const bool is_exact = DescriptorOf(*judgement.book).is_exact;
  if (is_exact && judgement.fairness == Fairness::kUndetermined) return RuleCheck::kUnknown;
  // An exact book is asked no harder than the judgement was. Another may need the full search.
  const Incident incident{.game = GameState::At(judgement.pos),
                          .event = event,
                          .by = Opponent(judgement.winner),
                          .limits = {.move_limit = record.move_limit},
                          .effort = is_exact ? judgement.query.effort : Effort::kFull};
  const absl::StatusOr<Decision> decision = judgement.inquiry->Rule(*judgement.book, incident, {});
  if (!decision.ok()) return RuleCheck::kUnknown;
  if (judgement.drawn ? decision->ruling.IsDraw() : decision->ruling.winner == judgement.winner) {
    return RuleCheck::kFollowed;
  }
  // The players may have settled for the draw when one of them left.
  const bool may_be_claim = judgement.drawn && record.termination != Termination::kFlag &&
                            record.origin != Origin::kDaemonLog;
  return may_be_claim ? RuleCheck::kUnknown : RuleCheck::kBroken;
}

RuleCheck CheckAgainstBook(const GameRecord& record, Judgement& judgement) {
  const auto check = [&](Event event) { return CheckEvent(event, record, judgement); };
  switch (judgement.ending) {
    case EndingKind::kTimeout:
      return check(Event::kFlag);
    case EndingKind::kResignation:
      return check(Event::kResign);
    case EndingKind::kForfeit:
      if (record.termination == Termination::kIllegalMove) return check(Event::kIllegalMove);
      break;
    case EndingKind::kUnknown:
      break;
  }
  // Without the cause, the book must give one answer for the likely ones.
  const RuleCheck as_flag = check(Event::kFlag);
  return as_flag == check(Event::kResign) ? as_flag : RuleCheck::kUnknown;
}

}  // namespace

uint64_t JudgeOptions::Budget() const {
  if (max_nodes != 0) return max_nodes;
  return effort == Effort::kFull ? kAnalysisNodes : kRulingNodes;
}

std::optional<EndingKind> EndingToJudge(const GameRecord& record, const JudgeOptions& options) {
  const auto decisive_and = [&](bool wanted, EndingKind ending) {
    return wanted && IsDecisive(record) ? std::optional(ending) : std::nullopt;
  };
  switch (record.termination) {
    case Termination::kFlag:
    case Termination::kFlagOrLeft:
    case Termination::kLeft:
      return EndingKind::kTimeout;
    case Termination::kNormal:
    case Termination::kResignation:
      return decisive_and(options.resignations, EndingKind::kResignation);
    case Termination::kUnstated:
      if (options.resignations && !options.forfeits) {
        return decisive_and(true, EndingKind::kResignation);
      }
      [[fallthrough]];
    case Termination::kNotUnderstood:
      return decisive_and(options.unknown_endings, EndingKind::kUnknown);
    case Termination::kIllegalMove:
    case Termination::kForfeit:
    case Termination::kAdjudication:
      // Without moves, it is a player who never came.
      return decisive_and(options.forfeits && !record.moves_missing, EndingKind::kForfeit);
    case Termination::kOther:
      break;
  }
  return std::nullopt;
}

Event Judgement::event() const {
  return ending == EndingKind::kResignation ? Event::kResign : EventOf(termination);
}

Event EventOf(Termination termination) {
  if (termination == Termination::kResignation) return Event::kResign;
  if (termination == Termination::kIllegalMove) return Event::kIllegalMove;
  const bool left = termination == Termination::kLeft || termination == Termination::kForfeit;
  return left ? Event::kLeave : Event::kFlag;
}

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
                                                   const JudgeOptions& options, Engine& engine) {
  if (!record.status.ok()) return record.status;
  const std::optional<EndingKind> ending = EndingToJudge(record, options);
  if (!ending) return std::nullopt;
  Judgement judgement;
  judgement.ending = *ending;
  judgement.termination = record.termination;
  RETURN_IF_ERROR(SetScene(record, judgement));
  if (ending != EndingKind::kTimeout && EndingOf(judgement.pos).IsWonBy(judgement.winner)) {
    return std::nullopt;
  }

  judgement.query = {.winner = judgement.winner,
                     .effort = judgement.drawn ? Effort::kFull : options.effort,
                     .limits = {.max_nodes = options.Budget(), .move_limit = record.move_limit}};
  Inquiry& inquiry = judgement.inquiry.emplace(engine, judgement.pos);
  inquiry.HoldTo([&record, plies = judgement.plies - judgement.late_move] {
    return GivenGameOf(record, plies);
  });
  const Analysis& analysis = inquiry.Decide(judgement.query);
  const bool was_over = analysis.reason() == Reason::kGameOver;
  judgement.verdict = analysis.verdict();
  judgement.fairness = FairnessOf(judgement, judgement.query.effort == Effort::kFull);

  judgement.book = options.rules ? options.rules : BookOf(record, judgement);
  judgement.book_is_dated = judgement.book && !options.rules && record.origin == Origin::kLichess;
  judgement.book_is_named = options.rules.has_value();
  if (judgement.drawn && judgement.IsInQuestion() && WasDrawnByCount(record, judgement)) {
    judgement.fairness = Fairness::kFair;
    if (judgement.book) judgement.rule_check = RuleCheck::kFollowed;
  } else if (judgement.book_is_dated) {
    judgement.rule_check = CheckLichessRule(PastGameOf(record), judgement.pos, judgement.winner);
    // A game that was over on the board should never have reached the clock.
    if (was_over && !judgement.drawn && judgement.rule_check == RuleCheck::kFollowed) {
      judgement.rule_check = RuleCheck::kBroken;
    }
  } else if (judgement.book) {
    judgement.rule_check = CheckAgainstBook(record, judgement);
  }
  return judgement;
}

}  // namespace flagfall
