// Holds the prover against the cooperative labels of whole classes.
#include <iostream>
#include <memory>

#include "absl/strings/str_format.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/analysis.h"
#include "tests/forced/comparison.h"

namespace flagfall {
namespace {

constexpr size_t kExamplesShown = 5;

struct Arguments {
  std::vector<std::string> classes;
  int64_t stride = 1;
  int64_t max_nodes = kAnalysisNodes;
  bool every_image = false;
  bool longest = false;
};

// "three" stands for every class of three men, in standard chess and in Horde.
std::vector<std::string> Expanded(const std::vector<std::string>& names) {
  std::vector<std::string> classes;
  const std::string roles = "QRBNP";
  for (const std::string& name : names) {
    if (name != "three") {
      classes.push_back(name);
      continue;
    }
    for (char first : roles) {
      classes.push_back({'K', first, 'v', 'K'});
      classes.push_back({'K', 'v', 'K', first});
      for (char second : roles) classes.push_back({first, 'v', 'K', second});
      for (char second : roles.substr(roles.find(first))) {
        classes.push_back({first, second, 'v', 'K'});
      }
    }
  }
  return classes;
}

void PrintExamples(const char* kind, const std::vector<std::string>& positions) {
  const size_t step = positions.size() / kExamplesShown + 1;
  for (size_t index = 0; index < positions.size(); index += step) {
    std::cout << "  " << kind << '\t' << positions[index] << '\n';
  }
}

int Compare(const Arguments& arguments) {
  std::array tablebases = {Tablebase(Conduct::kHelpWhite), Tablebase(Conduct::kHelpBlack)};
  Tablebase best_play(Conduct::kBestPlay);
  const ComparisonPlan plan{static_cast<size_t>(arguments.stride), arguments.every_image,
                            static_cast<uint64_t>(arguments.max_nodes)};
  bool agreed = true;
  for (const std::string& name : Expanded(arguments.classes)) {
    const absl::StatusOr<MaterialClass> material = ParseMaterialClass(name);
    if (!material.ok()) return Fail("CLASS", material.status());
    if (arguments.longest) {
      std::cout << material->name() << ": " << LongestWin(*material, best_play) << '\n';
      continue;
    }
    for (Color winner : kColors) {
      const Comparison found = CompareWithProver(*material, winner, tablebases[winner], plan);
      std::cout << absl::StrFormat("%-8s %s: %9d winnable %9d unwinnable %7d open %d disagree\n",
                                   material->name(), ColorName(winner), found.winnable,
                                   found.unwinnable, found.open.size(), found.disagreements.size());
      PrintExamples("open", found.open);
      PrintExamples("disagrees", found.disagreements);
      std::cout.flush();
      agreed = agreed && found.disagreements.empty();
    }
  }
  return agreed ? kExitDone : kExitDisagreement;
}

void AddOptions(Command command) {
  auto arguments = std::make_shared<Arguments>();
  command.Texts("CLASS", arguments->classes, "Such as KNvKP or, in Horde, RBvKP; or \"three\"")
      .Require("CLASS")
      .Number("--stride", arguments->stride, 1, 1 << 30, "Take one position in this many")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 40, "The prover's budget")
      .Flag("--every-image", arguments->every_image, "Ask about each mirror image, not just one")
      .Flag("--longest", arguments->longest, "Only print each class's longest forced win")
      .Run([arguments] { return Compare(*arguments); });
}

}  // namespace
}  // namespace flagfall

int main(int argc, char** argv) {
  return flagfall::Command::Main(argc, argv, flagfall::AddOptions);
}
