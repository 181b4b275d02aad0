// The steps of the proof rules, tested whether or not they end in a proof. A fault in one shows
// here long before it makes a false draw.
#include <gtest/gtest.h>

#include <optional>
#include <vector>

#include "absl/strings/match.h"
#include "adjudicator/board/board.h"
#include "adjudicator/certifier/certifier.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/proofs/freedom.h"
#include "adjudicator/prover/proofs/outlook.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/verifier/verifier.h"
#include "tests/prover/soundness/analyzers.h"
#include "tests/prover/soundness/breeder.h"

namespace flagfall {
namespace {

std::vector<Question> BredQuestions(Variant variant, size_t count) {
  Breeder breeder(variant, 7);
  std::vector<Question> questions;
  while (questions.size() < count) {
    const Question question = breeder.Next();
    if (!Checkers(question.pos, Opponent(question.pos.turn))) {
      questions.push_back({question.pos, question.winner});
    }
  }
  return questions;
}

TEST(ProofSteps, TheCheckerFindsEveryReachClosed) {
  using enum Variant;
  for (Variant variant : {kChess960, kKingOfTheHill, kAntichess, kAtomic, kHorde}) {
    for (const Question& question : BredQuestions(variant, 2000)) {
      if (EndingOf(question.pos).IsOver()) continue;
      const BlockadeProof proof{FindReach(question.pos)};
      const absl::Status verdict =
          verifier::Verify(*Certify(question.pos, QueryOf(question), proof), {.max_steps = 300});
      ASSERT_TRUE(verdict.ok() || absl::IsResourceExhausted(verdict) ||
                  absl::EndsWith(verdict.message(), "a win is within the ranges"))
          << VariantKey(variant) << " " << WriteFen(question.pos) << ": " << verdict;
    }
  }
}

TEST(ProofSteps, APawnWallIsTheReachThatTheLongWayFinds) {
  int walls = 0;
  for (const Question& question : BredQuestions(Variant::kStandard, 4000)) {
    const std::optional<Reach> wall = FindPawnWall(question.pos);
    if (!wall) continue;
    ++walls;
    ASSERT_TRUE(SameBytes(*wall, FindReach(question.pos))) << WriteFen(question.pos);
    for (Color color : kColors) ASSERT_EQ(wall->MayBeCheckedOn(color), 0);
  }
  EXPECT_GT(walls, 30);
}

TEST(ProofSteps, HavingNoMoveIsNeitherMissedNorImagined) {
  for (Variant variant : kVariants) {
    for (const auto& [pos, winner, move_limit] : BredQuestions(variant, 2000)) {
      const bool has_no_move = LegalMoves(pos).empty();
      WithPolicy(variant, [&, pos = pos]<typename V>(V) {
        EXPECT_EQ(Freedom<V>(pos, InCheck(pos)).HasNoMove(), has_no_move) << WriteFen(pos);
        EXPECT_FALSE(has_no_move && CanKingStep<V>(pos)) << WriteFen(pos);
      });
      ASSERT_FALSE(has_no_move && OutlookOf(pos, {winner, 0}) == Outlook::kOpen) << WriteFen(pos);
    }
  }
}

bool IsWithin(const Position& pos, const Position& known, const Cloud& cloud) {
  Position visible = pos;
  visible.Remove(~known.Occupied());
  if (visible.by_color != known.by_color || visible.by_role != known.by_role) return false;
  Bitboard hidden = pos.Occupied() & ~known.Occupied();
  for (const Swarm& swarm : cloud.swarms()) {
    hidden &= ~(swarm.region & pos.Men(swarm.color, swarm.role));
  }
  return pos.turn == known.turn && !hidden;
}

TEST(ProofSteps, EveryMoveHasItsCounterpartInTheRelaxedSearch) {
  using enum Variant;
  const SearchLimits limits;
  RelaxedSearch search;
  for (Variant variant : {kChess960, kHorde, kAtomic, kCrazyhouse}) {
    for (const auto& [pos, winner, move_limit] : BredQuestions(variant, 2000)) {
      if (EndingOf(pos).IsOver()) continue;
      Budget budget(limits);
      search.Start(pos, winner);
      // One node finds the first state, and the next makes its moves.
      if (search.Resume(2, budget) == RelaxedSearch::Outcome::kFailed || !search.positions()) {
        continue;
      }
      for (Move move : LegalMoves(pos)) {
        const Position next = Played(pos, move);
        ASSERT_FALSE(EndingOf(next).IsWonBy(winner)) << WriteFen(pos);
        bool is_covered = EndingOf(next).IsOver() || !(next.Men(winner) & ~next.Men(kKing));
        search.ForEachState([&](const Position& known, const Cloud& cloud) {
          is_covered = is_covered || IsWithin(next, known, cloud);
        });
        ASSERT_TRUE(is_covered) << WriteFen(pos) << " " << WriteUci(variant, move);
      }
    }
  }
}

}  // namespace
}  // namespace flagfall
