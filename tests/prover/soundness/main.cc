// The soundness fuzzer.
#include <iostream>
#include <memory>

#include "absl/strings/str_format.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "tests/prover/soundness/examiner.h"

namespace flagfall {
namespace {

struct Arguments {
  bool fuzz = true;
  std::string variant = "all";
  std::string effort;
  std::vector<std::string> files;
  int64_t seed = 1;
  int64_t proofs = 10'000;
  int64_t max_nodes = 0;
  int64_t states = 0;
};

void Print(Variant variant, const Findings& findings) {
  for (const std::string& fault : findings.faults) std::cout << fault << '\n';
  const auto print_row = [](const std::string& name, const ProofCounts& counts) {
    std::cout << absl::StrFormat(
        "  %-14s %8d proofs, %8d accepted; search: %8d complete %8d up to the limit %4d refuted\n",
        name, counts.Total(), counts.accepted, counts.complete, counts.up_to_limit, counts.refuted);
  };
  std::cout << VariantKey(variant) << ": " << findings.questions << " questions, " << findings.lines
            << " lines replayed, " << findings.faults.size() << " faults\n";
  ProofCounts all;
  for (const auto& [reason, counts] : findings.by_reason) {
    print_row(ReasonKey(reason), counts);
    all = {all.complete + counts.complete, all.up_to_limit + counts.up_to_limit,
           all.refuted + counts.refuted, all.accepted + counts.accepted};
  }
  print_row("all", all);
  std::cout.flush();
}

Analyzer ChosenAnalyzer(const Arguments& arguments) {
  if (arguments.effort == "blockade") return BlockadeAlone();
  if (arguments.effort == "relaxed") return RelaxedSearchAlone(arguments.max_nodes);
  return WholeProver(arguments.effort == "full" ? Effort::kFull : Effort::kQuick,
                     arguments.max_nodes);
}

Findings ExamineVariant(Variant variant, const Arguments& arguments,
                        const std::vector<Question>& given) {
  Examiner examiner(ChosenAnalyzer(arguments), arguments.states);
  Breeder breeder(variant, arguments.seed * kVariants.size() + static_cast<int>(variant));
  for (const Question& question : given) {
    const bool own = question.pos.variant == variant;
    if (!arguments.fuzz && own) examiner.Examine(question);
    if (arguments.fuzz && (own || HasStandardRules(question.pos.variant))) {
      breeder.AddSeed(question);
    }
  }
  if (arguments.fuzz) examiner.Fuzz(breeder, arguments.proofs);
  return examiner.findings();
}

int Run(const Arguments& arguments) {
  std::vector<Variant> variants(kVariants.begin(), kVariants.end());
  if (arguments.variant != "all") {
    const absl::StatusOr<Variant> variant = ParseVariant(arguments.variant);
    if (!variant.ok()) return Fail("--variant", variant.status());
    variants = {*variant};
  }
  std::vector<Question> given;
  for (const std::string& path : arguments.files) {
    const absl::StatusOr<std::vector<Fixture>> fixtures = ReadPositionFile(path);
    if (!fixtures.ok()) return Fail("", fixtures.status());
    for (const Fixture& fixture : *fixtures) {
      if (arguments.fuzz && fixture.expected == Expectation::kWinnable) continue;
      given.push_back({fixture.pos, fixture.side});
    }
  }
  bool sound = true;
  for (Variant variant : variants) {
    const Findings findings = ExamineVariant(variant, arguments, given);
    if (findings.questions > 0) Print(variant, findings);
    sound = sound && findings.faults.empty();
  }
  return sound ? kExitDone : kExitDisagreement;
}

void AddSharedOptions(Command& command, const std::shared_ptr<Arguments>& arguments) {
  command.Text("--variant", "NAME", arguments->variant, "A Lichess variant, or all")
      .Choice("--effort", arguments->effort, {"quick", "full", "blockade", "relaxed"},
              "The prover's effort, or one of its rules alone")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 40, "The budget of a search")
      .Number("--states", arguments->states, 0, 1'000'000'000,
              "Where plain search gives up; a state takes about 90 bytes. 0 asks only the checker")
      .Run([arguments] { return Run(*arguments); });
}

void AddModes(Command root) {
  auto fuzzing = std::make_shared<Arguments>(
      Arguments{.effort = "quick", .files = {}, .max_nodes = 1000, .states = 1500});
  Command fuzz = root.Subcommand("fuzz", "Breed unwinnable positions and test each proof");
  fuzz.Texts("FILE", fuzzing->files, "More seeds: rows of variant, FEN and side")
      .Number("--seed", fuzzing->seed, 0, int64_t{1} << 56, "For the random choices")
      .Number("--proofs", fuzzing->proofs, 1, 1'000'000'000, "How many to test in each variant");
  AddSharedOptions(fuzz, fuzzing);

  auto confirming = std::make_shared<Arguments>(Arguments{.fuzz = false,
                                                          .effort = "full",
                                                          .files = {},
                                                          .max_nodes = kAnalysisNodes,
                                                          .states = 2'000'000});
  Command confirm = root.Subcommand("confirm", "Test every answer on the positions of some files");
  confirm.Texts("FILE", confirming->files, "Rows of variant, FEN and side").Require("FILE");
  AddSharedOptions(confirm, confirming);
}

}  // namespace
}  // namespace flagfall

int main(int argc, char** argv) { return flagfall::Command::Main(argc, argv, flagfall::AddModes); }
