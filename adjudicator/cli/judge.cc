#include <algorithm>
#include <iostream>
#include <map>
#include <memory>

#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/control_map_text.h"
#include "adjudicator/cli/engine_arguments.h"
#include "adjudicator/cli/judge_text.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/cli/position_argument.h"
#include "adjudicator/games/judgement.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/ruling_message.h"
#include "adjudicator/report/phrases.h"
#include "adjudicator/wording/evidence_text.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

const std::map<std::string, Event> kJudgeEvents = {
    {"flag", Event::kFlag},           {"resign", Event::kResign},
    {"leave", Event::kLeave},         {"draw-offer", Event::kDrawOffer},
    {"move", Event::kMove},           {"illegal-move", Event::kIllegalMove},
    {"both-flags", Event::kBothFlags}};

struct JudgeArguments {
  GameArgument game;
  MemoryArgument memory;
  std::string rules;
  std::string event;
  std::string player;
  std::string draw_offer_by;
  int64_t move_limit = 0;
  int64_t max_nodes = 0;
  bool control = false;
  bool json = false;
  bool certificates = false;
  bool no_verify = false;
};

class JudgeRun {
 public:
  JudgeRun(const JudgeArguments& arguments, const PastedGame& pasted)
      : arguments_(arguments), pasted_(pasted), engine_({.verify = !arguments.no_verify}) {}

  absl::StatusOr<std::string> Output() {
    RETURN_IF_ERROR(JudgeRecord());
    SetQuestion();
    RETURN_IF_ERROR(RuleByBooks());
    std::string output = arguments_.json           ? Json()
                         : arguments_.certificates ? Certificates()
                                                   : Text();
    if (inquiry_->hindrance() == Hindrance::kNone) return output;
    return absl::ResourceExhaustedError("the search needs more memory; give a larger --memory");
  }

 private:
  GameResult RecordedResult() const { return pasted_.record.result; }

  // As `audit --all-endings` does.
  absl::Status JudgeRecord() {
    if (RecordedResult() == GameResult::kUnknown) return absl::OkStatus();
    const JudgeOptions options{.max_nodes = static_cast<uint64_t>(arguments_.max_nodes),
                               .rules = ChosenBook(arguments_.rules),
                               .resignations = true,
                               .unknown_endings = true,
                               .forfeits = true};
    ASSIGN_OR_RETURN(judgement_, JudgeGame(pasted_.record, options, engine_));
    return absl::OkStatus();
  }

  // What the command line leaves open is taken from the game.
  void SetQuestion() {
    const GameRecord& record = pasted_.record;
    const std::vector<Position>& history = pasted_.game.positions;
    incident_.game = {.history = history, .draw_offer_by = ChosenSide(arguments_.draw_offer_by)};
    incident_.by = LoserOf(pasted_);
    incident_.event = EventOf(record.termination);
    if (judgement_) {
      if (judgement_->late_move) {
        incident_.game.history = incident_.game.history.first(history.size() - 1);
      }
      incident_.by = Opponent(judgement_->winner);
      incident_.event = judgement_->event();
      inquiry_ = std::move(judgement_->inquiry);
    } else {
      inquiry_.emplace(engine_, history.back()).HoldTo([&] {
        return GivenGameOf(record, history.size());
      });
    }
    const auto as_recorded = std::pair(incident_.by, incident_.event);
    if (!arguments_.player.empty()) incident_.by = ChosenSide(arguments_.player);
    if (!arguments_.event.empty()) incident_.event = kJudgeEvents.at(arguments_.event);
    // The game's score says nothing about another question.
    if (as_recorded != std::pair(incident_.by, incident_.event)) judgement_.reset();
    if (arguments_.max_nodes != 0) incident_.limits.max_nodes = arguments_.max_nodes;
    incident_.limits.move_limit = static_cast<int>(arguments_.move_limit);
  }

  absl::Status RuleByBooks() {
    const bool all = arguments_.rules == "all";
    for (RuleBook book : kRuleBooks) {
      if (!all && book != ChosenBook(arguments_.rules).value_or(kDefaultRuleBook)) continue;
      rulings_.push_back({book, inquiry_->Rule(book, incident_, wanted_)});
    }
    return all ? absl::OkStatus() : rulings_.front().decision.status();
  }

  // Whatever the book looks at, a person wants to know what was really possible.
  std::vector<Evidence> Chances() {
    const bool of_both = incident_.event == Event::kMove || incident_.event == Event::kBothFlags;
    std::vector<Evidence> chances;
    for (Color side : kColors) {
      if (side == incident_.player() && !of_both) continue;
      chances.push_back(inquiry_->Explain(incident_.QueryFor(side), wanted_));
    }
    return chances;
  }

