#include "adjudicator/check/baseline.h"

#include <gtest/gtest.h>

#include "adjudicator/check/forces.h"
#include "tests/check/scratch_file.h"
#include "tests/check/subjects.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

// Three-check needs only short lines, so its questions are quick to answer.
QuestionOptions SomeQuestions(uint64_t seed, size_t count = 300) {
  return {{Variant::kThreeCheck}, seed, count};
}

bool HasBareKing(const Position& pos, Color side) { return pos.Men(side) == pos.Men(side, kKing); }

// The known bug: White's knights, however many, do not beat a bare king.
bool KnownBug(const Position& pos, Color side) {
  const bool only_knights = Count(pos.Men(side)) == 1 + Count(pos.Men(side, kKnight));
  return HasBareKing(pos, side) || (side == kWhite && only_knights && HasBareKing(pos, kBlack));
}

absl::StatusOr<Baseline> BaselineFrom(const std::string& text) {
  Referee referee(RuleBook::kFide);
  return Baseline::Read(ScratchFile("baseline", text), false, referee);
}

const std::string& SavedKnownBug() {
  static const std::string text = [] {
    Baseline none;
    const Comparison comparison =
        CompareRule(KnownBug, SomeQuestions(1, 0), RuleBook::kFide, none, /*measure_extents=*/true);
    std::string rows;
    for (const DifferenceKind& kind : comparison.kinds) {
      rows += WriteBaselineRow(kind.smallest, kind.extent, RuleBook::kFide);
    }
    return rows;
  }();
  return text;
}

TEST(Baseline, AcceptsWhatWasSavedWhateverTheSeedAndCount) {
  EXPECT_NE(SavedKnownBug().find("(a knight against nothing) [extent 1: +NNN size+3 other-turn]"),
            std::string::npos)
      << SavedKnownBug();
  for (const auto& [seed, count] : {std::pair(2, 10), {3, 300}, {4, 1500}}) {
    Baseline baseline = BaselineFrom(SavedKnownBug()).value();
    const Comparison comparison =
        CompareRule(KnownBug, SomeQuestions(seed, count), RuleBook::kFide, baseline);
    EXPECT_TRUE(comparison.kinds.empty()) << comparison.kinds[0].smallest.Name();
    EXPECT_TRUE(comparison.fixed.empty());
  }
}

TEST(Baseline, ANewBugDoesNotHideInTheKnownOne) {
  const struct {
    Color side;
    const char* own;
    const char* other;
    const char* kind;
  } bugs[] = {
      {kWhite, "N", "R", "false draw (a knight against a rook);"},  // It shrinks to the known one,
      {kWhite, "P", "", "false draw (a pawn against nothing);"},    // promotes to it,
      {kBlack, "N", "", "false draw (a knight against nothing);"},  // or mirrors it.
  };
  for (const auto& bug : bugs) {
    const auto draws = [&](const Position& pos, Color side) {
      const Forces forces = Forces::Of({pos, side});
      return KnownBug(pos, side) || (side == bug.side && forces.own == Army::Spelt(bug.own) &&
                                     forces.other == Army::Spelt(bug.other));
    };
    Baseline baseline = BaselineFrom(SavedKnownBug()).value();
    // However few questions are generated, those near a known kind are asked.
    const Comparison comparison =
        CompareRule(draws, SomeQuestions(2, 1), RuleBook::kFide, baseline);
    EXPECT_EQ(KindsOf(comparison, Difference::kFalseDraw), bug.kind);
  }
}

TEST(Baseline, SaysWhichKindIsFixed) {
  Baseline baseline = BaselineFrom(SavedKnownBug()).value();
  const Comparison comparison =
      CompareRule(HasBareKing, SomeQuestions(1), RuleBook::kFide, baseline);
  ASSERT_EQ(comparison.fixed.size(), 1U);
  EXPECT_EQ(comparison.fixed[0]->example.Name(), "false draw (a knight against nothing)");
}

TEST(Baseline, ARowWithoutAnExtentCoversMoreOfTheSamePieces) {
  Baseline baseline = BaselineFrom(
                          "threeCheck,4k3/8/8/8/8/8/8/1N2K3 w,white,winnable\n"
                          "threeCheck,4k3/8/8/8/8/8/8/1N2K3 w,black,winnable\n")
                          .value();
  EXPECT_EQ(baseline.unfit_lines, std::vector<int64_t>{2});
  const auto accepts = [&](const char* fen, Color side) {
    return baseline.Accept({.evidence = {{Fen(fen, Variant::kThreeCheck), side}}});
  };
  EXPECT_TRUE(accepts("1n2k1n1/8/8/8/8/8/8/4K3 w", kBlack));
  EXPECT_FALSE(accepts("4k3/8/8/8/8/8/8/RN2K3 w", kWhite));
}

TEST(Extent, PiecesThatWereSeenApartAreNotAcceptedTogether) {
  const auto question = [](const char* fen) { return Question{Fen(fen), kWhite}; };
  const Question example = question("4k3/8/8/8/8/8/8/1N2K3 w");
  Extent extent(example);
  extent.Widen(question("r3k3/8/8/8/8/8/8/1N2K3 w"));
  extent.Widen(question("q3k3/8/8/8/8/8/8/1N2K3 w"));
  EXPECT_EQ(extent.Text(), "[extent 1: +qr size+1]");
  const Extent parsed = Extent::Parse(example, "a note " + extent.Text()).value().value();
  EXPECT_TRUE(parsed.Covers(question("1r2k3/8/8/8/8/8/8/1N2K3 w")));
  EXPECT_FALSE(parsed.Covers(question("qr2k3/8/8/8/8/8/8/1N2K3 w")));
}

TEST(Baseline, NamesTheRowThatCannotBeRead) {
  const std::string row = "# A comment\nthreeCheck\t4k3/8/8/8/8/8/8/1N2K3 w\twhite\twinnable\t";
  for (const auto& [note, cause] : {std::pair("[extent 2: +N]", "newer flagfall"),
                                    {"[extent 1: +X]", "\"+X\""},
                                    {"[extent 1: +N", "no \"]\""}}) {
    const std::string message(BaselineFrom(row + note).status().message());
    EXPECT_NE(message.find("baseline:2: "), std::string::npos) << message;
    EXPECT_NE(message.find(cause), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace flagfall
