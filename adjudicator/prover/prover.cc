#include "adjudicator/prover/prover.h"

#include "adjudicator/board/board.h"

namespace flagfall {
namespace {

bool IsForcedToFail(const Position& pos, Color winner, int depth, uint64_t& nodes) {
  ++nodes;
  if (const Ending ending = EndingOf(pos); ending.IsOver()) return !ending.IsWonBy(winner);
  if (InsufficientMaterial(pos, winner) != MaterialRule::kNone) return true;
  if (depth == 0) return false;
  for (Move move : LegalMoves(pos)) {
    if (!IsForcedToFail(Played(pos, move), winner, depth - 1, nodes)) return false;
  }
  return true;
}

}  // namespace

struct Prover::Workspace {};

Prover::Prover() = default;
Prover::~Prover() = default;

Analysis Prover::Analyze(const Position& pos, const Query& query) {
  Analysis analysis;
  const auto conclude = [&](Verdict verdict, Reason reason) {
    analysis.verdict = verdict;
    analysis.reason = reason;
    return analysis;
  };
  const Ending ending = EndingOf(pos);
  if (ending.IsWonBy(query.winner)) return conclude(Verdict::kWinnable, Reason::kAlreadyWon);
  analysis.proof.material_rule = InsufficientMaterial(pos, query.winner);
  if (analysis.proof.material_rule != MaterialRule::kNone) {
    return conclude(Verdict::kUnwinnable, Reason::kMaterial);
  }
  if (query.effort == Effort::kMaterial) return analysis;
  if (ending.IsOver()) return conclude(Verdict::kUnwinnable, Reason::kGameOver);
  if (IsForcedToFail(pos, query.winner, 4, analysis.nodes)) {
    analysis.proof.positions = analysis.nodes;
    return conclude(Verdict::kUnwinnable, Reason::kForcedLines);
  }
  return analysis;
}

}  // namespace flagfall