  std::string Json() {
    v1::Rulings all;
    for (auto& [book, decision] : rulings_) {
      if (!decision.ok()) continue;
      if (arguments_.certificates && all.rulings().empty() && decision->evidence.empty()) {
        decision->evidence = Chances();
      }
      ToProto(*decision, inquiry_->position().variant, *all.add_rulings());
    }
    std::vector<std::string> parts = {rulings_.size() == 1 ? ToJson(all.rulings(0)) : ToJson(all)};
    if (RecordedResult() != GameResult::kUnknown) parts.push_back(ToJson(Scored()));
    if (arguments_.control) {
      parts.push_back(ToJson(ControlMapOf(inquiry_->position()), JsonDefaults::kPrint));
    }
    return JoinJson(parts) + "\n";
  }

  v1::ScoredGame Scored() const {
    v1::ScoredGame scored;
    scored.set_recorded_result(std::string(GameResultText(RecordedResult())));
    if (!judgement_ || judgement_->CorrectResult() == GameResult::kUnknown) return scored;
    scored.set_correct_result(std::string(GameResultText(judgement_->CorrectResult())));
    if (const auto wronged = judgement_->Wronged()) scored.set_wronged_color(ToProto(*wronged));
    return scored;
  }

  std::string Certificates() {
    std::string lines;
    for (const Evidence& evidence : Chances()) {
      if (evidence.certificate) {
        lines += ToJson(*evidence.certificate) + "\n";
      } else {
        std::cerr << "flagfall: no certificate: "
                  << (evidence.no_certificate.empty() ? evidence.explanation
                                                      : evidence.no_certificate)
                  << '\n';
      }
    }
    return lines;
  }

  std::string Text() {
    const Position& pos = inquiry_->position();
    std::string text = DescribePosition(pos);
    if (judgement_) {
      text += Wrapped(ScoringSentence(*judgement_), 0) + "\n";
    } else if (RecordedResult() != GameResult::kUnknown) {
      text += DescribeUnjudgedResult(pos, RecordedResult());
    }
    text += DescribeRulings(rulings_, pos.variant);
    if (!EndingOf(pos).IsOver()) {
      for (const Evidence& evidence : Chances()) text += "\n" + DescribeEvidence(evidence);
    }
    return arguments_.control ? text + "\n" + DrawControlMap(pos) : text;
  }

  const JudgeArguments& arguments_;
  const PastedGame& pasted_;
  const Wanted wanted_{Wanted::kShortest, arguments_.json || arguments_.certificates};
  Engine engine_;
  std::optional<Judgement> judgement_;
  Incident incident_;
  std::optional<Inquiry> inquiry_;
  std::vector<BookRuling> rulings_;
};

absl::StatusOr<int> RunJudge(const JudgeArguments& arguments) {
  arguments.memory.Apply();
  ASSIGN_OR_RETURN(const auto pasted, arguments.game.Read());
  if (LacksTurn(pasted->record)) return Invalid(kNoTurnMessage);
  if (pasted->more_games) {
    std::cerr << "flagfall: only the first game is judged; `flagfall audit` examines them all\n";
  }
  ASSIGN_OR_RETURN(const std::string output, JudgeRun(arguments, *pasted).Output());
  std::cout << output;
  return kExitDone;
}

}  // namespace

void AddJudge(Command root) {
  auto arguments = std::make_shared<JudgeArguments>();
  std::vector<std::string> books = RuleBookKeys();
  books.emplace_back("all");
  std::vector<std::string> events;
  events.reserve(kJudgeEvents.size());
  for (const auto& [name, event] : kJudgeEvents) events.push_back(name);
  Command command = root.Subcommand("judge", "Rule on one position or game, and show why");
  arguments->game.AddTo(command);
  command
      .Choice("--rules", arguments->rules, books,
              "The rule book, by default lichess-exact, or all of them side by side")
      .Choice("--event", arguments->event, events,
              "What happened; by default a flag fell. \"move\" asks whether the game has ended "
              "by itself")
      .Choice("--player", arguments->player, kSideChoices,
              "Who flagged, resigned, left, offered or moved illegally; by default the loser of a "
              "PGN game, or else the side to move")
      .Choice("--draw-offer-by", arguments->draw_offer_by, kSideChoices, "Whose offer is standing")
      .Number("--move-limit", arguments->move_limit, 0, 50'000,
              "Half-moves without a capture or a pawn move that end the game")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 60,
              "The budget of a search; by default 500000")
      .Flag("--control", arguments->control, "Also show who attacks and guards each square")
      .Flag("--no-verify", arguments->no_verify, kNoVerifyHelp)
      .Flag("--json", arguments->json, "Print the ruling as the daemon would")
      .Flag("--certificates", arguments->certificates,
            "Print the proof that a side cannot win, for `flagfall verify`");
  arguments->memory.AddTo(command);
  command.Example("flagfall judge \"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w\" --rules all")
      .Example("flagfall judge game.pgn --rules fide")
      .Run([arguments] { return RunJudge(*arguments); });
}

}  // namespace flagfall
