#include "adjudicator/rules/uscf.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/forced/win_search.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/fide.h"

namespace flagfall {
namespace {

// The men that win on time only with a forced win, and the clause that says so.
struct ScantArmy {
  const char* men;
  const char* rule;
};

std::optional<ScantArmy> ScantArmyOf(const Position& pos, Color side) {
  const Bitboard men = pos.Men(side) & ~pos.Men(kKing);
  if (Count(men) == 1 && (men & pos.Men(kBishop))) return ScantArmy{"king and bishop", "14E2"};
  if (men != pos.Men(side, kKnight)) return std::nullopt;
  if (Count(men) == 1) return ScantArmy{"king and knight", "14E2"};
  if (Count(men) != 2 || pos.Men(Opponent(side), kPawn)) return std::nullopt;
  return ScantArmy{"king and two knights against no pawn", "14E3"};
}

std::string UscfShortfall(const WinReport& report) {
  if (report.finding == WinReport::kNever) return "has no forced win";
  return absl::StrCat("no forced win was found in a search ", report.moves,
                      report.moves == 1 ? " move deep" : " moves deep",
                      report.finding == WinReport::kInterrupted ? ", which was cut short" : "");
}

Ruling UscfRuleOnForcedWin(const Incident& incident, const ScantArmy& army) {
  const Position& pos = incident.game.position();
  const Color winner = incident.opponent();
  WinSearch search(
      {.winner = winner, .limits = incident.limits, .moves_cleared = incident.moves_cleared});
  const WinReport report = search.Run(pos);
  const std::string holding = absl::StrCat(ColorName(winner), " has only ", army.men);
  if (report.finding == WinReport::kWin) {
    std::vector<Move> line = search.MainLine(pos);
    Ruling ruling = Forfeit(incident, absl::StrCat(holding, ", but can force mate (rule ",
                                                   army.rule, "): ", WriteSanLine(pos, line), "."));
    ruling.forced_line = std::move(line);
    return ruling;
  }
  Ruling ruling = ForfeitDrawn(
      incident, absl::StrCat(holding, ", and ", UscfShortfall(report), " (rule ", army.rule, ")"));
  if (report.finding != WinReport::kNever && report.moves > 0) {
    ruling.forced_depth = 2 * report.moves - (pos.turn == winner);
  }
  if (report.finding == WinReport::kOutOfNodes) ruling.search_end = SearchEnd::kOutOfNodes;
  if (report.finding == WinReport::kInterrupted) ruling.search_end = SearchEnd::kInterrupted;
  return ruling;
}

}  // namespace

Ruling RuleByUscf(const Incident& incident, Analyst& prover) {
  if (incident.event == Event::kDrawOffer || incident.event == Event::kMove) {
    return RuleByFide(incident, prover);
  }
  const Position& pos = incident.game.position();
  if (auto ruling = FideAutomaticDraw(incident)) return *std::move(ruling);
  if (incident.event == Event::kResign) return Forfeit(incident);
  const Color opponent = incident.opponent();
  if (!Several(pos.Men(opponent))) {
    return ForfeitDrawn(incident, ColorName(opponent) + " has only a king (rule 14E1)");
  }
  const std::optional<ScantArmy> army = ScantArmyOf(pos, opponent);
  return army ? UscfRuleOnForcedWin(incident, *army) : Forfeit(incident);
}

}  // namespace flagfall
