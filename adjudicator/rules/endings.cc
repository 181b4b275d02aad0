#include "adjudicator/rules/endings.h"

#include <algorithm>
#include <cassert>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr int kSeventyFiveMovePlies = 150;

Ruling WonBy(Color winner, GameStatus status, Cause cause, const char* feat,
             std::string_view article = {}) {
  return {status, cause, winner, absl::StrCat(ColorName(winner), " wins by ", feat, "."), article};
}

// Whichever book rules, such a win is the variant's own rule.
Ruling VariantWin(const Position& pos, Color winner) {
  const auto by = [&](Cause cause, const char* feat, std::string_view article) {
    return WonBy(winner, GameStatus::kVariantEnd, cause, feat, article);
  };
  switch (pos.WayOf(winner)) {
    case WayToWin::kMateOrHill:
      return by(Cause::kKingInTheCenter, "bringing the king to the centre",
                "King of the Hill rules");
    case WayToWin::kMateOrChecks:
      return by(Cause::kThirdCheck, "giving the third check", "Three-check rules");
    case WayToWin::kRunOutOfMoves:
      return pos.Men(winner) ? by(Cause::kNoMovesLeft, "having no move left", "Antichess rules")
                             : by(Cause::kNoPiecesLeft, "losing every piece", "Antichess rules");
    case WayToWin::kMateOrExplosion:
      return by(Cause::kKingExploded, "blowing up the enemy king", "Atomic rules");
    case WayToWin::kCaptureAll:
      return by(Cause::kHordeCaptured, "capturing the whole horde", "Horde rules");
    case WayToWin::kRace:
      return by(Cause::kRaceWon, "reaching the eighth rank first", "Racing Kings rules");
    case WayToWin::kMate:
      break;
  }
  return by(Cause::kCheckmate, "checkmate", {});
}

// How an event that forfeits the game is reported.
struct ForfeitKind {
  const char* deed;  // Null for any other event.
  GameStatus lost_status;
  Cause lost_cause;
  GameStatus drawn_status;
  Cause drawn_cause;
};

ForfeitKind ForfeitKindOf(Event event) {
  switch (event) {
    case Event::kFlag:
      return {" ran out of time", GameStatus::kOutOfTime, Cause::kFlag, GameStatus::kOutOfTime,
              Cause::kFlagOpponentCannotWin};
    case Event::kResign:
      return {" resigned", GameStatus::kResign, Cause::kResignation,
              GameStatus::kInsufficientMaterialClaim, Cause::kResignationOpponentCannotWin};
    case Event::kLeave:
      return {" left the game", GameStatus::kTimeout, Cause::kLeaving, GameStatus::kTimeout,
              Cause::kLeavingOpponentCannotWin};
    case Event::kIllegalMove:
      // Lichess has no status of its own for this.
      return {" made an illegal move", GameStatus::kResign, Cause::kIllegalMove,
              GameStatus::kInsufficientMaterialClaim, Cause::kIllegalMoveOpponentCannotWin};
    case Event::kBothFlags:
    case Event::kDrawOffer:
    case Event::kMove:
      break;
  }
  return {};
}

}  // namespace

std::optional<Ruling> EndingOnTheBoard(const Position& pos) {
  const Ending ending = EndingOf(pos);
  switch (ending.kind) {
    case Ending::kNone:
      break;
    case Ending::kCheckmate:
      return WonBy(ending.winner, GameStatus::kMate, Cause::kCheckmate, "checkmate");
    case Ending::kVariantWin:
      return VariantWin(pos, ending.winner);
    case Ending::kStalemate: {
      Ruling ruling = Drawn(Cause::kStalemate, ColorName(pos.turn) + " is stalemated");
      ruling.status = GameStatus::kStalemate;
      return ruling;
    }
    case Ending::kVariantDraw:
      return Citing("Racing Kings rules",
                    Drawn(Cause::kRaceTied, "both kings have reached the eighth rank"));
  }
  return std::nullopt;
}

