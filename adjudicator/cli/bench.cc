#include <algorithm>
#include <chrono>
#include <iostream>
#include <limits>
#include <memory>
#include <numeric>
#include <vector>

#include "absl/strings/str_format.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/effort_argument.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/prover.h"

namespace flagfall {
namespace {

struct BenchArguments {
  std::string file;
  std::string effort = "full";
  std::string variant;
  int64_t max_nodes = kAnalysisNodes;
  int64_t rounds = 1;
  bool json = false;
};

struct BenchRound {
  std::vector<double> micros;
  size_t undetermined = 0;
  uint64_t nodes = 0;
};

// Each time includes one reading of the clock.
BenchRound TimeQueries(const std::vector<Fixture>& fixtures, Query query, Prover& prover) {
  BenchRound round{std::vector<double>(fixtures.size())};
  auto last = std::chrono::steady_clock::now();
  for (size_t index = 0; index < fixtures.size(); ++index) {
    query.winner = fixtures[index].side;
    const Analysis analysis = prover.Analyze(fixtures[index].pos, query);
    round.undetermined += analysis.verdict() == Verdict::kUndetermined;
    round.nodes += analysis.nodes;
    const auto now = std::chrono::steady_clock::now();
    round.micros[index] = std::chrono::duration<double, std::micro>(now - last).count();
    last = now;
  }
  return round;
}

void PrintBench(BenchRound round, bool json) {
  std::vector<double>& micros = round.micros;
  std::ranges::sort(micros);
  const size_t count = micros.size();
  const double mean = std::reduce(micros.begin(), micros.end()) / count;
  const double p99 = micros[(count - 1) * 99 / 100];
  const double nodes = static_cast<double>(round.nodes) / count;
  if (json) {
    std::cout << absl::StrFormat(
        R"({"positions":%d,"undetermined":%d,"meanMicros":%.3f,"p99Micros":%.3f,"maxMicros":%.3f,)"
        R"("meanNodes":%.1f})",
        count, round.undetermined, mean, p99, micros.back(), nodes);
  } else {
    std::cout << absl::StrFormat(
        "%d positions, %d undetermined: mean %.3f us (%.1f nodes), p99 %.3f us, worst %.3f us",
        count, round.undetermined, mean, nodes, p99, micros.back());
  }
  std::cout << '\n';
}

int RunBench(const BenchArguments& arguments) {
  std::optional<Variant> variant;
  if (!arguments.variant.empty()) {
    const absl::StatusOr<Variant> named = ParseVariant(arguments.variant);
    if (!named.ok()) return Fail("--variant", named.status());
    variant = *named;
  }
  absl::StatusOr<std::vector<Fixture>> fixtures = ReadPositionFile(arguments.file, variant);
  if (!fixtures.ok()) return Fail("", fixtures.status());
  std::erase_if(*fixtures,
                [&](const Fixture& row) { return variant && row.pos.variant != *variant; });
  if (fixtures->empty()) return Fail(arguments.file, absl::NotFoundError("no positions to time"));

  Query query;
  query.limits.max_nodes = arguments.max_nodes;
  query.effort = ChosenEffort(arguments.effort);
  Prover prover;
  BenchRound best = TimeQueries(*fixtures, query, prover);
  for (int64_t round = 1; round < arguments.rounds; ++round) {
    std::ranges::transform(best.micros, TimeQueries(*fixtures, query, prover).micros,
                           best.micros.begin(), std::ranges::min);
  }
  PrintBench(std::move(best), arguments.json);
  return kExitDone;
}

}  // namespace

void AddBench(Command root) {
  auto arguments = std::make_shared<BenchArguments>();
  root.Subcommand("bench", "Time the prover on a position file, on one thread")
      .Text("FILE", arguments->file, "Rows of variant, FEN, side and answer")
      .Require("FILE")
      .Choice("--effort", arguments->effort, kEffortChoices, "How hard to try")
      .Text("--variant", arguments->variant, "Only the rows of this variant")
      .Number("--max-nodes", arguments->max_nodes, 1, std::numeric_limits<int64_t>::max(),
              "The budget at full effort")
      .Number("--rounds", arguments->rounds, 1, 100,
              "Passes over the file; each position keeps its best time")
      .Flag("--json", arguments->json, "Print one JSON object")
      .Run([arguments] { return RunBench(*arguments); });
}

}  // namespace flagfall
