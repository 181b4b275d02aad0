#include <algorithm>
#include <iostream>
#include <memory>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "adjudicator/board/board.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/judge_text.h"
#include "adjudicator/cli/position_argument.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/engine/codec.h"
#include "adjudicator/engine/ruling_message.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/notation/wrapped.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/rules/adjudicate.h"

namespace flagfall {
namespace {

// In the order of Event.
const std::vector<std::string> kJudgeEvents = {"flag", "resign", "leave", "draw-offer", "move"};

struct JudgeArguments {
  PositionArgument position;
  std::string moves;
  std::string rules = "lichess";
  std::string event = "flag";
  std::string player;
  std::string draw_offer_by;
  int64_t move_limit = 0;
  int64_t max_nodes = kRulingNodes;
  bool control = false;
  bool json = false;
};

struct BookRuling {
  RuleBook book;
  absl::StatusOr<Ruling> ruling;
};

absl::Status JudgeReplay(const std::string& moves, std::vector<Position>& history) {
  for (absl::string_view word :
       absl::StrSplit(moves, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
    const size_t number_end = word.find_first_not_of("0123456789.");
    if (number_end == word.npos && word.back() == '.') continue;
    if (number_end != word.npos && number_end > 0 && word[number_end - 1] == '.') {
      word.remove_prefix(number_end);
    }
    const absl::StatusOr<Move> move = ParseMove(history.back(), {word.data(), word.size()});
    if (!move.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("half-move ", history.size(), ": ", move.status().message()));
    }
    history.push_back(Played(history.back(), *move));
  }
  return absl::OkStatus();
}

std::string JudgeJson(const JudgeArguments& arguments, const Position& pos,
                      const std::vector<BookRuling>& rulings) {
  std::vector<std::string> objects;
  for (const auto& [book, ruling] : rulings) {
    if (!ruling.ok()) continue;
    v1::Ruling message;
    ToProto(*ruling, pos, message);
    objects.push_back(ToJson(message));
  }
  std::string json = rulings.size() == 1
                         ? objects.front()
                         : absl::StrCat("{\"rulings\":[", absl::StrJoin(objects, ","), "]}");
  if (arguments.control) json.insert(json.size() - 1, ",\"control\":" + ControlMapJson(pos));
  return json + '\n';
}

std::string JudgeText(const Incident& incident, const std::vector<BookRuling>& rulings,
                      Prover& prover) {
  const Position& pos = incident.game.position();
  std::string text = absl::StrCat(VariantTitle(pos.variant), ", ", ColorName(pos.turn),
                                  " to move: ", WriteFen(pos), "\n\n", DrawBoard(pos), "\n");
  for (const auto& [book, ruling] : rulings) {
    const std::string columns =
        absl::StrFormat("%-10s %-8s ", RuleBookTitle(book), ruling.ok() ? ruling->Result() : "-");
    text += Wrapped(
        columns + (ruling.ok()
                       ? absl::StrCat(ruling->explanation, " [", GameStatusKey(ruling->status), "]")
                       : absl::StrCat("Does not cover ", VariantTitle(pos.variant), ".")),
        columns.size());
  }
  if (EndingOf(pos).IsOver()) return text;
  // Whatever the book looks at, a person wants to know what was really possible.
  for (Color side : kColors) {
    if (side == incident.player() && incident.event != Event::kMove) continue;
    const Analysis analysis = prover.Analyze(pos, incident.QueryFor(side));
    text += '\n' + DescribeEvidence(pos, analysis, side);
    if (analysis.verdict() != Verdict::kUnwinnable) text += DrawMatingPattern(pos, side);
  }
  return text;
}

int RunJudge(const JudgeArguments& arguments) {
  const absl::StatusOr<Position> start = arguments.position.Parse();
  if (!start.ok()) return Fail("", start.status());
  std::vector<Position> history = {*start};
  if (const absl::Status status = JudgeReplay(arguments.moves, history); !status.ok()) {
    return Fail("--moves", status);
  }
  const Incident incident{
      .game = {.history = history, .draw_offer_by = ChosenSide(arguments.draw_offer_by)},
      .event = static_cast<Event>(std::ranges::find(kJudgeEvents, arguments.event) -
                                  kJudgeEvents.begin()),
      .by = ChosenSide(arguments.player),
      .limits = {.max_nodes = static_cast<uint64_t>(arguments.max_nodes),
                 .move_limit = static_cast<int>(arguments.move_limit)}};
  Prover prover;
  std::vector<BookRuling> rulings;
  for (RuleBook book : kRuleBooks) {
    if (arguments.rules != "all" && arguments.rules != RuleBookKey(book)) continue;
    rulings.push_back({book, Adjudicate(book, incident, prover)});
  }
  if (!rulings.front().ruling.ok()) return Fail("--rules", rulings.front().ruling.status());
  if (arguments.json) {
    std::cout << JudgeJson(arguments, history.back(), rulings);
    return kExitDone;
  }
  std::cout << JudgeText(incident, rulings, prover);
  if (arguments.control) std::cout << '\n' << DrawControlMap(history.back());
  return kExitDone;
}

}  // namespace

void AddJudge(Command root) {
  auto arguments = std::make_shared<JudgeArguments>();
  std::vector<std::string> books = RuleBookKeys();
  books.emplace_back("all");
  Command command = root.Subcommand("judge", "Rule on one position, and show why");
  arguments->position.AddTo(command);
  command.Choice("--rules", arguments->rules, books, "The rule book, or all of them side by side")
      .Choice("--event", arguments->event, kJudgeEvents,
              "What happened; \"move\" asks whether the game has ended by itself")
      .Choice("--player", arguments->player, kSideChoices,
              "Who flagged, resigned, left or offered; by default the side to move")
      .Choice("--draw-offer-by", arguments->draw_offer_by, kSideChoices, "Whose offer is standing")
      .Text("--moves", arguments->moves, "Moves to play first, in quotes, in SAN or UCI")
      .Number("--move-limit", arguments->move_limit, 0, 50'000,
              "Half-moves without a capture or a pawn move that end the game")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 60, "The budget of a search")
      .Flag("--control", arguments->control, "Also show who attacks and guards each square")
      .Flag("--json", arguments->json, "Print the ruling as the daemon would")
      .Run([arguments] { return RunJudge(*arguments); });
}

}  // namespace flagfall
