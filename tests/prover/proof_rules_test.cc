// Each rule on a position that needs it, and beside it one that it must leave open.
#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "adjudicator/board/board.h"
#include "adjudicator/board/policy.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/prover/proofs/static_proofs.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/prover/wins/targets/target_search.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

using enum Variant;

struct RuleCase {
  Variant variant;
  const char* fen;
  Color winner = kWhite;

  Position pos() const { return Fen(fen, variant); }
};

template <typename Kind>
bool HasStaticProof(const RuleCase& row) {
  const std::optional<Proof> proof = ProveStatically(row.pos(), row.winner);
  return proof && std::holds_alternative<Kind>(*proof);
}

RelaxedSearch::Outcome Relax(const RuleCase& row) {
  const SearchLimits limits;
  Budget budget(limits);
  const auto search = std::make_unique<RelaxedSearch>();
  search->Start(row.pos(), row.winner);
  return search->Resume(limits.max_nodes, budget);
}

TEST(Blockade, KnowsThatAnAtomicBishopCannotBothCheckAndFill) {
  EXPECT_TRUE(HasStaticProof<BlockadeProof>({kAtomic, "b7/8/6p1/6Pp/7P/K7/8/B4k2 w"}));
  EXPECT_FALSE(ProveStatically(Fen("bb6/8/6p1/6Pp/7P/K7/8/B4k2 w", kAtomic), kWhite));
}

TEST(Blockade, KnowsThatAnAtomicKingDoesNotMateBySteppingAway) {
  EXPECT_TRUE(HasStaticProof<BlockadeProof>({kAtomic, "8/8/7p/5p1P/3b1p1K/5Pp1/6P1/5kb1 b"}));
}

TEST(CaseSplit, KeepsAPawnOnItsFileWhileEveryPieceIsNeeded) {
  EXPECT_TRUE(HasStaticProof<CaseSplitProof>({kHorde, "k7/8/2p5/8/8/4B3/6N1/8 b"}));
  EXPECT_TRUE(HasStaticProof<CaseSplitProof>({kHorde, "k7/8/2p5/1b6/8/4B3/8/8 b"}));
  // The pawn promotes on a light square; and a third piece can be spared to change its file.
  EXPECT_FALSE(ProveStatically(Fen("k7/8/3p4/8/8/4B3/6N1/8 b", kHorde), kWhite));
  EXPECT_FALSE(ProveStatically(Fen("k7/8/2p5/8/8/4B3/6N1/7N b", kHorde), kWhite));
}

