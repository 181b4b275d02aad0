#include "tests/forced/comparison.h"

#include <algorithm>
#include <random>

#include "absl/strings/str_cat.h"
#include "adjudicator/material/symmetry.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/prover.h"

namespace flagfall {
namespace {

Position Reflected(const Position& pos, int symmetry) {
  Position image = kSymmetries[symmetry](pos);
  if (pos.en_passant != kNoSquare) image.en_passant = kSymmetries[symmetry](pos.en_passant);
  return image;
}

void Tally(const Position& pos, Label label, const Analysis& analysis, Comparison& comparison) {
  const auto described = [&] {
    return absl::StrCat(WriteFen(pos), "\t",
                        label.IsWin() ? absl::StrCat("won in ", label.plies) : "unwinnable");
  };
  ++(label.IsWin() ? comparison.winnable : comparison.unwinnable);
  if (analysis.verdict() == Verdict::kUndetermined) {
    comparison.open.push_back(described());
  } else if ((analysis.verdict() == Verdict::kWinnable) != label.IsWin() ||
             std::ssize(analysis.line()) < label.plies) {
    comparison.disagreements.push_back(described());
  }
}

}  // namespace

absl::StatusOr<MaterialClass> ParseMaterialClass(std::string_view name, int files, int ranks) {
  const auto fault = absl::InvalidArgumentError(Quoted(name) + " is not a class such as KQvKR");
  if (name.size() > 64 || std::ranges::count(name, 'v') != 1) return fault;
  Position sample{.files = static_cast<uint8_t>(files), .ranks = static_cast<uint8_t>(ranks)};
  Color color = kWhite;
  for (char letter : name) {
    if (letter == 'v') {
      color = kBlack;
    } else if (RoleOfLetter(letter) == kNoRole) {
      return fault;
    } else {
      sample.Put(color, RoleOfLetter(letter), First(~sample.Occupied()));
    }
  }
  if (!sample.Men(kWhite) || Several(sample.Men(kWhite, kKing)) ||
      Count(sample.Men(kBlack, kKing)) != 1) {
    return fault;
  }
  if (!sample.Men(kWhite, kKing)) sample.variant = Variant::kHorde;
  if (absl::Status status = CheckLabellable(sample); !status.ok()) return status;
  return MaterialClass(sample);
}

int LongestWin(const MaterialClass& material, Tablebase& tablebase) {
  int plies = 0;
  for (size_t index = 0; index < material.size(); ++index) {
    if (const std::optional<Position> pos = material.PositionAt(index)) {
      plies = std::max(plies, tablebase.LabelOf(*pos).plies);
    }
  }
  return (plies + 1) / 2;
}

Comparison CompareWithProver(const MaterialClass& material, Color winner, Tablebase& tablebase,
                             const ComparisonPlan& plan) {
  Prover prover;
  const Query query{.winner = winner, .limits = {plan.max_nodes}};
  std::mt19937 random(1);
  Comparison comparison;
  for (size_t index = 0; index < material.size(); index += plan.stride) {
    const std::optional<Position> pos = material.PositionAt(index);
    if (!pos) continue;
    // Without pawns, a king above the diagonal is the image of one below it.
    const int above_diagonal = RankOf(pos->King(kBlack)) - FileOf(pos->King(kBlack));
    if (!pos->Men(kPawn) && above_diagonal > 0) continue;
    const size_t images = pos->Men(kPawn) ? 2 : above_diagonal == 0 ? 4 : 8;
    const size_t picked = random() % images;
    for (size_t each = 0; each < images; ++each) {
      if (each != picked && !plan.every_image) continue;
      const Position image = Reflected(*pos, each);
      Tally(image, tablebase.LabelOf(image), prover.Analyze(image, query), comparison);
    }
  }
  return comparison;
}

}  // namespace flagfall
