#include "adjudicator/rules/chesscom.h"

#include "adjudicator/notation/names.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/rule_book.h"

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

// Leaving and an illegal move count as a flag, and resigning always loses.
Ruling RuleByChesscom(const Incident& incident, Analyst& /*analyst*/) {
  if (incident.event == Event::kMove) {
    return ChesscomAutomaticDraw(incident.game).value_or(GoesOn(incident));
  }
  if (!IsForfeit(incident.event)) return DrawnByAgreement(incident).value_or(GoesOn(incident));
  const char* pieces = ChesscomTooLittle(incident.game.position(), incident.opponent());
  if (!pieces || incident.event == Event::kResign) return Forfeit(incident);
  return ForfeitDrawn(incident, ColorName(incident.opponent()) + " has only " + pieces);
}

// The site does not number its rules.
constexpr Citation kChesscomCitations[] = {
    {"chess.com: checkmate", {Cause::kCheckmate}},
    {"chess.com: stalemate", {Cause::kStalemate}},
    {"chess.com: 50-move rule", {Cause::kFiftyMoves}},
    {"chess.com: repetition", {Cause::kRepetition}},
    {"chess.com: draw offers", {Cause::kAgreement, Cause::kDrawOffered}},
    {"chess.com: insufficient material", {Cause::kInsufficientMaterial}},
    {"chess.com: timeout", {Cause::kFlag, Cause::kTimeLeft}},
    {"chess.com: resignation", {Cause::kResignation}},
    {"chess.com: abandonment", {Cause::kLeaving}},
    {"FIDE 7.5.5", {Cause::kIllegalMove, Cause::kIllegalMoveOpponentCannotWin}},
    {"chess.com: timeout vs insufficient material",
     {Cause::kFlagOpponentCannotWin, Cause::kLeavingOpponentCannotWin}},
    {"chess.com: order of play", {Cause::kNextTurn}},
};

}  // namespace

constinit const RuleBookDescriptor kChesscomBook = {
    .key = "chesscom",
    .title = "chess.com",
    .protocol_value = 4,
    .is_exact = false,
    .covers = HasStandardRules,
    .ending_on_the_board = EndingOnTheBoard,
    .rule = RuleByChesscom,
    .citations = kChesscomCitations,
};

bool IsChesscomRuleKnown(const Position& pos, Color winner, int year) {
  const Bitboard pieces = pos.Men(winner) & ~pos.Men(kKing);
  return year >= 2025 || !Several(pieces) || !ChesscomTooLittle(pos, winner);
}

}  // namespace flagfall
