#include <gtest/gtest.h>

#include <atomic>
#include <functional>

#include "absl/strings/match.h"
#include "adjudicator/certifier/certifier.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/verifier/fen.h"
#include "adjudicator/verifier/verifier.h"
#include "tests/prover/soundness/analyzers.h"
#include "tests/support/positions.h"
#include "tests/verifier/forger.h"

namespace flagfall {
namespace {

using enum Variant;

constexpr const char* kWall = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w";
constexpr const char* kCage = "8/8/7p/5p1P/5p1K/5Pp1/6P1/1k6 w";
constexpr const char* kWrongPromotions = "8/B7/8/8/8/8/pbp5/k7 b";
constexpr const char* kBishopsInCloud = "8/b1b5/k6p/5p1P/5p2/5PpK/6P1/8 w";

v1::Certificate CertificateOf(const Question& question,
                              const Analyzer& analyzer = WholeProver(Effort::kFull, kRulingNodes)) {
  const Analysis analysis = analyzer(question);
  if (!analysis.proof()) return {};
  return Certify(question.pos, QueryOf(question), *analysis.proof()).value();
}

v1::Certificate CloudCertificate() {
  return CertificateOf({Fen(kBishopsInCloud), kBlack}, RelaxedSearchAlone(kRulingNodes));
}

// The checker's objection to a true certificate, once that has been changed.
testing::AssertionResult IsRejected(v1::Certificate certificate, const char* cause,
                                    const std::function<void(v1::Certificate&)>& change) {
  if (const absl::Status status = verifier::Verify(certificate); !status.ok()) {
    return testing::AssertionFailure() << "even before the change: " << status;
  }
  change(certificate);
  const absl::Status status = verifier::Verify(certificate);
  if (absl::IsInvalidArgument(status) && absl::StrContains(status.message(), cause)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << status;
}

v1::Invariant& InvariantOf(v1::Certificate& certificate) {
  return *certificate.mutable_blockades(0)->mutable_invariants(0);
}

TEST(Certificates, AreAcceptedForEveryKindOfProofAndVariant) {
  for (const Question& question : {
           Question{Fen("7k/5Q2/6K1/8/8/8/8/8 b")},
           {Fen("7k/8/8/8/8/8/8/KN6 w", kFromPosition)},
           {Fen("6Rk/8/7K/8/8/8/8/8 b", kChess960)},
           {Fen("7k/8/2R3K1/8/8/8/8/8 b - - 149 100"), kWhite, 150},
           {Fen("7k/8/8/8/8/8/8/KQ6 w - - 100 100"), kWhite, 100},
           {Fen(kCage), kBlack},
           {Fen(kWall)},
           {Fen(kWall, kThreeCheck)},
           {Fen(kWall, kCrazyhouse)},
           {Fen("4k3/8/p2p2p1/P2P2P1/8/8/8/4K3 w", kKingOfTheHill), kBlack},
           {Fen(kWrongPromotions, kHorde)},
           {Fen("2k5/Bb6/2p5/2P5/8/8/8/8 b", kHorde)},
           {Fen("8/p7/P7/8/8/P7/8/k7 w", kHorde), kBlack},
           {Fen("b7/8/6p1/6Pp/7P/K7/8/B4k2 w", kAtomic)},
           {Fen("8/Rk6/8/8/8/8/8/8 w", kAtomic)},
           {Fen("8/8/6b1/8/3P4/8/5B2/8 b", kAntichess)},
           {Fen("8/3b4/8/p7/p1p5/P1Pp4/3P4/2B5 b", kAntichess)},
           {Fen("6K1/k7/7R/8/8/8/8/1R6 b", kRacingKings)},
       }) {
    EXPECT_EQ(verifier::Verify(CertificateOf(question)), absl::OkStatus())
        << WriteFen(question.pos);
  }
}

TEST(Certificates, NeedAKnownVersionVariantAndWinner) {
  const v1::Certificate wall = CertificateOf({Fen(kWall)});
  EXPECT_TRUE(IsRejected(wall, "version", [](auto& c) { c.set_flagfall_certificate(2); }));
  EXPECT_TRUE(IsRejected(wall, "variant", [](auto& c) { c.set_variant("shogi"); }));
  EXPECT_TRUE(IsRejected(wall, "winner", [](auto& c) { c.clear_winner(); }));
  EXPECT_TRUE(IsRejected(wall, "no such lemma", [](auto& c) { c.add_material_rules("trust_me"); }));
  EXPECT_TRUE(IsRejected(wall, "in check", [](auto& c) { c.set_fen("k7/R7/8/8/8/8/8/K7 w - -"); }));
}

TEST(Certificates, HoldOnlyUnderTheirMoveLimit) {
  EXPECT_TRUE(IsRejected(CertificateOf({Fen("7k/8/2R3K1/8/8/8/8/8 b - - 149 100"), kWhite, 150}),
                         "a win can be reached", [](auto& c) {
                           c.set_move_limit(151);
                           c.set_positions(10);
                         }));
}

TEST(Certificates, MustAllowForEveryPositionThatIsFollowed) {
  EXPECT_TRUE(IsRejected(CertificateOf({Fen(kCage), kBlack}), "no lemma covers",
                         [](auto& c) { c.set_positions(5); }));
}

TEST(Certificates, NeedABlockadeToBeClosed) {
  const v1::Certificate wall = CertificateOf({Fen(kWall)});
  EXPECT_TRUE(IsRejected(wall, "e1 can leave its range", [](auto& c) {
    v1::Range& king = *InvariantOf(c).mutable_ranges(0);
    king.set_king(king.king() ^ Bit(kA1));
  }));
  EXPECT_TRUE(IsRejected(wall, "can be taken",
                         [](auto& c) { InvariantOf(c).mutable_ranges(0)->set_king(kAllSquares); }));
  EXPECT_TRUE(IsRejected(wall, "cannot have",
                         [](auto& c) { InvariantOf(c).mutable_ranges(0)->set_queen(Bit(kA1)); }));
  EXPECT_TRUE(
      IsRejected(wall, "nothing covers", [](auto& c) { InvariantOf(c).set_kept(Bit(kA4)); }));
  EXPECT_TRUE(
      IsRejected(wall, "nothing covers", [](auto& c) { InvariantOf(c).set_lost(Bit(kA4)); }));
}

TEST(Certificates, NeedABlockadeToAllowForCastlingAndEnPassant) {
  const auto with_fen = [](const char* fen) {
    return [fen](v1::Certificate& c) {
      c.set_fen(fen);
      c.mutable_blockades(0)->set_fen(fen);
    };
  };
  EXPECT_TRUE(IsRejected(CertificateOf({Fen("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w")}),
                         "the piece on",
                         with_fen("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - c6")));
  // While nothing is taken, no step takes the white king anywhere.
  const Position pos = Fen("4k3/8/8/8/8/3p1p2/3PpP2/4K2R w");
  const Bitboard kept = pos.Occupied() & ~pos.Men(kKing);
  v1::Certificate certificate =
      *Certify(pos, {}, CaseSplitProof{.cases = {{kept, 0, FindReach(pos, kept)}}});
  EXPECT_FALSE(absl::StrContains(verifier::Verify(certificate).message(), "can castle"));
  with_fen("4k3/8/8/8/8/3p1p2/3PpP2/4K2R w K -")(certificate);
  EXPECT_TRUE(absl::StrContains(verifier::Verify(certificate).message(), "can castle"));
}

TEST(Certificates, NeedMaterialOrACaseForEachLoss) {
  const v1::Certificate split =
      CertificateOf({Fen("k7/8/2p5/8/8/4B3/6N1/8 b", kHorde)}, BlockadeAlone());
  ASSERT_EQ(split.blockades_size(), 1);
  EXPECT_TRUE(IsRejected(split, "nothing covers", [](auto& c) { c.clear_material_rules(); }));
  EXPECT_TRUE(IsRejected(split, "nothing covers", [](auto& c) {
    c.mutable_blockades(0)->mutable_invariants()->RemoveLast();
  }));
}

TEST(Certificates, NeedAbstractStatesToBeClosedAndFreeOfWins) {
  const v1::Certificate cloudy = CloudCertificate();
  EXPECT_TRUE(IsRejected(cloudy, "leaves the listed states", [](auto& c) {
    v1::Cloud& largest = *std::ranges::max_element(*c.mutable_clouds(), {}, &v1::Cloud::fens_size);
    largest.mutable_fens()->DeleteSubrange(1, largest.fens_size() / 2);
  }));
  EXPECT_TRUE(IsRejected(CertificateOf({Fen("7k/8/6K1/8/8/8/8/8 w")}), "a move from", [](auto& c) {
    v1::Cloud& cloud = *c.add_clouds();
    cloud.add_fens(c.fen());
    v1::Swarm& rook = *cloud.add_swarms();
    rook.set_piece("R");
    rook.set_count(1);
    rook.set_region(Bit(kA1));
  }));
}

// The search for a mate meets a reply that takes the white king.
TEST(Checker, PutsNoKingInAPocket) {
  const auto setup = verifier::ReadFen("k7/8/8/8/8/8/8/K6r/ b - -", verifier::Variant::kCrazyhouse);
  const verifier::Position next = verifier::Play(setup->pos, {Bit(kH1), Bit(kA1), verifier::kRook});
  EXPECT_EQ(next.pockets, setup->pos.pockets);
  EXPECT_EQ(next.checks_to_give, setup->pos.checks_to_give);

  v1::Certificate certificate = CertificateOf({Fen(kWall, kCrazyhouse)});
  certificate.set_fen("k7/8/8/8/8/8/7R/K2B3r/ w - - 0 1");
  v1::Cloud& cloud = *certificate.add_clouds();
  cloud.add_fens("k7/8/8/8/8/8/7R/K6r/ w - -");
  v1::Swarm& bishop = *cloud.add_swarms();
  bishop.set_piece("B");
  bishop.set_count(1);
  bishop.set_region(Bit(kD1));
  EXPECT_TRUE(absl::IsInvalidArgument(verifier::Verify(certificate)));
}

TEST(Checker, StopsAtItsLimits) {
  const v1::Certificate cage = CertificateOf({Fen(kCage), kBlack});
  EXPECT_TRUE(absl::IsResourceExhausted(verifier::Verify(cage, {.max_steps = 100})));
  EXPECT_TRUE(absl::IsResourceExhausted(verifier::Verify(cage, {.max_bytes = 1000})));
  EXPECT_TRUE(absl::IsCancelled(verifier::Verify(cage, {.interrupted = [] { return true; }})));
  EXPECT_TRUE(absl::IsResourceExhausted(verifier::Verify(CloudCertificate(), {.max_steps = 5000})));
}

TEST(Certifier, SaysWhyThereIsNoCertificate) {
  const std::atomic<bool> stop = true;
  EXPECT_TRUE(absl::IsCancelled(
      Certify(Fen(kWall), {.limits = {.stop = &stop}}, ExhaustionProof{}).status()));
  EXPECT_TRUE(
      absl::IsInternal(Certify(Fen("7k/8/6K1/8/8/8/8/R7 w"), {}, ExhaustionProof{}).status()));
  MemoryPool empty(0);
  EXPECT_TRUE(absl::IsResourceExhausted(
      Certify(StartPosition(kStandard), {}, ExhaustionProof{}, empty).status()));
}

TEST(Forger, GetsNothingAccepted) {
  for (Variant variant : kVariants) {
    Forger forger(variant, 1);
    forger.Fuzz(300);
    for (const v1::Certificate& forgery : forger.forgeries().accepted) {
      ADD_FAILURE() << forgery.ShortDebugString();
    }
  }
}

TEST(Forger, BeatsACheckerThatTiesNoBlockadeToTheClaim) {
  Forger forger(kStandard, 1, [](v1::Certificate certificate) {
    if (certificate.blockades_size() > 0) certificate.set_fen(certificate.blockades(0).fen());
    return verifier::Verify(certificate);
  });
  forger.Attack({Fen(kWall)}, CertificateOf({Fen(kWall)}), 10, 5);
  EXPECT_FALSE(forger.forgeries().accepted.empty());
}

}  // namespace
}  // namespace flagfall
