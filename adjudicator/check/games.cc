#include "adjudicator/check/games.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/games/judgement.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// What is wrong with a game, and the part of its text at which to point.
struct GameFault {
  Grade grade = Grade::kPassed;
  std::string message = {};
  std::string_view place = {};
  std::shared_ptr<const CheckEvidence> evidence = nullptr;
};

GameFault FaultOf(Grade grade, const absl::Status& status, std::string_view place = {}) {
  return {grade, std::string(status.message()), place};
}

GameFault CheckForWrongedPlayer(const GameRecord& record, uint64_t max_nodes, Engine& engine) {
  auto judged = JudgeGame(record, {.max_nodes = max_nodes, .unknown_endings = true}, engine);
  if (!judged.ok()) return FaultOf(Grade::kDisagreement, judged.status());
  if (!*judged) return {};
  Judgement& judgement = **judged;
  if (!judgement.Wronged() && judgement.fairness != Fairness::kUndetermined) return {};
  const CheckEvidence evidence{
      {judgement.pos, judgement.winner},
      {judgement.verdict, "", {judgement.inquiry->Explain(judgement.query, {})}}};
  std::string fault = StateVerdict(RuleBook::kFide, evidence);
  if (judgement.Wronged() && judgement.fairness == Fairness::kFair) {
    fault = absl::StrCat("the ", RuleBookTitle(*judgement.book), " rule gives ",
                         std::string(GameResultText(judgement.CorrectResult())));
  }
  return {judgement.Wronged() ? Grade::kDisagreement : Grade::kWarning,
          absl::StrCat("the result", IsTimeout(record.termination) ? " on time" : "", " is ",
                       std::string(GameResultText(record.result)), ", but ", fault,
                       judgement.colors_swapped ? " (with the horde as White)" : ""),
          {},
          std::make_shared<CheckEvidence>(evidence)};
}

GameFault CheckAgainstBook(const GameRecord& record, uint64_t max_nodes, Referee& referee) {
  const RuleBook book = referee.book();
  const bool searches = DescriptorOf(book).is_exact;
  const JudgeOptions options = {searches ? Effort::kFull : Effort::kMaterial,
                                searches ? max_nodes : 1, book};
  const auto judged = JudgeGame(record, options, referee.engine());
  if (!judged.ok()) return FaultOf(Grade::kDisagreement, judged.status());
  if (!*judged || (*judged)->rule_check == RuleCheck::kFollowed) return {};
  const Judgement& judgement = **judged;
  // Against a player who has left, a draw may be claimed in any position.
  if (judgement.drawn && record.termination == Termination::kLeft) return {};

  absl::StatusOr<CheckEvidence> evidence =
      referee.Decide({judgement.pos, judgement.winner}, max_nodes);
  if (!evidence.ok()) return FaultOf(Grade::kUnreadable, evidence.status());
  const Verdict verdict = evidence->decision.verdict;
  GameFault fault = {
      Grade::kDisagreement,
      absl::StrCat("the result on time is ", std::string(GameResultText(record.result)), ", but ")};
  const bool bears_out = verdict == (judgement.drawn ? Verdict::kUnwinnable : Verdict::kWinnable);
  if (verdict == Verdict::kUndetermined) {
    fault.grade = Grade::kWarning;
    fault.message += StateVerdict(book, *evidence);
  } else if (bears_out) {
    if (judgement.rule_check != RuleCheck::kBroken) return {};
    fault.message += "the game had already been drawn by the count of moves";
  } else {
    fault.message += StateVerdict(book, *evidence);
    if (judgement.drawn && record.origin == Origin::kLichess &&
        record.termination == Termination::kFlagOrLeft) {
      fault.grade = Grade::kWarning;
      fault.message += ", unless the draw was claimed against a player who had left";
    }
  }
  if (judgement.colors_swapped) fault.message += " (with the horde as White)";
  fault.evidence = std::make_shared<CheckEvidence>(*std::move(evidence));
  return fault;
}

GameFault CheckGame(const PgnGame& game, const GameRecord& record, uint64_t max_nodes, bool by_book,
                    Referee& referee) {
  if (!record.status.ok()) return FaultOf(Grade::kUnreadable, record.status);
  if (!ReplayToEnd(record).ok()) {
    const ReplayedGame replayed = Replay(record);
    if (replayed.refused_move.empty()) return FaultOf(Grade::kUnreadable, replayed.status);
    GameFault fault = FaultOf(Grade::kDisagreement, replayed.status, replayed.refused_move);
    fault.evidence =
        std::make_shared<CheckEvidence>(CheckEvidence{{replayed.positions.back()}, {}, true});
    return fault;
  }
  GameFault fault;
  if (IsTimeout(record.termination) && record.player && record.player == WinnerOf(record.result)) {
    fault = {Grade::kDisagreement,
             absl::StrCat("the result on time is ", std::string(GameResultText(record.result)),
                          ", but it is ", ColorName(*record.player), " who ran out of time")};
  } else {
    fault = by_book ? CheckAgainstBook(record, max_nodes, referee)
                    : CheckForWrongedPlayer(record, max_nodes, referee.engine());
  }
  fault.place = game.Tag("Result");
  return fault;
}

}  // namespace

bool CheckGames(TextStream& stream, std::optional<RuleBook> book, uint64_t max_nodes,
                const PieceLetters* letters, const OutcomeSink& sink) {
  Referee referee(book.value_or(RuleBook::kFide));
  int64_t games = 0;
  const auto report = [&](GameFault fault, int64_t line) {
    const std::string name = absl::StrCat("game ", ++games);
    sink({fault.grade, line, name,
          fault.message.empty() ? "" : absl::StrCat(name, ": ", fault.message),
          std::move(fault.evidence)});
  };
  bool has_text = false;
  bool has_moves = false;
  std::optional<Outcome> unread;
  while (stream.Next(LastPgnGameStart)) {
    int64_t line = stream.line();
    if (stream.oversized()) report(FaultOf(Grade::kUnreadable, OversizedRecord().status), line);
    has_text |= !Trim(stream.text()).empty();
    has_moves = has_moves || AnyGameHasMoves(stream.text());
    PgnReader reader(stream.text());
    const char* counted_to = stream.text().data();
    for (PgnGame game; reader.Next(game);) {
      line += std::count(counted_to, game.text.data(), '\n');
      counted_to = game.text.data();
      GameRecord record = RecordOf(game, has_moves);
      record.piece_letters = letters;
      if (record.variant.empty()) record.variant = VariantNameShownBy(record.fen);
      const GameFault fault = CheckGame(game, record, max_nodes, book.has_value(), referee);
      report(fault, line + (fault.place.empty() ? 0 : LineOf(game.text, fault.place) - 1));
    }
    if (!unread && !reader.unread().what.empty()) {
      unread = {Grade::kUnreadable, stream.line() + LineOf(stream.text(), reader.unread().text) - 1,
                "file", reader.unread().Message()};
    }
  }
  if (games == 0 && has_text) {
    sink({Grade::kUnreadable, 0, "file", "there is no PGN game in it"});
  } else if (unread) {
    sink(*unread);
  }
  return games > 0 || has_text;
}

}  // namespace flagfall
