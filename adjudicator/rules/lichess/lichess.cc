#include "adjudicator/rules/lichess/lichess.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/lichess/questions.h"

namespace flagfall {
namespace {

std::optional<Ruling> FlagWithDrawOffer(const Incident& incident) {
  if (incident.game.draw_offer_by != incident.opponent()) return std::nullopt;
  Ruling ruling = ForfeitDrawn(
      incident, absl::StrCat(ColorName(incident.opponent()), "'s draw offer was still standing"));
  ruling.status = GameStatus::kDraw;
  ruling.cause = Cause::kFlagWithDrawOffer;
  return ruling;
}

Ruling RuleByLichess(const Incident& incident, Analyst& /*analyst*/) {
  if (auto ruling = LichessRulingWithoutTest(incident)) return *std::move(ruling);
  const bool is_forfeit = IsForfeit(incident.event);
  if (!LichessTestDraws(incident)) return is_forfeit ? Forfeit(incident) : GoesOn(incident);
  const bool is_move = incident.event == Event::kMove;
  // The test has known mistakes, so its finding is never worded as a fact.
  const std::string reason =
      absl::StrCat("Lichess's test counts ",
                   is_move ? "both sides" : ColorName(incident.opponent()), " as unable to win");
  if (is_move) return Drawn(Cause::kInsufficientMaterial, reason);
  return is_forfeit ? ForfeitDrawn(incident, reason) : LichessClaimGranted(incident, reason);
}

}  // namespace

std::optional<Ruling> LichessEndingOnTheBoard(const Position& pos) {
  std::optional<Ruling> ruling = EndingOnTheBoard(pos);
  if (ruling && ruling->IsDraw() && LichessIsStalemate(pos, EndingOf(pos))) {
    ruling->status = GameStatus::kStalemate;
  }
  return ruling;
}

std::optional<Ruling> LichessRulingWithoutTest(const Incident& incident) {
  const Position& pos = incident.game.position();
  switch (incident.event) {
    case Event::kFlag:
      return FlagWithDrawOffer(incident);
    case Event::kLeave:
      if (incident.player() == pos.turn) break;
      return PlayOn(Cause::kNotLeaversTurn, absl::StrCat("a win can be claimed only when it is ",
                                                         ColorName(incident.player()), "'s turn"));
    case Event::kDrawOffer:
      if (auto ruling = DrawnByRepetition(incident.game, 3)) return ruling;
      return DrawnByAgreement(incident);
    case Event::kMove:
      if (auto ruling = DrawnByMoveCount(pos, kFiftyMovePlies)) return ruling;
      return DrawnByRepetition(incident.game, 5);
    case Event::kBothFlags:
    case Event::kResign:
    case Event::kIllegalMove:
      break;
  }
  return std::nullopt;
}

bool LichessTestDraws(const Incident& incident) {
  const Position& pos = incident.game.position();
  if (incident.event == Event::kMove) return LichessDrawnByMaterial(pos);
  return incident.player() == pos.turn ? LichessOpponentCannotWin(pos) : LichessMoverCannotWin(pos);
}

Ruling LichessClaimGranted(const Incident& incident, const std::string& reason) {
  return {GameStatus::kInsufficientMaterialClaim, Cause::kClaimOpponentCannotWin, std::nullopt,
          absl::StrCat(ColorName(incident.player()), " claims a draw, which is granted because ",
                       reason, ".")};
}

constinit const RuleBookDescriptor kLichessBook = {
    .key = "lichess",
    .title = "Lichess",
    .protocol_value = 1,
    .is_exact = false,
    .covers = EveryVariant,
    .ending_on_the_board = LichessEndingOnTheBoard,
    .rule = RuleByLichess,
    .citations = kLichessCitations,
};

}  // namespace flagfall
