#include <algorithm>
#include <cmath>
#include <iostream>
#include <limits>
#include <memory>
#include <numeric>
#include <vector>

#include "absl/strings/str_format.h"
#include "adjudicator/base/status.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/engine_arguments.h"
#include "adjudicator/engine/bench/corpus.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/codec.h"
#include "proto/flagfall/v1/bench.pb.h"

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

double Rounded(double value, double steps_per_unit) {
  return std::round(value * steps_per_unit) / steps_per_unit;
}

v1::Benchmark Summarize(BenchRound round) {
  std::vector<double>& micros = round.micros;
  std::ranges::sort(micros);
  const size_t count = micros.size();
  v1::Benchmark summary;
  summary.set_positions(count);
  summary.set_undetermined(round.undetermined);
  summary.set_mean_micros(Rounded(std::reduce(micros.begin(), micros.end()) / count, 1000));
  summary.set_p99_micros(Rounded(micros[(count - 1) * 99 / 100], 1000));
  summary.set_max_micros(Rounded(micros.back(), 1000));
  summary.set_mean_nodes(Rounded(static_cast<double>(round.nodes) / count, 10));
  return summary;
}

void PrintBench(const v1::Benchmark& summary) {
  std::cout << absl::StrFormat(
      "%d positions, %d undetermined: mean %.3f us (%.1f nodes), p99 %.3f us, worst %.3f us\n",
      summary.positions(), summary.undetermined(), summary.mean_micros(), summary.mean_nodes(),
      summary.p99_micros(), summary.max_micros());
  if (summary.has_signature()) std::cout << "Node signature: " << summary.signature() << '\n';
}

absl::StatusOr<std::vector<BenchQuestion>> ReadQuestions(const BenchArguments& arguments) {
  std::optional<Variant> variant;
  if (!arguments.variant.empty()) {
    ASSIGN_OR_RETURN(variant, At("--variant", ParseVariant(arguments.variant)));
  }
  std::vector<BenchQuestion> questions;
  if (arguments.file.empty()) {
    questions = BenchCorpus();
  } else {
    ASSIGN_OR_RETURN(const std::vector<Fixture> rows, ReadPositionFile(arguments.file, variant));
    for (const Fixture& row : rows) questions.push_back({row.pos, row.side});
  }
  std::erase_if(questions,
                [&](const BenchQuestion& row) { return variant && row.pos.variant != *variant; });
  return questions;
}

absl::StatusOr<int> RunBench(const BenchArguments& arguments) {
  ASSIGN_OR_RETURN(const std::vector<BenchQuestion> questions, ReadQuestions(arguments));
  if (questions.empty()) return Fail(arguments.file, Invalid("no positions to time"));

  Query query;
  query.limits.max_nodes = arguments.max_nodes;
  query.effort = ChosenEffort(arguments.effort);
  v1::Benchmark summary = Summarize(TimeProver(questions, query, arguments.rounds));
  if (arguments.file.empty()) summary.set_signature(NodeSignature());
  if (arguments.json) {
    std::cout << ToJson(summary) << '\n';
  } else {
    PrintBench(summary);
  }
  return kExitDone;
}

}  // namespace

void AddBench(Command root) {
  auto arguments = std::make_shared<BenchArguments>();
  root.Subcommand("bench", "Time the prover on a position file, on one thread")
      .ForDevelopers()
      .Text("FILE", "", arguments->file,
            "Rows of variant, FEN, side and answer (default: built-in positions, with their node "
            "signature)")
      .Choice("--effort", arguments->effort, kEffortChoices, "How hard to try")
      .Text("--variant", "NAME", arguments->variant, "Only the rows of this variant")
      .Number("--max-nodes", arguments->max_nodes, 1, std::numeric_limits<int64_t>::max(),
              "The budget at full effort")
      .Number("--rounds", arguments->rounds, 1, 100,
              "Passes over the file; each position keeps its best time")
      .Flag("--json", arguments->json, "Print one JSON object")
      .Example("flagfall bench")
      .Example("flagfall bench timeouts.tsv.gz --effort quick --json")
      .Run([arguments] { return RunBench(*arguments); });
}

}  // namespace flagfall