TEST(CaseSplit, GivesAReachThatHoldsWhileTheKeptPiecesLive) {
  Dice dice(1);
  int compared = 0;
  for (Variant variant : {kStandard, kHorde}) {
    for (int round = 0; round < 400; ++round) {
      const Position start = ComposedPosition(dice, variant, 6);
      Bitboard kept = start.Occupied() & dice.Bits() & ~start.Men(kKing) & ~start.Men(kRook);
      const Reach reach = FindReach(start, kept);
      Position last = start;
      for (const Position& pos : RandomGame(dice, start, 40)) {
        if (kept & last.Men(pos.turn) & ~pos.Men(pos.turn)) break;
        const Color mover = Opponent(pos.turn);
        if (kept & last.Men(mover) & ~pos.Men(mover)) {
          kept = (kept & pos.Occupied()) | (pos.Men(mover) & ~last.Men(mover));
        }
        last = pos;
        for (Color color : kColors) {
          ASSERT_EQ(pos.Men(color, kPawn) & ~reach.sides[color].may_stand[kPawn], 0)
              << WriteFen(start);
          ASSERT_EQ(pos.Men(color) & ~Anywhere(reach.sides[color].may_stand), 0) << WriteFen(start);
        }
        ASSERT_EQ(reach.never_moves & ~pos.Occupied(), 0) << WriteFen(start);
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 10'000);
}

TEST(RelaxedSearch, FollowsBlastsPocketsAndCountedChecks) {
  for (const RuleCase& row :
       std::vector<RuleCase>{{kCrazyhouse, "k7/1b6/8/8/8/1pB5/pP6/K7 w", kBlack},
                             {kAtomic, "k1b5/1p6/1Pp5/2P5/N1p5/1pP5/1P6/K7 w"},
                             {kThreeCheck, "6Q1/8/4b3/8/ppp5/qkp3b1/rnp5/n1K5 b"}}) {
    EXPECT_EQ(Relax(row), RelaxedSearch::Outcome::kProven) << row.fen;
  }
  // A spare move lets the captured bishop be dropped; a bishop gets to a1; one check is enough.
  for (const RuleCase& row :
       std::vector<RuleCase>{{kCrazyhouse, "k7/1b6/8/8/8/1pB5/pP5P/K7 w", kBlack},
                             {kAtomic, "8/1k5B/8/8/1p1p1p1p/1PpP1P1P/2P2b2/NK6 b", kBlack},
                             {kThreeCheck, "6Q1/8/4b3/8/ppp5/qkp3b1/rnp5/n1K5 b - - 1+3 0 1"}}) {
    EXPECT_EQ(Relax(row), RelaxedSearch::Outcome::kFailed) << row.fen;
  }
}

TEST(Exhaustion, EndsSoonWhereSinglePositionsAreTooMany) {
  Prover prover;
  for (const RuleCase& row :
       std::vector<RuleCase>{// A king roams while pawn moves run out.
                             {kStandard, "1k6/1P5p/BP3p2/1P1p4/8/8/3P1PKP/8 b", kBlack},
                             {kKingOfTheHill, "1k6/1P5p/BP3p2/1P1p4/8/8/3P1PKP/8 b", kBlack},
                             // A blockade, but for the king that could be taken at once.
                             {kAtomic, "8/1kb2B2/8/8/1p6/pP2p1p1/PK2P1P1/8 b"}}) {
    const Query query{.winner = row.winner, .limits = {.max_nodes = 40'000}};
    EXPECT_TRUE(prover.Analyze(row.pos(), query).proof<ExhaustionProof>()) << row.fen;
  }
}

TEST(TargetSearch, FindsLongManoeuvres) {
  const auto search = std::make_unique<TargetSearch>();
  for (const RuleCase& row :
       std::vector<RuleCase>{{kAntichess, "8/8/2b5/8/8/8/PPP5/2B1K2R w"},
                             {kAntichess, "5kBN/1p1p1PRQ/1P1P2PP/3p1p1p/3P1P1P/8/8/2BbB1BK w"},
                             {kAtomic, "Bb1k1b2/bKp1p1p1/1pP1P1P1/1P6/8/p7/P7/4b2B b"},
                             {kAtomic, "8/1k5B/6Bb/8/1p1p1p1p/1PpP1P1P/2Pb2K1/N1b1b3 b", kBlack}}) {
    const SearchLimits limits{.max_nodes = 50'000};
    Budget budget(limits);
    std::vector<Move> line;
    Position pos = row.pos();
    search->Start(pos, {row.winner, 0});
    ASSERT_TRUE(search->Resume(limits.max_nodes, budget, line)) << row.fen;
    for (Move move : line) {
      ASSERT_TRUE(IsLegal(pos, move)) << row.fen;
      Play(pos, move);
    }
    EXPECT_TRUE(EndingOf(pos).IsWonBy(row.winner)) << row.fen;
  }
}

TEST(MaterialRules, RefuseAnAntichessKnotBehindAPawnThatNeverMoved) {
  EXPECT_EQ(InsufficientMaterial(Fen("8/8/8/4b3/8/8/2R3P1/1B6 b", kAntichess), kWhite),
            MaterialRule::kAntichessUntouchableBishop);
  EXPECT_EQ(InsufficientMaterial(Fen("8/8/8/4b3/8/8/2R3P1/7B b", kAntichess), kWhite),
            MaterialRule::kNone);
}

TEST(Traits, OfEachPolicyAreThoseOfItsVariant) {
  for (Variant variant : kVariants) {
    EXPECT_EQ(WithPolicy(variant, []<typename V>(V) { return V::kTraits.way_to_win; }),
              TraitsOf(variant).way_to_win);
    EXPECT_EQ(WithPolicy(variant, []<typename V>(V) { return V::kTraits.drops; }),
              TraitsOf(variant).drops);
  }
}

TEST(Explanations, NameTheEndingAndCountBishops) {
  const auto explain = [](Proof proof) { return ExplainReason({std::move(proof)}, kWhite); };
  const auto material = [](const char* fen) {
    return MaterialProof{InsufficientMaterial(Fen(fen), kWhite)};
  };
  EXPECT_EQ(explain(GameOverProof{{Ending::kStalemate}}), "the position is already stalemate");
  EXPECT_EQ(explain(GameOverProof{{Ending::kCheckmate, kBlack}}), "White is already checkmated");
  EXPECT_EQ(explain(GameOverProof{{Ending::kVariantWin, kBlack}, WayToWin::kMateOrExplosion}),
            "Black has already won by blowing up White's king");
  EXPECT_TRUE(explain(material("k7/8/8/8/8/8/8/KB6 w")).starts_with("White has only a bishop,"));
  EXPECT_TRUE(explain(material("k7/8/8/8/8/8/B7/KB6 w")).starts_with("White has only bishops of"));
}

}  // namespace
}  // namespace flagfall