Incident WithFiftyMovesAtLeast(Incident incident) {
  int& limit = incident.limits.move_limit;
  if (limit != 0) limit = std::max(limit, kFiftyMovePlies);
  return incident;
}

bool IsForfeit(Event event) { return ForfeitKindOf(event).deed != nullptr; }

Ruling Forfeit(const Incident& incident, const std::string& remark) {
  assert(IsForfeit(incident.event));
  const ForfeitKind kind = ForfeitKindOf(incident.event);
  return {
      kind.lost_status, kind.lost_cause, incident.opponent(),
      absl::StrCat(ColorName(incident.player()), kind.deed, ", so ", ColorName(incident.opponent()),
                   remark.empty() ? " wins." : " wins. ", remark)};
}

Ruling ForfeitDrawn(const Incident& incident, const std::string& reason) {
  assert(IsForfeit(incident.event));
  const ForfeitKind kind = ForfeitKindOf(incident.event);
  return {kind.drawn_status, kind.drawn_cause, std::nullopt,
          absl::StrCat(ColorName(incident.player()), kind.deed, ", but the game is drawn because ",
                       reason, ".")};
}

Ruling Drawn(Cause cause, const std::string& reason) {
  return {GameStatus::kDraw, cause, std::nullopt,
          absl::StrCat("The game is drawn because ", reason, ".")};
}

Ruling PlayOn(Cause cause, const std::string& reason) {
  return {GameStatus::kStarted, cause, std::nullopt,
          absl::StrCat("The game goes on: ", reason, ".")};
}

Ruling Citing(std::string_view article, Ruling ruling) {
  ruling.article = article;
  return ruling;
}

std::optional<Ruling> DrawnByMoveCount(const Position& pos, int limit) {
  if (limit == 0 || !HasMoveLimit(pos.variant) || pos.halfmove_clock < limit) return std::nullopt;
  const Cause cause = limit == kFiftyMovePlies         ? Cause::kFiftyMoves
                      : limit == kSeventyFiveMovePlies ? Cause::kSeventyFiveMoves
                                                       : Cause::kMoveLimit;
  const std::string span = limit % 2 == 0 && limit > 2
                               ? absl::StrCat("each side has made ", limit / 2, " moves")
                               : "the move limit has been reached";
  return Drawn(cause, absl::StrCat(span, " without a capture or a pawn move"));
}

std::optional<Ruling> DrawnBySeventyFiveMoves(const Incident& incident) {
  const int limit = incident.limits.move_limit;
  return DrawnByMoveCount(incident.game.position(), limit ? limit : kSeventyFiveMovePlies);
}

std::optional<Ruling> DrawnByRepetition(const GameState& game, int times) {
  const int occurrences = Occurrences(game.history);
  if (occurrences < times) return std::nullopt;
  return Drawn(Cause::kRepetition,
               absl::StrCat("the same position has occurred ", occurrences, " times"));
}

std::optional<Ruling> DrawnByAgreement(const Incident& incident) {
  if (incident.event != Event::kDrawOffer || incident.game.draw_offer_by != incident.opponent()) {
    return std::nullopt;
  }
  return Drawn(Cause::kAgreement, "both players have agreed to a draw");
}

Ruling GoesOn(const Incident& incident) {
  switch (incident.event) {
    case Event::kDrawOffer:
      return PlayOn(Cause::kDrawOffered,
                    absl::StrCat(ColorName(incident.player()), " offers a draw, which ",
                                 ColorName(incident.opponent()), " may accept or decline"));
    case Event::kMove:
    case Event::kFlag:
    case Event::kResign:
    case Event::kLeave:
    case Event::kIllegalMove:
    case Event::kBothFlags:
      break;
  }
  assert(incident.event == Event::kMove);
  return PlayOn(Cause::kNextTurn,
                absl::StrCat("it is ", ColorName(incident.game.position().turn), "'s turn"));
}

}  // namespace flagfall
