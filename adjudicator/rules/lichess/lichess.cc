// The endings of lichess.org: as the site has them, and with the prover in place of its test.
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/lichess/questions.h"
#include "adjudicator/rules/rule_book.h"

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

std::optional<Ruling> LichessEndingOnTheBoard(const Position& pos) {
  std::optional<Ruling> ruling = EndingOnTheBoard(pos);
  if (ruling && ruling->IsDraw() && LichessIsStalemate(pos, EndingOf(pos))) {
    ruling->status = GameStatus::kStalemate;
  }
  return ruling;
}

// The ruling, if it does not depend on whether a side can still win.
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

// In every other case: whether Lichess's own test of that gives a draw.
bool LichessTestDraws(const Incident& incident) {
  const Position& pos = incident.game.position();
  if (incident.event == Event::kMove) return LichessDrawnByMaterial(pos);
  return incident.player() == pos.turn ? LichessOpponentCannotWin(pos) : LichessMoverCannotWin(pos);
}

// The draw that a player who cannot lose gets for offering one.
Ruling LichessClaimGranted(const Incident& incident, const std::string& reason) {
  return {GameStatus::kInsufficientMaterialClaim, Cause::kClaimOpponentCannotWin, std::nullopt,
          absl::StrCat(ColorName(incident.player()), " claims a draw, which is granted because ",
                       reason, ".")};
}

// The site's known mistakes are included. It never searches.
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

// The exact test is FIDE's, so that is what a ruling by it cites.
Ruling CitingFide(Ruling ruling) {
  ruling.article = kFideBook.ArticleFor(ruling.cause);
  return ruling;
}

Ruling ExactDrawOffer(const Incident& incident, Analyst& analyst) {
  const Color opponent = incident.opponent();
  const Analysis analysis = analyst.Analyze(incident.QueryFor(opponent));
  Ruling ruling =
      analysis.proof()
          ? LichessClaimGranted(incident, absl::StrCat(ColorName(opponent), " can never win: ",
                                                       ExplainReason(analysis, opponent)))
          : GoesOn(incident);
  ruling.RestOn(analysis, opponent);
  return ruling;
}

// The site's events, statuses and claims, with every "can this side still win?" put to the prover.
// A draw for want of a win needs a proof.
Ruling RuleByLichessExact(const Incident& incident, Analyst& analyst) {
  if (auto ruling = LichessRulingWithoutTest(incident)) return *std::move(ruling);
  Incident asked = WithFiftyMovesAtLeast(incident);
  // Whatever effort was asked for, a draw that Lichess gives is denied only after a real search.
  if (asked.effort != Effort::kFull) {
    asked.effort = LichessTestDraws(incident) ? Effort::kFull : Effort::kQuick;
  }
  if (IsForfeit(asked.event)) return CitingFide(ForfeitUnlessProven(asked, analyst));
  if (asked.event == Event::kDrawOffer) return ExactDrawOffer(asked, analyst);
  Ruling ruling = DeadPositionOr(GoesOn(asked), asked, analyst);
  return ruling.EndsGame() ? CitingFide(std::move(ruling)) : ruling;
}

// The site does not number its rules, and lets nobody make an illegal move.
constexpr Citation kLichessCitations[] = {
    {"Lichess: order of play", {Cause::kNextTurn}},
    {"Lichess: out of time",
     {Cause::kFlag, Cause::kFlagOpponentCannotWin, Cause::kFlagWithDrawOffer, Cause::kTimeLeft}},
    {"Lichess: checkmate", {Cause::kCheckmate}},
    {"Lichess: stalemate", {Cause::kStalemate}},
    {"Lichess: 50-move rule", {Cause::kFiftyMoves}},
    {"Lichess: repetition", {Cause::kRepetition}},
    {"Lichess: draw offers", {Cause::kAgreement, Cause::kDrawOffered}},
    {"Lichess: insufficient material", {Cause::kInsufficientMaterial}},
    {"Lichess: insufficient material claim", {Cause::kClaimOpponentCannotWin}},
    {"Lichess: resignation", {Cause::kResignation, Cause::kResignationOpponentCannotWin}},
    {"Lichess: leaving",
     {Cause::kLeaving, Cause::kLeavingOpponentCannotWin, Cause::kNotLeaversTurn}},
    {"FIDE 7.5.5", {Cause::kIllegalMove, Cause::kIllegalMoveOpponentCannotWin}},
};

}  // namespace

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

constinit const RuleBookDescriptor kLichessExactBook = {
    .key = "lichess-exact",
    .title = "Lichess exact",
    .protocol_value = 5,
    .is_exact = true,
    .covers = EveryVariant,
    .ending_on_the_board = LichessEndingOnTheBoard,
    .rule = RuleByLichessExact,
    .citations = kLichessCitations,
};

}  // namespace flagfall
