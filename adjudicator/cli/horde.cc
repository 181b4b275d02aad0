#include <iostream>
#include <limits>
#include <memory>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/material/horde/patterns.h"
#include "adjudicator/material/horde/positions.h"
#include "adjudicator/material/horde/text.h"

namespace flagfall {
namespace {

struct HordePatternsArguments {
  std::string white;
  std::string format = "text";
  bool json = false;
};

struct HordePositionsArguments {
  int64_t count = 10'000;
  int64_t seed = 1;
  bool random_only = false;
};

int RunHordePatterns(const HordePatternsArguments& arguments) {
  absl::StatusOr<std::vector<Army>> whites = std::vector<Army>();
  if (!arguments.white.empty()) whites = ParseArmies(arguments.white);
  if (!whites.ok()) return Fail("--white", whites.status());
  const std::string format = arguments.json ? "json" : arguments.format;
  if (format == "source" && !whites->empty()) {
    return Fail("--white", Invalid("the source is always the whole table"));
  }
  const std::vector<HordePattern> patterns = DeriveHordePatterns();
  std::vector<PatternGroup> groups;
  if (whites->empty()) groups = AllGroups(patterns);
  for (const Army& white : *whites) groups.push_back(GroupFor(white, patterns));
  if (format == "text") std::cout << PatternDiagrams(groups);
  if (format == "json") std::cout << PatternJson(groups);
  if (format == "markdown") std::cout << PatternMarkdown(groups);
  if (format == "source") std::cout << HordeTableSource(patterns);
  return kExitDone;
}

void PrintHordeExample(const HordeExample& example) {
  const std::string note = absl::StrCat(Army::Of(example.pos, kWhite).Letters(), " v K",
                                        Army::Of(example.pos, kBlack).Letters());
  std::cout << WritePositionRow(example.pos, kWhite, !example.line.empty(), note);
}

int RunHordePositions(const HordePositionsArguments& arguments) {
  HordeExampleMaker maker(arguments.seed);
  if (!arguments.random_only) {
    for (const HordeClass& material : HordeBoundaryClasses()) PrintHordeExample(maker.Of(material));
  }
  for (int64_t made = 0; made < arguments.count && std::cout; ++made)
    PrintHordeExample(maker.Any());
  return kExitDone;
}

}  // namespace

void AddHorde(Command root) {
  Command horde = root.Subcommand("horde", "Derive Horde's mating patterns, or make test positions")
                      .ForDevelopers();
  horde.Example("flagfall horde patterns --white R");

  auto patterns = std::make_shared<HordePatternsArguments>();
  horde.Subcommand("patterns", "Show the least material with which the horde can mate")
      .Text("--white", "PIECES", patterns->white,
            "Only for these white pieces, such as Q, RB or NN; L and D are light and dark bishops")
      .Choice("--format", patterns->format, {"text", "json", "markdown", "source"},
              "Diagrams, JSON, the table of the docs, or that of the source code")
      .Flag("--json", patterns->json, "Short for --format json")
      .Example("flagfall horde patterns --white RB")
      .Run([patterns] { return RunHordePatterns(*patterns); });

  constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();
  auto positions = std::make_shared<HordePositionsArguments>();
  horde.Subcommand("positions", "Write a position file that says whether White can win")
      .Number("--count", positions->count, 0, kLargest,
              "Random positions, after one for each material class on the boundary")
      .Number("--seed", positions->seed, 0, kLargest, "The same seed gives the same file")
      .Flag("--random-only", positions->random_only, "Leave out the boundary classes")
      .Example("flagfall horde positions --count 1000 --seed 7")
      .Run([positions] { return RunHordePositions(*positions); });
}

}  // namespace flagfall
