#include "adjudicator/rules/uscf.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/forced/win_search.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/fide.h"

namespace flagfall {
namespace {

// The pieces that win on time only with a forced win, and the clause that says so.
struct ScantArmy {
  const char* pieces;
  const char* article;
};

std::optional<ScantArmy> ScantArmyOf(const Position& pos, Color side) {
  const Bitboard pieces = pos.Men(side) & ~pos.Men(kKing);
  if (Count(pieces) == 1 && (pieces & pos.Men(kBishop)))
    return ScantArmy{"king and bishop", "US Chess 14E2"};
  if (pieces != pos.Men(side, kKnight)) return std::nullopt;
  if (Count(pieces) == 1) return ScantArmy{"king and knight", "US Chess 14E2"};
  if (Count(pieces) != 2 || pos.Men(Opponent(side), kPawn)) return std::nullopt;
  return ScantArmy{"king and two knights against no pawn", "US Chess 14E3"};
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
  const std::string holding = absl::StrCat(ColorName(winner), " has only ", army.pieces);
  if (report.finding == WinReport::kWin) {
    std::vector<Move> line = search.MainLine(pos);
    Ruling ruling = Forfeit(
        incident, absl::StrCat(holding, ", but can force mate: ", WriteSanLine(pos, line), "."));
    ruling.forced_line = std::move(line);
    return ruling;
  }
  Ruling ruling = ForfeitDrawn(incident, absl::StrCat(holding, ", and ", UscfShortfall(report)));
  if (report.finding != WinReport::kNever && report.moves > 0) {
    ruling.forced_depth = 2 * report.moves - (pos.turn == winner);
  }
  if (report.finding == WinReport::kOutOfNodes) ruling.search_end = SearchEnd::kOutOfNodes;
  if (report.finding == WinReport::kInterrupted) ruling.search_end = SearchEnd::kInterrupted;
  return ruling;
}

Ruling UscfFlag(const Incident& incident, Analyst& analyst) {
  const Position& pos = incident.game.position();
  const Color opponent = incident.opponent();
  if (!Several(pos.Men(opponent))) {
    return Citing("US Chess 14E1",
                  ForfeitDrawn(incident, ColorName(opponent) + " has only a king"));
  }
  if (const std::optional<ScantArmy> army = ScantArmyOf(pos, opponent)) {
    return Citing(army->article, UscfRuleOnForcedWin(incident, *army));
  }
  DeadPositionTest test(incident, analyst, opponent);
  if (!test.IsDead()) return std::move(test).AddTo(Forfeit(incident));
  Ruling ruling = ForfeitDrawn(incident, test.WhyDead());
  ruling.cause = Cause::kDeadPosition;
  return std::move(test).AddTo(std::move(ruling));
}

}  // namespace

Ruling RuleByUscf(const Incident& incident, Analyst& analyst) {
  // The rule leaves these to the director; the book does as a director who applies it would.
  if (auto ruling = FideAutomaticDraw(incident)) return Citing("US Chess 14K", *std::move(ruling));
  switch (incident.event) {
    case Event::kDrawOffer:
    case Event::kMove:
      return RuleByFide(incident, analyst);
    case Event::kResign:
      return Forfeit(incident);
    case Event::kFlag:
    case Event::kLeave:
    case Event::kIllegalMove:
      break;
  }
  return UscfFlag(incident, analyst);
}

}  // namespace flagfall
