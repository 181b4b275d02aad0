#include <algorithm>
#include <fstream>
#include <iostream>
#include <limits>
#include <memory>
#include <thread>

#include "absl/strings/str_split.h"
#include "adjudicator/audit/run/inputs.h"
#include "adjudicator/base/system_error.h"
#include "adjudicator/check/against.h"
#include "adjudicator/check/fixtures.h"
#include "adjudicator/check/junit.h"
#include "adjudicator/cli/check_text.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/effort_argument.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// A file of another kind altogether should not fill the screen.
constexpr int kMostUnreadableRowsShown = 20;

struct CheckArguments {
  std::vector<std::string> files;
  std::string against;
  std::string rules;
  std::string variants;
  std::string effort = "full";
  std::string junit;
  std::string save;
  int64_t max_nodes = kAnalysisNodes;
  int64_t threads = 0;
  int64_t count = 0;
  int64_t seed = 1;
  int64_t timeout = 10;
  bool strict = false;
  bool skip_unrelated = false;
};

class CheckRun {
 public:
  explicit CheckRun(const CheckArguments& arguments) : arguments_(arguments) {}

  int Run() {
    if (const int status = ReadOptions(); status != kExitDone) return status;
    for (const std::string& path : arguments_.files) Report(CheckFile(path, fixture_options_));
    if (!arguments_.against.empty()) QuestionChild();
    if (!arguments_.junit.empty())
      Write("--junit", arguments_.junit, WriteJunit(suites_, DescribeCheckEvidence));
    if (gravest_ == Grade::kUnreadable) return kExitBadInput;
    return gravest_ == Grade::kDisagreement ? kExitDisagreement : kExitDone;
  }

 private:
  static int Refuse(const std::string& place, const std::string& message) {
    return Fail(place, absl::InvalidArgumentError(message));
  }

  int ReadOptions() {
    if (arguments_.against.empty()) {
      if (arguments_.files.empty())
        return Refuse("check", "give files to check, or --against COMMAND");
      if (!arguments_.save.empty()) return Refuse("--save", "goes with --against");
      if (arguments_.count > 0) return Refuse("--count", "goes with --against");
    }
    for (const std::string& path : arguments_.files) {
      const absl::Status status = CheckNotOutput(path, {arguments_.junit, arguments_.save});
      if (!status.ok()) return Fail("", status);
    }
    const std::vector<std::string> names =
        absl::StrSplit(arguments_.variants, ',', absl::SkipWhitespace());
    for (const std::string& name : names) {
      const absl::StatusOr<Variant> variant = ParseVariant(name);
      if (!variant.ok()) return Fail("--variant", variant.status());
      variants_.push_back(*variant);
    }
    if (variants_.size() > 1 && !arguments_.files.empty())
      return Refuse("--variant", "files take only one");
    if (!variants_.empty()) fixture_options_.variant = variants_.front();
    if (!arguments_.rules.empty()) fixture_options_.rules = *ParseRuleBook(arguments_.rules);
    fixture_options_.effort = ChosenEffort(arguments_.effort);
    fixture_options_.max_nodes = arguments_.max_nodes;
    fixture_options_.threads = arguments_.threads > 0
                                   ? arguments_.threads
                                   : std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    fixture_options_.skip_unrelated = arguments_.skip_unrelated;
    return kExitDone;
  }

  void QuestionChild() {
    absl::StatusOr<AgainstReport> report = CheckAgainst({
        .command = arguments_.against,
        .rules = fixture_options_.rules.value_or(RuleBook::kFide),
        .variants = variants_,
        .seed = static_cast<uint64_t>(arguments_.seed),
        .count = static_cast<size_t>(arguments_.count),
        .patience = std::chrono::seconds(arguments_.timeout),
    });
    if (!report.ok()) {
      Report({"--against",
              {{Grade::kUnreadable, 0, "child", std::string(report.status().message())}}});
      return;
    }
    Report({"against", std::move(report->outcomes)}, /*brief_warnings=*/true);
    if (!arguments_.save.empty()) Write("--save", arguments_.save, report->fixtures);
    std::cerr << report->summary << '\n';
    if (arguments_.save.empty() && !report->fixtures.empty()) {
      std::cerr << "--save FILE writes the positions above as fixtures.\n";
    }
  }

  void Report(Suite suite, bool brief_warnings = false) {
    int unreadable = 0;
    for (Outcome& outcome : suite.outcomes) {
      if (outcome.grade == Grade::kWarning && arguments_.strict)
        outcome.grade = Grade::kDisagreement;
      gravest_ = std::max(gravest_, outcome.grade);
      if (outcome.grade == Grade::kDisagreement) {
        std::cout << DescribeOutcome(suite.name, outcome);
      } else if (outcome.grade == Grade::kWarning) {
        std::cerr << DescribeOutcome(suite.name, outcome, brief_warnings);
      } else if (outcome.grade == Grade::kUnreadable && ++unreadable <= kMostUnreadableRowsShown) {
        std::cerr << DescribeOutcome(suite.name, outcome);
      }
    }
    if (unreadable > kMostUnreadableRowsShown) {
      const int more = unreadable - kMostUnreadableRowsShown;
      std::cerr << DescribeOutcome(suite.name,
                                   {.message = std::to_string(more) + " more cannot be read"});
    }
    if (!arguments_.junit.empty()) suites_.push_back(std::move(suite));
  }

  void Write(const std::string& option, const std::string& path, const std::string& text) {
    std::ofstream file(path, std::ios::binary);
    if (file << text << std::flush) return;
    Fail(option, SystemError("write " + Quoted(path)));
    gravest_ = Grade::kUnreadable;
  }

  const CheckArguments& arguments_;
  std::vector<Variant> variants_;
  FixtureOptions fixture_options_;
  std::vector<Suite> suites_;
  Grade gravest_ = Grade::kPassed;
};

}  // namespace

void AddCheck(Command root) {
  auto arguments = std::make_shared<CheckArguments>();
  root.Subcommand("check", "Check a repository's fixtures, or question its implementation")
      .Texts("FILE", arguments->files,
             "Position files or PGN, plain or compressed; - is standard input")
      .Choice("--rules", arguments->rules, RuleBookKeys(),
              "The rule book; by default fide, but lichess for PGN")
      .Text("--variant", arguments->variants,
            "For rows that name none; with --against, the only ones to ask, with commas between")
      .Flag("--strict", arguments->strict,
            "Fail on warnings too: undetermined cases and missed draws")
      .Text("--junit", arguments->junit, "Also write the outcome to this file as JUnit XML")
      .Choice("--effort", arguments->effort, kEffortChoices,
              "For position files; below full, \"winnable\" passes unless it is disproved")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 60,
              "The budget for each fixture")
      .Number("--threads", arguments->threads, 1, 256,
              "For position files; by default one a core, up to 8")
      .Flag("--skip-unrelated", arguments->skip_unrelated,
            "Pass over files that are not PGN and state no answers")
      .Text("--against", arguments->against,
            "A shell command that answers questions on standard input")
      .Number("--count", arguments->count, 1, 2'000'000,
              "How many questions to ask; by default one round")
      .Number("--seed", arguments->seed, 0, std::numeric_limits<int64_t>::max(),
              "The same seed gives the same questions")
      .Number("--timeout", arguments->timeout, 1, 86'400, "Seconds to wait for each answer")
      .Text("--save", arguments->save, "Write a position of each kind of difference to this file")
      .Run([arguments] { return CheckRun(*arguments).Run(); });
}

}  // namespace flagfall
