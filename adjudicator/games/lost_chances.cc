#include "adjudicator/games/lost_chances.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/rules/by_proof.h"

namespace flagfall {
namespace {

// One side's win is often far easier to find than the other's, so both get a short try first.
constexpr uint64_t kFirstTryNodes = 20'000;

std::string MoveBetween(const Position& before, const Position& after) {
  const std::string number = absl::StrCat(before.move_number, before.turn == kWhite ? "." : "...");
  for (Move move : LegalMoves(before)) {
    const Position next = Played(before, move);
    if (next.by_color == after.by_color && next.by_role == after.by_role) {
      return number + WriteSan(before, move);
    }
  }
  return number + "--";
}

// `proves` holds for the last position. Most games end soon after the turn, so the steps back begin
// small.
template <typename Proves>
TurningPoint FindTurningPoint(std::span<const Position> game, Proves proves) {
  int proved = static_cast<int>(game.size()) - 1;
  int unproved = -1;
  for (int step = 1; proved - unproved > 1; step = std::min(2 * step, proved)) {
    const int ply = std::max(proved - step, unproved + (proved - unproved) / 2);
    (proves(game[ply]) ? proved : unproved) = ply;
  }
  return {proved, game[proved], proved > 0 ? MoveBetween(game[proved - 1], game[proved]) : ""};
}

// Whether either side can win. At quick effort a side can if there is no proof against it.
Verdict VerdictOnBoth(Inquiry& inquiry, const JudgeOptions& options) {
  const auto pieces = [&](Color side) { return std::popcount(inquiry.position().by_color[side]); };
  const Color stronger = pieces(kBlack) > pieces(kWhite) ? kBlack : kWhite;
  for (uint64_t budget : {std::min(kFirstTryNodes, options.Budget()), options.Budget()}) {
    int proofs = 0;
    for (Color side : {stronger, Opponent(stronger)}) {
      const Verdict verdict = inquiry.Decide({side, options.effort, {budget}}).verdict();
      if (verdict == Verdict::kUnwinnable) {
        ++proofs;
      } else if (verdict == Verdict::kWinnable || options.effort != Effort::kFull) {
        return Verdict::kWinnable;
      }
    }
    if (proofs == 2) return Verdict::kUnwinnable;
  }
  return Verdict::kUndetermined;
}

}  // namespace

std::optional<TurningPoint> LastChanceGone(const GameRecord& record, const Judgement& judgement,
                                           Engine& engine) {
  if (record.fen_is_final) return std::nullopt;
  std::vector<Position> game = Replay(record).positions;
  if (judgement.late_move) game.pop_back();
  return FindTurningPoint(game, [&](const Position& pos) {
    return Inquiry(engine, pos).Decide(judgement.query).verdict() == Verdict::kUnwinnable;
  });
}

absl::StatusOr<std::optional<PlayedOn>> FindPlayedOn(const GameRecord& record,
                                                     const JudgeOptions& options,
                                                     const Wanted& wanted, Engine& engine) {
  ASSIGN_OR_RETURN(const FinalPosition end, ReplayToEnd(record));
  if (end.plies == 0) return std::nullopt;
  Inquiry inquiry(engine, end.pos);
  const Verdict verdict = VerdictOnBoth(inquiry, options);
  if (verdict == Verdict::kWinnable) return std::nullopt;
  PlayedOn found{end.plies, end.colors_swapped, {end.plies, end.pos, ""}};
  const auto query = [&](Color side) { return Query{side, options.effort, {options.Budget()}}; };
  if (verdict == Verdict::kUnwinnable) {
    found.death = FindTurningPoint(Replay(record).positions, [&](const Position& pos) {
      Inquiry earlier(engine, pos);
      if (VerdictOnBoth(earlier, options) != Verdict::kUnwinnable) return false;
      inquiry = std::move(earlier);
      return true;
    });
    if (found.death.ply == found.plies) return std::nullopt;
    found.why_dead = WhyDead(inquiry.Decide(query(kWhite)), inquiry.Decide(query(kBlack)));
  }
  for (Color side : kColors) found.evidence[side] = inquiry.Explain(query(side), wanted);
  return found;
}

}  // namespace flagfall
