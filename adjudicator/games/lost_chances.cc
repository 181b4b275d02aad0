#include "adjudicator/games/lost_chances.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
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

// Nothing if a side can win, or at quick effort if there is no proof against it.
std::optional<std::array<Analysis, 2>> AnalyzeUnlessAlive(const Position& pos,
                                                          const JudgeOptions& options,
                                                          Prover& prover) {
  const auto pieces = [&](Color side) { return std::popcount(pos.by_color[side]); };
  const Color stronger = pieces(kBlack) > pieces(kWhite) ? kBlack : kWhite;
  std::array<Analysis, 2> analyses;
  for (uint64_t budget : {std::min(kFirstTryNodes, options.Budget()), options.Budget()}) {
    for (Color side : {stronger, Opponent(stronger)}) {
      if (analyses[side].proof()) continue;
      analyses[side] = prover.Analyze(pos, {side, options.effort, {.max_nodes = budget}});
      const bool open =
          options.effort == Effort::kFull && analyses[side].verdict() == Verdict::kUndetermined;
      if (!analyses[side].proof() && !open) return std::nullopt;
    }
  }
  return analyses;
}

class KnownAnalyses final : public Analyst {
 public:
  explicit KnownAnalyses(const std::array<Analysis, 2>& by_color) : by_color_(by_color) {}

  Analysis Analyze(const Position& /*pos*/, const Query& query) override {
    return by_color_[query.winner];
  }

 private:
  const std::array<Analysis, 2>& by_color_;
};

}  // namespace

std::string PlayedOn::WhyDead() const {
  KnownAnalyses analyst(analyses);
  return DeadPositionTest({.game = GameState::At(death.pos)}, analyst).WhyDead();
}

std::optional<TurningPoint> LastChanceGone(const GameRecord& record, const Judgement& judgement,
                                           Prover& prover) {
  if (record.fen_is_final) return std::nullopt;
  std::vector<Position> game = Replay(record).positions;
  if (judgement.late_move) game.pop_back();
  return FindTurningPoint(game, [&](const Position& pos) {
    return prover.Analyze(pos, judgement.query).verdict() == Verdict::kUnwinnable;
  });
}

absl::StatusOr<std::optional<PlayedOn>> FindPlayedOn(const GameRecord& record,
                                                     const JudgeOptions& options, Prover& prover) {
  const absl::StatusOr<FinalPosition> end = ReplayToEnd(record);
  if (!end.ok()) return end.status();
  if (end->plies == 0) return std::nullopt;
  auto analyses = AnalyzeUnlessAlive(end->pos, options, prover);
  if (!analyses) return std::nullopt;
  PlayedOn found{end->plies, end->colors_swapped, {end->plies, end->pos, ""}, *std::move(analyses)};
  if (!found.IsProved()) return found;

  found.death = FindTurningPoint(Replay(record).positions, [&](const Position& pos) {
    auto earlier = AnalyzeUnlessAlive(pos, options, prover);
    if (!earlier || !std::ranges::all_of(*earlier, [](auto& each) { return each.proof(); })) {
      return false;
    }
    found.analyses = *std::move(earlier);
    return true;
  });
  if (found.death.ply == found.plies) return std::nullopt;
  return found;
}

}  // namespace flagfall
