// The long trials of the checker.
#include <algorithm>
#include <ctime>
#include <iostream>
#include <map>
#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "adjudicator/certifier/certifier.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/verifier/fen.h"
#include "adjudicator/verifier/verifier.h"
#include "tests/prover/soundness/analyzers.h"
#include "tests/verifier/bridge.h"
#include "tests/verifier/forger.h"

namespace flagfall {
namespace {

struct TrialArguments {
  std::vector<std::string> files;
  std::string variant = "all";
  int64_t max_nodes = kAnalysisNodes;
  int64_t every = 1;
  int64_t neighbours = 0;
  int64_t tries = 100'000;
  int64_t seed = 1;
  int64_t most_leaves = 1'000'000;
  int64_t pieces = 4;
};

double ThreadMicros() {
  timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

bool NoneAccepted(const Forgeries& forgeries) {
  for (const v1::Certificate& forgery : forgeries.accepted) {
    std::cout << "ACCEPTED " << forgery.ShortDebugString() << '\n';
  }
  return forgeries.accepted.empty();
}

// Certificates, and the processor time to make and check them.
struct Costs {
  void Add(const v1::Certificate& certificate, double time) {
    micros.push_back(time);
    most_bytes = std::max(most_bytes, certificate.ByteSizeLong());
  }
  void Print(const std::string& name) {
    std::ranges::sort(micros);
    std::cout << absl::StrFormat(
        "  %-15s %7d accepted, median %9.1f us, most %9.0f us, %8d bytes\n", name, micros.size(),
        micros[micros.size() / 2], micros.back(), most_bytes);
  }

  std::vector<double> micros;
  size_t most_bytes = 0;
};

bool CoverFile(const std::vector<Fixture>& rows, const TrialArguments& arguments) {
  Prover prover;
  std::map<std::string, Costs> costs;
  std::map<Variant, Forger> forgers;
  int64_t rejected = 0;
  int64_t undetermined = 0;
  for (size_t index = 0; index < rows.size(); index += arguments.every) {
    const Fixture& row = rows[index];
    if (row.expected == Expectation::kWinnable) continue;
    const Question question{row.pos, row.side};
    const Query query = QueryOf(question, Effort::kFull, arguments.max_nodes);
    const Analysis analysis = prover.Analyze(row.pos, query);
    undetermined += analysis.verdict() == Verdict::kUndetermined;
    if (!analysis.proof()) continue;
    const double start = ThreadMicros();
    const absl::StatusOr<v1::Certificate> certificate = Certify(row.pos, query, *analysis.proof());
    const absl::Status verdict =
        certificate.ok() ? verifier::Verify(*certificate) : certificate.status();
    const double time = ThreadMicros() - start;
    if (!verdict.ok()) {
      ++rejected;
      std::cout << "REJECTED\t" << WriteQuestion(row.pos, row.side) << '\t'
                << ReasonKey(analysis.reason()) << '\t' << verdict.message() << std::endl;
      continue;
    }
    costs[ReasonKey(analysis.reason())].Add(*certificate, time);
    costs["all"].Add(*certificate, time);
    Forger& forger = forgers.try_emplace(row.pos.variant, row.pos.variant, 1).first->second;
    forger.Attack(question, *certificate, arguments.neighbours, 0);
  }
  for (auto& [name, each] : costs) each.Print(name);
  bool sound = true;
  int64_t exchanges = 0;
  for (const auto& [variant, forger] : forgers) {
    sound &= NoneAccepted(forger.forgeries());
    exchanges += forger.forgeries().exchanges;
  }
  std::cout << "  " << rejected << " not accepted, " << undetermined << " undetermined; "
            << exchanges << " exchanges for a winnable neighbour" << std::endl;
  return sound && rejected == 0 && !costs.empty();
}

int Cover(const TrialArguments& arguments) {
  bool passed = true;
  for (const std::string& path : arguments.files) {
    const absl::StatusOr<std::vector<Fixture>> rows = ReadPositionFile(path);
    if (!rows.ok()) return Fail("", rows.status());
    std::cout << path << '\n';
    passed &= CoverFile(*rows, arguments);
  }
  return passed ? kExitDone : kExitDisagreement;
}

// Runs `trial` in each variant that was asked for.
int InVariants(const TrialArguments& arguments, const std::function<bool(Variant)>& trial) {
  bool passed = true;
  if (arguments.variant == "all") {
    for (Variant variant : kVariants) passed &= trial(variant);
  } else {
    const absl::StatusOr<Variant> variant = ParseVariant(arguments.variant);
    if (!variant.ok()) return Fail("--variant", variant.status());
    passed = trial(*variant);
  }
  return passed ? kExitDone : kExitDisagreement;
}

int Forge(const TrialArguments& arguments) {
  return InVariants(arguments, [&](Variant variant) {
    Forger forger(variant, arguments.seed * kVariants.size() + static_cast<int>(variant));
    forger.Fuzz(arguments.tries);
    const Forgeries& forgeries = forger.forgeries();
    std::cout << VariantKey(variant) << ": " << forgeries.exchanges << " exchanges, "
              << forgeries.mutations << " mutations, " << forgeries.stopped_at_limit
              << " stopped at the limit, " << forgeries.accepted.size() << " accepted" << std::endl;
    return NoneAccepted(forgeries);
  });
}

int Induce(const TrialArguments& arguments) {
  return InVariants(arguments, [&](Variant variant) {
    if (HasStandardRules(variant) && variant != Variant::kStandard) return true;
    const Enumeration result = EnumeratePlacements(variant, arguments.pieces, CheckerDeniesWin());
    std::cout << VariantKey(variant) << ": " << result.positions << " positions, "
              << (result.failure.empty() ? "no win" : "FAILED at " + result.failure) << std::endl;
    return result.failure.empty();
  });
}

int BuildHordeMates(const TrialArguments& arguments) {
  const HordeTableTrial trial = TryHordeTable(kAllSquares, arguments.pieces, CheckerDeniesWin());
  std::cout << trial.classes << " pairs of armies, "
            << (trial.failure.empty() ? "no mate" : "FAILED at " + trial.failure) << '\n';
  return trial.failure.empty() ? kExitDone : kExitDisagreement;
}

// A file is named after its variant, and has lines "epd FEN" and "perft DEPTH COUNT".
int CountLeaves(const TrialArguments& arguments) {
  int passed = 0;
  int failed = 0;
  for (const std::string& path : arguments.files) {
    const absl::StatusOr<std::string> text = ReadTextFile(path);
    if (!text.ok()) return Fail(path, text.status());
    const size_t name = path.rfind('/') + 1;
    const Variant variant =
        ParseVariant(path.substr(name, path.rfind('.') - name)).value_or(Variant::kStandard);
    std::string fen;
    for (const std::string& line : std::vector<std::string>(absl::StrSplit(*text, '\n'))) {
      if (line.starts_with("epd ")) {
        const absl::StatusOr<Position> pos = ParseFen(line.substr(4), variant);
        if (!pos.ok()) return Fail(path, pos.status());
        fen = WriteFen(*pos);
      }
      const std::vector<std::string> words = absl::StrSplit(line, ' ');
      int depth = 0;
      int64_t leaves = 0;
      if (words.size() != 3 || words[0] != "perft" || !absl::SimpleAtoi(words[1], &depth) ||
          !absl::SimpleAtoi(words[2], &leaves) || leaves > arguments.most_leaves) {
        continue;
      }
      const auto setup = verifier::ReadFen(fen, *verifier::ReadVariant(VariantKey(variant)));
      const bool agrees = setup.ok() && std::cmp_equal(CheckerPerft(setup->pos, depth), leaves);
      ++(agrees ? passed : failed);
      if (!agrees) std::cout << path << ": " << fen << " differs at depth " << depth << '\n';
    }
  }
  std::cout << "the checker's perft: " << passed << " passed, " << failed << " failed\n";
  return failed == 0 && passed > 0 ? kExitDone : kExitDisagreement;
}

void AddTrials(Command root) {
  root.Rename("trials", "The long trials of the checker of certificates");
  const auto arguments = std::make_shared<TrialArguments>();
  constexpr int64_t kHuge = int64_t{1} << 50;
  root.Subcommand("cover", "Make and check a certificate for each unwinnable row, and time that")
      .Texts("FILE", arguments->files, "Position files")
      .Require("FILE")
      .Number("--max-nodes", arguments->max_nodes, 1, kHuge, "The prover's budget")
      .Number("--every", arguments->every, 1, kHuge, "Take only every so many rows")
      .Number("--neighbours", arguments->neighbours, 0, 1000,
              "Try so many neighbours of each row; a winnable one must not pass for it")
      .Run([arguments] { return Cover(*arguments); });
  root.Subcommand("forge", "Offer mutated certificates for positions that have a winning line")
      .Text("--variant", "NAME", arguments->variant, "A Lichess variant, or all")
      .Number("--tries", arguments->tries, 1, kHuge, "In each variant")
      .Number("--seed", arguments->seed, 0, kHuge, "For the random choices")
      .Run([arguments] { return Forge(*arguments); });
  root.Subcommand("induction", "Hold the material lemmas to every placement of a few pieces")
      .Text("--variant", "NAME", arguments->variant, "A Lichess variant, or all")
      .Number("--pieces", arguments->pieces, 2, 5, "Kings included")
      .Run([arguments] { return Induce(*arguments); });
  root.Subcommand("horde", "Try to set up a mate wherever the Horde table denies one")
      .Number("--pieces", arguments->pieces, 0, 8, "The most that Black has besides the king")
      .Run([arguments] { return BuildHordeMates(*arguments); });
  root.Subcommand("perft", "Hold the checker's moves to known counts")
      .Texts("FILE", arguments->files, "Files of counts, each named after its variant")
      .Require("FILE")
      .Number("--most", arguments->most_leaves, 1, kHuge, "Skip larger counts")
      .Run([arguments] { return CountLeaves(*arguments); });
}

}  // namespace
}  // namespace flagfall

int main(int argc, char** argv) { return flagfall::Command::Main(argc, argv, flagfall::AddTrials); }
