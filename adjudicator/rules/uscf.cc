// US Chess rule 14E: a flag is a draw against a bare king, and against king and bishop, king and
// knight, or king and two knights facing no pawn, unless those have a forced win. By the wording of
// rule 14D4 it is a draw whenever the opponent cannot mate. The blitz rules are not covered.
#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/forced/win_search.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/rule_book.h"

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

// 14D4.
Ruling UscfUnlessProven(const Incident& incident, Analyst& analyst) {
  Ruling ruling = ForfeitUnlessProven(incident, analyst);
  return ruling.IsDraw() ? Citing("US Chess 14D4", std::move(ruling)) : ruling;
}

Ruling UscfRuleOnForcedWin(const Incident& incident, const ScantArmy& army, Analyst& analyst) {
  const Position& pos = incident.game.position();
  const Color winner = incident.opponent();
  auto [report, line] = analyst.FindForcedWin(winner, incident.limits);
  const std::string holding = absl::StrCat(ColorName(winner), " has only ", army.pieces);
  Ruling ruling;
  if (report.finding == WinReport::kInterrupted) {
    // A forced win may lie just beyond the point that was reached, so only a proof draws.
    ruling = UscfUnlessProven(incident, analyst);
    ruling.cut_short = true;
    ruling.explanation += " The search for a forced win was cut short.";
    return ruling;
  }
  if (report.finding == WinReport::kWin) {
    ruling = Forfeit(incident,
                     absl::StrCat(holding, ", but can force mate: ", WriteSanLine(pos, line), "."));
    ruling.forced_line = std::move(line);
  } else if (report.finding == WinReport::kNever) {
    ruling = ForfeitDrawn(incident, holding + ", and has no forced win");
  } else {
    ruling = ForfeitDrawn(
        incident, absl::StrCat(holding, ", and no forced win was found in a search ", report.moves,
                               report.moves == 1 ? " move deep" : " moves deep"));
    if (report.moves > 0) ruling.forced_depth = 2 * report.moves - (pos.turn == winner);
  }
  return Citing(army.article, std::move(ruling));
}

Ruling UscfFlag(const Incident& incident, Analyst& analyst) {
  const Position& pos = incident.game.position();
  const Color opponent = incident.opponent();
  if (!Several(pos.Men(opponent))) {
    return Citing("US Chess 14E1",
                  ForfeitDrawn(incident, ColorName(opponent) + " has only a king"));
  }
  const std::optional<ScantArmy> army = ScantArmyOf(pos, opponent);
  return army ? UscfRuleOnForcedWin(incident, *army, analyst) : UscfUnlessProven(incident, analyst);
}

// The rule leaves these to the director; the book does as a director who applies it would.
std::optional<Ruling> DrawnByDirector(const Incident& incident) {
  if (auto ruling = DrawnBySeventyFiveMoves(incident)) return ruling;
  // A position needs four plies to come back, so five occurrences in this many are consecutive.
  constexpr size_t kConsecutivePositions = 17;
  const std::span<const Position> history = incident.game.history;
  return DrawnByRepetition({history.last(std::min(history.size(), kConsecutivePositions))}, 5);
}

// Leaving and an illegal move count as a flag, and resigning always loses.
Ruling RuleByUscf(const Incident& incident, Analyst& analyst) {
  if (auto ruling = DrawnByDirector(incident)) return Citing("US Chess 14K", *std::move(ruling));
  if (!IsForfeit(incident.event)) return RuleOnMoveOrOffer(incident, analyst);
  if (incident.event == Event::kResign) return Forfeit(incident);
  Ruling ruling = UscfFlag(incident, analyst);
  if (incident.event == Event::kIllegalMove) {
    ruling.explanation += " That is by the test for a flag: the blitz rules are not covered.";
  }
  return ruling;
}

constexpr Citation kUscfCitations[] = {
    {"US Chess 13A", {Cause::kCheckmate}},
    {"US Chess 14A", {Cause::kStalemate}},
    {"US Chess 14F", {Cause::kFiftyMoves}},
    {"US Chess 14C", {Cause::kRepetition}},
    {"US Chess 14B", {Cause::kAgreement, Cause::kDrawOffered}},
    {"US Chess 14D4", {Cause::kDeadPosition}},
    {"US Chess 13C", {Cause::kFlag, Cause::kLeaving, Cause::kIllegalMove, Cause::kTimeLeft}},
    {"US Chess 13B", {Cause::kResignation}},
    {"US Chess 6", {Cause::kNextTurn}},
    {"US Chess 14G", {Cause::kBothFlags}},
};

}  // namespace

constinit const RuleBookDescriptor kUscfBook = {
    .key = "uscf",
    .title = "US Chess",
    .protocol_value = 3,
    .is_exact = false,
    .covers = HasStandardRules,
    .ending_on_the_board = EndingOnTheBoard,
    .rule = RuleByUscf,
    .citations = kUscfCitations,
};

}  // namespace flagfall
