#include "adjudicator/check/games.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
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

GameFault CheckTimeout(const GameRecord& record, uint64_t max_nodes, Referee& referee) {
  if (record.flagged && record.flagged == WinnerOf(record.result)) {
    return {Grade::kDisagreement,
            absl::StrCat("the result on time is ", std::string(GameResultText(record.result)),
                         ", but it is ", ColorName(*record.flagged), " who ran out of time")};
  }
  const RuleBook book = referee.book();
  const bool searches = book == RuleBook::kFide;
  const JudgeOptions options = {searches ? Effort::kFull : Effort::kMaterial,
                                searches ? max_nodes : 1, book};
  const auto judged = JudgeGame(record, options, referee.prover());
  if (!judged.ok()) return FaultOf(Grade::kDisagreement, judged.status());
  if (!*judged || (*judged)->rule_check == RuleCheck::kFollowed) return {};
  const Judgement& judgement = **judged;
  // Against a player who has left, a draw may be claimed in any position.
  if (judgement.drawn && record.termination == Termination::kLeft) return {};

  const Question question = {judgement.pos, judgement.winner};
  absl::StatusOr<Decision> decision = referee.Decide(question, max_nodes);
  if (!decision.ok()) return FaultOf(Grade::kUnreadable, decision.status());
  const Verdict verdict = decision->verdict;
  GameFault fault = {
      Grade::kDisagreement,
      absl::StrCat("the result on time is ", std::string(GameResultText(record.result)), ", but ")};
  const bool bears_out = verdict == (judgement.drawn ? Verdict::kUnwinnable : Verdict::kWinnable);
  if (verdict == Verdict::kUndetermined) {
    fault.grade = Grade::kWarning;
    absl::StrAppend(&fault.message, "whether ", ColorName(question.side),
                    " can win is undetermined");
  } else if (bears_out) {
    if (judgement.rule_check != RuleCheck::kBroken) return {};
    fault.message += "the game had already been drawn by the count of moves";
  } else {
    fault.message += StateVerdict(book, question.side, verdict);
    if (judgement.drawn && record.origin == Origin::kLichess &&
        record.termination == Termination::kFlagOrLeft) {
      fault.grade = Grade::kWarning;
      fault.message += ", unless the draw was claimed against a player who had left";
    }
  }
  if (judgement.colors_swapped) fault.message += " (with the horde as White)";
  fault.evidence =
      std::make_shared<CheckEvidence>(referee.WithEvidence(question, *std::move(decision)));
  return fault;
}

GameFault CheckGame(const PgnGame& game, uint64_t max_nodes, Referee& referee) {
  const GameRecord record = RecordOf(game);
  if (!record.status.ok()) return FaultOf(Grade::kUnreadable, record.status);
  if (!ReplayToEnd(record).ok()) {
    const ReplayedGame replayed = Replay(record);
    if (replayed.refused_move.empty()) return FaultOf(Grade::kUnreadable, replayed.status);
    GameFault fault = FaultOf(Grade::kDisagreement, replayed.status, replayed.refused_move);
    fault.evidence =
        std::make_shared<CheckEvidence>(CheckEvidence{{replayed.positions.back()}, {}, true});
    return fault;
  }
  GameFault fault = CheckTimeout(record, max_nodes, referee);
  fault.place = game.Tag("Result");
  return fault;
}

}  // namespace

std::vector<Outcome> CheckGames(std::string_view pgn, RuleBook book, uint64_t max_nodes) {
  std::vector<Outcome> outcomes;
  Referee referee(book);
  PgnReader reader(pgn);
  int line = 1;
  const char* counted_to = pgn.data();
  for (PgnGame game; reader.Next(game);) {
    line += std::count(counted_to, game.text.data(), '\n');
    counted_to = game.text.data();
    GameFault fault = CheckGame(game, max_nodes, referee);
    const std::string name = absl::StrCat("game ", outcomes.size() + 1);
    outcomes.push_back({fault.grade,
                        line + (fault.place.empty() ? 0 : LineOf(game.text, fault.place) - 1), name,
                        fault.message.empty() ? "" : absl::StrCat(name, ": ", fault.message),
                        std::move(fault.evidence)});
  }
  if (outcomes.empty() && !Trim(pgn).empty()) {
    outcomes.push_back({Grade::kUnreadable, 0, "file", "there is no PGN game in it"});
  }
  return outcomes;
}

}  // namespace flagfall
