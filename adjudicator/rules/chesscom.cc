#include "adjudicator/rules/chesscom.h"

#include "adjudicator/notation/names.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {
namespace {

// The side's men in words if they are too few to win on time, and else null. Bishops of one shade
// count as one.
const char* ChesscomTooLittle(const Position& pos, Color side) {
  const Bitboard men = pos.Men(side) & ~pos.Men(kKing);
  if (!men) return "a king";
  if (!Several(men) && (men & pos.Men(kKnight))) return "king and knight";
  if (men & ~(pos.Men(kBishop) & SameShade(First(men)))) return nullptr;
  return Several(men) ? "king and bishops of one colour" : "king and bishop";
}

std::optional<Ruling> ChesscomAutomaticDraw(const GameState& game) {
  const Position& pos = game.position();
  const bool two_knights_against_nothing =
      Count(pos.Occupied()) == 4 &&
      (Several(pos.Men(kWhite, kKnight)) || Several(pos.Men(kBlack, kKnight)));
  if (two_knights_against_nothing ||
      (ChesscomTooLittle(pos, kWhite) && ChesscomTooLittle(pos, kBlack))) {
    return Drawn("neither side has the material to force mate");
  }
  if (auto ruling = DrawnByMoveCount(pos, 100)) return ruling;
  return DrawnByRepetition(game, 3);
}

}  // namespace

Ruling RuleByChesscom(const Incident& incident) {
  const Position& pos = incident.game.position();
  if (incident.event == Event::kMove) {
    return ChesscomAutomaticDraw(incident.game).value_or(NextTurn(pos));
  }
  if (incident.event == Event::kDrawOffer) {
    return DrawnByAgreement(incident).value_or(OfferStands(incident));
  }
  const char* men = ChesscomTooLittle(pos, incident.opponent());
  if (!men || incident.event == Event::kResign) return Forfeit(incident);
  return ForfeitDrawn(incident, ColorName(incident.opponent()) + " has only " + men);
}

}  // namespace flagfall
