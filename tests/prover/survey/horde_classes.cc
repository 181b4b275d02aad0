// Holds the prover to backward labelling, on Horde positions of four pieces whose material the
// table calls sufficient. The labels come from a search that shares no idea with the proofs.
#include <algorithm>
#include <iostream>
#include <memory>
#include <set>
#include <vector>

#include "absl/strings/str_format.h"
#include "adjudicator/forced/material_class.h"
#include "adjudicator/forced/tablebase.h"
#include "adjudicator/material/horde/table.h"
#include "adjudicator/material/placement.h"
#include "adjudicator/prover/prover.h"
#include "tests/prover/survey/survey.h"

namespace flagfall {
namespace {

struct HordeArguments {
  std::vector<std::string> classes;
  int64_t sample = 3000;
};

// One position of each class in which White may mate.
std::vector<Position> UnsettledClasses() {
  constexpr int kBesidesKing = kMostLabelledMen - 1;
  RandomPlacer random(1);
  std::set<std::string> names;
  std::vector<Position> samples;
  for (const Army& white : ArmiesUpTo(kBesidesKing)) {
    for (const Army& black : ArmiesUpTo(kBesidesKing)) {
      if (white.Size() + black.Size() != kBesidesKing || !HordeCanMate(white, black)) continue;
      Position sample = {.variant = Variant::kHorde};
      random.Place(sample, kBlack, kKing);
      random.Place(sample, kWhite, white);
      random.Place(sample, kBlack, black);
      if (names.insert(MaterialName(sample)).second) samples.push_back(sample);
    }
  }
  return samples;
}

struct ClassCounts {
  int64_t unwinnable = 0;  // Labelled so, in spite of the material.
  int64_t asked = 0;
  int64_t open = 0;
  int64_t wrong = 0;
};

// Asks about up to `sample` evenly spaced positions of each label.
ClassCounts CompareClass(const MaterialClass& positions, int64_t sample, Tablebase& tablebase,
                         Prover& prover) {
  std::array<std::vector<uint32_t>, 2> by_label;
  for (uint32_t index = 0; index < positions.size(); ++index) {
    const std::optional<Position> pos = positions.PositionAt(index);
    if (pos && HordeCanMate(*pos)) by_label[tablebase.LabelOf(*pos).IsWin()].push_back(index);
  }
  ClassCounts counts{.unwinnable = std::ssize(by_label[0])};
  for (bool winnable : {false, true}) {
    const std::vector<uint32_t>& indices = by_label[winnable];
    const int64_t asked = std::min(sample, std::ssize(indices));
    for (int64_t place = 0; place < asked; ++place) {
      const Position pos = *positions.PositionAt(indices[place * indices.size() / asked]);
      const Verdict verdict = prover.Analyze(pos, {.winner = kWhite}).verdict();
      if (verdict == (winnable ? Verdict::kWinnable : Verdict::kUnwinnable)) continue;
      ++(verdict == Verdict::kUndetermined ? counts.open : counts.wrong);
      PrintPositionRow(pos, kWhite, winnable ? "winnable" : "unwinnable");
    }
    counts.asked += asked;
  }
  return counts;
}

int CompareClasses(const HordeArguments& arguments) {
  std::vector<Position> samples = UnsettledClasses();
  if (!arguments.classes.empty()) {
    std::erase_if(samples, [&](const Position& sample) {
      return std::ranges::count(arguments.classes, MaterialName(sample)) == 0;
    });
    if (samples.size() != arguments.classes.size()) {
      return Fail("CLASS", absl::NotFoundError("not each is a class of four pieces that can mate"));
    }
  }
  Tablebase tablebase(Conduct::kHelpWhite);
  Prover prover;
  bool agrees = true;
  for (const Position& sample : samples) {
    const MaterialClass positions(sample);
    const ClassCounts counts = CompareClass(positions, arguments.sample, tablebase, prover);
    std::cerr << absl::StrFormat("%-9s %8d unwinnable %8d asked %6d undetermined %6d wrong\n",
                                 positions.name(), counts.unwinnable, counts.asked, counts.open,
                                 counts.wrong);
    agrees = agrees && counts.open + counts.wrong == 0;
  }
  return agrees ? kExitDone : kExitDisagreement;
}

}  // namespace

void AddHordeClasses(Command root) {
  auto arguments = std::make_shared<HordeArguments>();
  root.Subcommand("horde", "Compare the prover with backward labels on Horde classes of four")
      .Texts("CLASS", arguments->classes, "Such as \"BN v KP\"; without any, all of them")
      .Number("--sample", arguments->sample, 1, 1'000'000'000,
              "The most positions to ask about, of each class and label")
      .Run([arguments] { return CompareClasses(*arguments); });
}

}  // namespace flagfall
