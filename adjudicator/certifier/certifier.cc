#include "adjudicator/certifier/certifier.h"

#include <limits>
#include <memory>
#include <optional>
#include <variant>

#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/certifier/lemma_writer.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/prover/proofs/static_proofs.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/position_table.h"

namespace flagfall {
namespace {

// Somewhat more than the prover's own search holds, as this one meets its cut-offs in another
// order.
constexpr uint32_t kMostPositionsToFollow = 4'000'000;

class Certifier {
 public:
  Certifier(const Position& start, const Query& query, MemoryPool& memory)
      : start_(start),
        goal_(GoalOf(start, query)),
        limits_(query.limits),
        memory_(memory),
        budget_(limits_, memory_),
        lemmas_(start, query.winner, query.limits.move_limit, certificate) {
    limits_.max_nodes = std::numeric_limits<uint64_t>::max();
    // As in the certificate's FEN.
    start_.en_passant = LegalEnPassant(start_);
  }

  // The checker's lemmas need not hold once the game is over.
  absl::Status Add(const Proof& proof) {
    return EndingOf(start_).IsOver() ? FollowEveryMove() : Add(start_, proof);
  }

  v1::Certificate certificate;

 private:
  absl::Status Add(const Position& pos, const Proof& proof) {
    const auto blockade = [&](std::span<const CaseSplitProof::Case> cases) {
      lemmas_.AddBlockade(pos, cases);
      return absl::OkStatus();
    };
    return std::visit(Cases{[&](const MaterialProof& material) {
                              lemmas_.Cite(material.rule);
                              return absl::OkStatus();
                            },
                            [&](const BlockadeProof& one) {
                              return blockade({{{0, 0, one.reach}}});
                            },
                            [&](const CaseSplitProof& split) { return blockade(split.cases); },
                            [&](const RelaxedSearchProof&) { return RepeatRelaxedSearch(); },
                            [&](const GameOverProof&) { return FollowEveryMove(); },
                            [&](const ForcedLinesProof&) { return FollowEveryMove(); },
                            [&](const ExhaustionProof&) { return FollowEveryMove(); },
                            [&](const MoveLimitProof&) { return FollowEveryMove(); }},
                      proof);
  }

  absl::Status RepeatRelaxedSearch() {
    const auto search = std::make_unique<RelaxedSearch>();
    search->Start(start_, goal_.winner);
    if (search->Resume(limits_.max_nodes, budget_) != RelaxedSearch::Outcome::kProven) {
      return budget_.IsCutShort() ? Shortage() : absl::InternalError("the relaxed search fails");
    }
    lemmas_.AddStates(*search);
    return absl::OkStatus();
  }

  // The checker does the same, and stops wherever this does, so it follows no more positions.
  absl::Status FollowEveryMove() {
    PositionTable followed(kMostPositionsToFollow);
    followed.Reset(goal_.move_limit > 0);
    followed.Add(start_, PositionTable::kNone, {});
    for (uint32_t index = 0; index < followed.size(); ++index) {
      const PositionTable::Node& node = followed[index];
      const MoveList moves = LegalMoves(node.pos);
      if (moves.empty() && EndingOf(node.pos).IsWonBy(goal_.winner)) {
        return absl::InternalError("a win can be reached");
      }
      if (goal_.IsPastLimit(node.pos)) continue;
      if (index > 0 && !moves.empty() && IsCutOff(followed[node.parent].pos, node.move, node.pos))
        continue;
      certificate.set_positions(certificate.positions() + 1);
      budget_.Spend(moves.size());
      if (budget_.IsUsedUp() || !followed.MakeRoom(moves.size(), budget_)) return Shortage();
      for (Move move : moves) followed.Add(Played(node.pos, move), index, move);
    }
    return absl::OkStatus();
  }

  // By the same proofs as in the prover's searches. Adds the lemma, if a new one is needed.
  bool IsCutOff(const Position& before, Move move, const Position& pos) {
    if (lemmas_.CiteMaterial(pos) || lemmas_.IsInBlockade(pos)) return true;
    const bool material_changed = ChangesMaterial(before, move);
    const std::optional<Proof> proof = ProveCutOff(pos, goal_.winner, material_changed, budget_);
    return proof && Add(pos, *proof).ok();
  }

  absl::Status Shortage() const {
    if (!budget_.IsCutShort()) return absl::ResourceExhaustedError("there are too many positions");
    return budget_.shortage() == Undetermined::kInterrupted
               ? absl::CancelledError("the time ran out")
               : absl::ResourceExhaustedError("the memory ran out");
  }

  Position start_;
  const Goal goal_;
  SearchLimits limits_;
  MemoryAccount memory_;
  Budget budget_;
  LemmaWriter lemmas_;
};

}  // namespace

absl::StatusOr<v1::Certificate> Certify(const Position& pos, const Query& query, const Proof& proof,
                                        MemoryPool& memory) {
  Certifier certifier(pos, query, memory);
  RETURN_IF_ERROR(certifier.Add(proof));
  return std::move(certifier.certificate);
}

}  // namespace flagfall
