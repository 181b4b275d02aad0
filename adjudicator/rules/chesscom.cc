#include "adjudicator/rules/chesscom.h"

#include "adjudicator/notation/names.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {
namespace {

// The side's pieces in words if they are too few to win on time, and else null. Bishops of one
// shade count as one.
const char* ChesscomTooLittle(const Position& pos, Color side) {
  const Bitboard pieces = pos.Men(side) & ~pos.Men(kKing);
  if (!pieces) return "a king";
  if (!Several(pieces) && (pieces & pos.Men(kKnight))) return "king and knight";
  if (pieces & ~(pos.Men(kBishop) & SameShade(First(pieces)))) return nullptr;
  return Several(pieces) ? "king and bishops of one colour" : "king and bishop";
}

std::optional<Ruling> ChesscomAutomaticDraw(const GameState& game) {
  const Position& pos = game.position();
  const bool two_knights_against_nothing =
      Count(pos.Occupied()) == 4 &&
      (Several(pos.Men(kWhite, kKnight)) || Several(pos.Men(kBlack, kKnight)));
  if (two_knights_against_nothing ||
      (ChesscomTooLittle(pos, kWhite) && ChesscomTooLittle(pos, kBlack))) {
    return Drawn(Cause::kInsufficientMaterial,
                 "chess.com counts the material of both sides as insufficient");
  }
  if (auto ruling = DrawnByMoveCount(pos, kFiftyMovePlies)) return ruling;
  return DrawnByRepetition(game, 3);
}

}  // namespace

bool IsChesscomRuleKnown(const Position& pos, Color winner, int year) {
  const Bitboard pieces = pos.Men(winner) & ~pos.Men(kKing);
  return year >= 2025 || !Several(pieces) || !ChesscomTooLittle(pos, winner);
}

Ruling RuleByChesscom(const Incident& incident, Analyst& /*analyst*/) {
  const Position& pos = incident.game.position();
  switch (incident.event) {
    case Event::kMove:
      return ChesscomAutomaticDraw(incident.game).value_or(NextTurn(pos));
    case Event::kDrawOffer:
      return DrawnByAgreement(incident).value_or(OfferStands(incident));
    case Event::kResign:
      return Forfeit(incident);
    case Event::kFlag:
    case Event::kBothFlags:
    case Event::kLeave:
    case Event::kIllegalMove:
      break;
  }
  const char* pieces = ChesscomTooLittle(pos, incident.opponent());
  if (!pieces) return Forfeit(incident);
  return ForfeitDrawn(incident, ColorName(incident.opponent()) + " has only " + pieces);
}

}  // namespace flagfall
