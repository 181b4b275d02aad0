#include <gtest/gtest.h>

#include "adjudicator/base/memory_pool.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/prover/search/arena.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

// No rule cuts the search short before the move limit does, so it visits many thousand positions.
Analysis AnalyzeLargeSearch(Prover& prover) {
  return prover.Analyze(Fen("8/8/8/3k4/8/8/8/KBN5 w - - 144 100"), {.limits = {.move_limit = 150}});
}

TEST(Arena, GrowsInStepsWithoutMovingItsItems) {
  constexpr uint32_t kChunk = Arena<uint64_t>::kChunkItems;
  MemoryPool pool(kChunk * sizeof(uint64_t));
  MemoryAccount account(pool);
  const SearchLimits limits;
  Budget budget(limits, account);
  {
    Arena<uint64_t> arena(10 * kChunk);
    arena.Reset();
    const uint64_t& first = arena[arena.Add(uint64_t{7})];
    EXPECT_EQ(pool.taken(), 0);
    while (arena.MakeRoom(1, budget)) arena.Add(uint64_t{arena.size()});
    EXPECT_EQ(arena.size(), 2 * kChunk);
    EXPECT_EQ(&first, &arena[0]);
    EXPECT_EQ(arena[kChunk + 1], kChunk + 1);
    EXPECT_TRUE(budget.IsUsedUp());
    EXPECT_EQ(budget.shortage(), Undetermined::kOutOfMemory);
  }
  EXPECT_EQ(pool.taken(), 0);
}

TEST(Arena, BeingFullIsNotBeingOutOfMemory) {
  const SearchLimits limits;
  Budget budget(limits);
  Arena<int> arena(10);
  arena.Reset();
  EXPECT_TRUE(arena.MakeRoom(10, budget));
  EXPECT_FALSE(arena.MakeRoom(11, budget));
  EXPECT_FALSE(budget.IsUsedUp());
}

TEST(ProverMemory, ASearchThatMeetsTheLimitIsCutShortAndHarmsNoLaterOne) {
  MemoryPool pool(300'000);
  Prover prover(pool);
  const Analysis starved = AnalyzeLargeSearch(prover);
  EXPECT_EQ(starved.reason(), Reason::kOutOfMemory);
  EXPECT_TRUE(starved.IsCutShort());
  EXPECT_EQ(pool.taken(), 0);

  pool.set_capacity(64 << 20);
  const Analysis fed = AnalyzeLargeSearch(prover);
  EXPECT_EQ(fed.reason(), Reason::kMoveLimit);
  EXPECT_EQ(pool.taken(), 0);
  Prover unlimited;
  EXPECT_EQ(AnalyzeLargeSearch(unlimited).nodes, fed.nodes);
}

TEST(ProverMemory, OrdinaryPositionsNeedNothingFromThePool) {
  MemoryPool empty(0);
  Prover prover(empty);
  for (Variant variant : kVariants) {
    EXPECT_EQ(prover.Analyze(StartPosition(variant), {}).verdict(), Verdict::kWinnable);
  }
}

}  // namespace
}  // namespace flagfall
