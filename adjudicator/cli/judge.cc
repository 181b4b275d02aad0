#include <iostream>
#include <map>
#include <memory>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/control_map_text.h"
#include "adjudicator/cli/judge_text.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/cli/position_argument.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/engine/codec.h"
#include "adjudicator/engine/engine.h"
#include "adjudicator/engine/ruling_message.h"

namespace flagfall {
namespace {

const std::map<std::string, v1::Event> kJudgeEvents = {
    {"flag", v1::EVENT_FLAG},   {"resign", v1::EVENT_RESIGN},
    {"leave", v1::EVENT_LEAVE}, {"draw-offer", v1::EVENT_DRAW_OFFER},
    {"move", v1::EVENT_MOVE},   {"illegal-move", v1::EVENT_ILLEGAL_MOVE}};

struct JudgeArguments {
  GameArgument game;
  MemoryArgument memory;
  std::string rules = "lichess";
  std::string event;
  std::string player;
  std::string draw_offer_by;
  int64_t move_limit = 0;
  int64_t max_nodes = kRulingNodes;
  bool control = false;
  bool json = false;
  bool certificates = false;
};

// What the command line leaves open is taken from the PGN, if there is one.
v1::Request RequestFor(const JudgeArguments& arguments, const PastedGame& pasted) {
  v1::Request request;
  *request.mutable_game() = pasted.game;
  if (const std::optional<Color> side = ChosenSide(arguments.draw_offer_by)) {
    request.mutable_game()->set_draw_offer_by(ToProto(*side));
  }
  request.set_max_nodes(arguments.max_nodes);
  v1::Adjudicate& question = *request.mutable_adjudicate();
  question.set_event(!arguments.event.empty() ? kJudgeEvents.at(arguments.event)
                     : pasted.resigned        ? v1::EVENT_RESIGN
                                              : v1::EVENT_FLAG);
  question.set_player(
      ToProto(ChosenSide(arguments.player).value_or(pasted.loser.value_or(pasted.position.turn))));
  question.set_move_limit(arguments.move_limit);
  question.set_shorten(true);
  question.set_certificate(arguments.json);
  return request;
}

absl::StatusOr<std::vector<BookRuling>> RuleByBooks(const std::string& books, v1::Request request,
                                                    Engine& engine) {
  std::vector<BookRuling> rulings;
  for (RuleBook book : kRuleBooks) {
    if (books != "all" && books != RuleBookKey(book)) continue;
    request.mutable_adjudicate()->set_rules(ToProto(book));
    const v1::Response response = engine.Respond(request);
    if (response.has_ruling()) {
      rulings.push_back({book, response.ruling()});
    } else if (books == "all" && response.error().code() == v1::ERROR_CODE_UNSUPPORTED) {
      rulings.push_back({book, std::nullopt});
    } else {
      return absl::InvalidArgumentError(response.error().message());
    }
  }
  return rulings;
}

// Whatever the book looks at, a person wants to know what was really possible.
std::vector<v1::Analysis> AnalyzeChances(const v1::Request& incident, Engine& engine) {
  const v1::Adjudicate& asked = incident.adjudicate();
  std::vector<v1::Analysis> analyses;
  for (Color side : kColors) {
    if (ToProto(side) == asked.player() && asked.event() != v1::EVENT_MOVE) continue;
    v1::Request request = incident;
    v1::Analyze& question = *request.mutable_analyze();
    question.set_winner(ToProto(side));
    question.set_move_limit(asked.move_limit());
    question.set_shorten(true);
    question.set_certificate(true);
    analyses.push_back(engine.Respond(request).analysis());
  }
  return analyses;
}

std::string JudgeJson(const JudgeArguments& arguments, const Position& pos,
                      const std::vector<BookRuling>& rulings) {
  v1::Rulings all;
  for (const BookRuling& row : rulings) {
    if (row.ruling) *all.add_rulings() = *row.ruling;
  }
  std::vector<std::string> parts = {rulings.size() == 1 ? ToJson(all.rulings(0)) : ToJson(all)};
  if (arguments.control) parts.push_back(ToJson(ControlMapOf(pos), JsonDefaults::kPrint));
  return JoinJson(parts);
}

void PrintCertificates(const std::vector<v1::Analysis>& analyses) {
  for (const v1::Analysis& analysis : analyses) {
    if (analysis.has_certificate()) {
      std::cout << ToJson(analysis.certificate()) << '\n';
    } else {
      std::cerr << "flagfall: no certificate: "
                << (analysis.no_certificate().empty() ? analysis.explanation()
                                                      : analysis.no_certificate())
                << '\n';
    }
  }
}

int RunJudge(const JudgeArguments& arguments) {
  arguments.memory.Apply();
  const absl::StatusOr<PastedGame> pasted = arguments.game.Read();
  if (!pasted.ok()) return Fail("", pasted.status());
  if (pasted->more_games) {
    std::cerr << "flagfall: only the first game is judged; `flagfall audit` examines them all\n";
  }
  const Position& pos = pasted->position;
  const v1::Request request = RequestFor(arguments, *pasted);
  Engine engine;
  absl::StatusOr<std::vector<BookRuling>> rulings = RuleByBooks(arguments.rules, request, engine);
  if (!rulings.ok()) return Fail("", rulings.status());

  if (arguments.json) {
    v1::Ruling& first = *rulings->front().ruling;
    if (arguments.certificates && !first.has_analysis()) {
      const std::vector<v1::Analysis> analyses = AnalyzeChances(request, engine);
      *first.mutable_analysis() = analyses.front();
      if (analyses.size() > 1) *first.mutable_other_analysis() = analyses.back();
    }
    std::cout << JudgeJson(arguments, pos, *rulings) << '\n';
  } else if (arguments.certificates) {
    PrintCertificates(AnalyzeChances(request, engine));
  } else {
    std::cout << DescribeRulings(pos, *rulings);
    if (!EndingOf(pos).IsOver()) {
      for (const v1::Analysis& analysis : AnalyzeChances(request, engine)) {
        std::cout << '\n' << DescribeEvidence(pos, analysis);
      }
    }
    if (arguments.control) std::cout << '\n' << DrawControlMap(pos);
  }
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
  command.Choice("--rules", arguments->rules, books, "The rule book, or all of them side by side")
      .Choice("--event", arguments->event, events,
              "What happened; by default a flag fell. \"move\" asks whether the game has ended "
              "by itself")
      .Choice("--player", arguments->player, kSideChoices,
              "Who flagged, resigned, left, offered or moved illegally; by default the loser of a "
              "PGN game, or else the side to move")
      .Choice("--draw-offer-by", arguments->draw_offer_by, kSideChoices, "Whose offer is standing")
      .Number("--move-limit", arguments->move_limit, 0, 50'000,
              "Half-moves without a capture or a pawn move that end the game")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 60, "The budget of a search")
      .Flag("--control", arguments->control, "Also show who attacks and guards each square")
      .Flag("--json", arguments->json, "Print the ruling as the daemon would")
      .Flag("--certificates,--certificate", arguments->certificates,
            "Print the proof that a side cannot win, for `flagfall verify`");
  arguments->memory.AddTo(command);
  command.Example("flagfall judge \"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w\" --rules all")
      .Example("flagfall judge game.pgn --rules fide")
      .Run([arguments] { return RunJudge(*arguments); });
}

}  // namespace flagfall
