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

Outcome FaultOf(Grade grade, const absl::Status& status) {
  return {.grade = grade, .message = std::string(status.message())};
}

// "the result on time is 1-0, but ..."
Outcome WrongResult(Grade grade, const GameRecord& record, bool on_time,
                    const std::string& reason) {
  return {.grade = grade,
          .message = absl::StrCat("the result", on_time ? " on time" : "", " is ",
                                  std::string(GameResultText(record.result)), ", but ", reason)};
}

Outcome WithEvidence(Outcome fault, CheckEvidence evidence, const Judgement& judgement) {
  if (judgement.colors_swapped) fault.message += " (with the horde as White)";
  fault.evidence = std::make_shared<CheckEvidence>(std::move(evidence));
  return fault;
}

Outcome CheckForWrongedPlayer(const GameRecord& record, uint64_t max_nodes, Referee& referee) {
  auto judged =
      JudgeGame(record, {.max_nodes = max_nodes, .unknown_endings = true}, referee.engine());
  if (!judged.ok()) return FaultOf(Grade::kDisagreement, judged.status());
  if (!*judged) return {};
  Judgement& judgement = **judged;
  if (!judgement.Wronged() && judgement.fairness != Fairness::kUndetermined) return {};
  const CheckEvidence evidence{{judgement.pos, judgement.winner},
                               judgement.verdict,
                               {judgement.inquiry->Explain(judgement.query, {})}};
  std::string fault = StateVerdict(RuleBook::kFide, evidence);
  if (judgement.Wronged() && judgement.fairness == Fairness::kFair) {
    fault = absl::StrCat("the ", RuleBookTitle(*judgement.book), " rule gives ",
                         std::string(GameResultText(judgement.CorrectResult())));
  }
  const Grade grade = judgement.Wronged() ? Grade::kDisagreement : Grade::kWarning;
  return WithEvidence(WrongResult(grade, record, IsTimeout(record.termination), fault), evidence,
                      judgement);
}

Outcome CheckAgainstBook(const GameRecord& record, uint64_t max_nodes, Referee& referee) {
  const RuleBook book = referee.book();
  const bool searches = DescriptorOf(book).is_exact;
  const JudgeOptions options = {.effort = searches ? Effort::kFull : Effort::kMaterial,
                                .max_nodes = searches ? max_nodes : 1,
                                .rules = book,
                                .unknown_endings = searches};
  const auto judged = JudgeGame(record, options, referee.engine());
  if (!judged.ok()) return FaultOf(Grade::kDisagreement, judged.status());
  if (!*judged || (*judged)->rule_check == RuleCheck::kFollowed) return {};
  const Judgement& judgement = **judged;
  const bool on_time = IsTimeout(record.termination);
  if (!on_time && judgement.rule_check != RuleCheck::kBroken) return {};
  // Against a player who has left, a draw may be claimed in any position.
  if (judgement.drawn && record.termination == Termination::kLeft) return {};

  absl::StatusOr<CheckEvidence> evidence =
      referee.Decide({judgement.pos, judgement.winner}, max_nodes);
  if (!evidence.ok()) return FaultOf(Grade::kUnreadable, evidence.status());
  Grade grade =
      evidence->verdict == Verdict::kUndetermined ? Grade::kWarning : Grade::kDisagreement;
  std::string fault = StateVerdict(book, *evidence);
  if (evidence->verdict == (judgement.drawn ? Verdict::kUnwinnable : Verdict::kWinnable)) {
    if (judgement.rule_check != RuleCheck::kBroken) return {};
    fault = "the game had already been drawn by the count of moves";
  } else if (evidence->verdict == Verdict::kWinnable && record.origin == Origin::kLichess &&
             record.termination == Termination::kFlagOrLeft) {
    grade = Grade::kWarning;
    fault += ", unless the draw was claimed against a player who had left";
  }
  return WithEvidence(WrongResult(grade, record, on_time, fault), *evidence, judgement);
}

// The outcome has no name yet, and its line counts from 0 at the game's start.
Outcome CheckGame(const PgnGame& game, const GameRecord& record, const FixtureOptions& options,
                  Referee& referee) {
  const auto pointing_at = [&](std::string_view place, Outcome fault) {
    if (!place.empty()) fault.line = LineOf(game.text, place) - 1;
    return fault;
  };
  if (!record.status.ok()) return FaultOf(Grade::kUnreadable, record.status);
  if (!ReplayToEnd(record).ok()) {
    const ReplayedGame replayed = Replay(record);
    if (replayed.refused_move.empty()) return FaultOf(Grade::kUnreadable, replayed.status);
    Outcome fault = FaultOf(Grade::kDisagreement, replayed.status);
    fault.evidence = std::make_shared<CheckEvidence>(
        CheckEvidence{.question = {replayed.positions.back()}, .board_only = true});
    return pointing_at(replayed.refused_move, fault);
  }
  const auto check = options.rules ? CheckAgainstBook : CheckForWrongedPlayer;
  return pointing_at(game.Tag("Result"), check(record, options.max_nodes, referee));
}

}  // namespace

bool CheckGames(TextStream& stream, const FixtureOptions& options, const OutcomeSink& sink) {
  Referee referee(options.book());
  int64_t games = 0;
  const auto report = [&](Outcome outcome, int64_t first_line) {
    outcome.line += first_line;
    outcome.name = absl::StrCat("game ", ++games);
    if (!outcome.message.empty()) outcome.message.insert(0, outcome.name + ": ");
    sink(std::move(outcome));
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
      record.piece_letters = options.piece_letters ? &*options.piece_letters : nullptr;
      if (record.variant.empty()) record.variant = VariantNameShownBy(record.fen);
      report(CheckGame(game, record, options, referee), line);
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
