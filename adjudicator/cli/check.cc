#include <algorithm>
#include <iostream>
#include <limits>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/base/output_guard.h"
#include "adjudicator/check/against.h"
#include "adjudicator/check/fixtures.h"
#include "adjudicator/check/junit.h"
#include "adjudicator/cli/check_text.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/engine_arguments.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// A file of another kind altogether should not fill the screen.
constexpr int kMostUnreadableRowsShown = 20;
// For the text in hand and its rows, or for one round of questions.
constexpr size_t kCheckBufferBytes = 12 << 20;

struct CheckArguments {
  std::vector<std::string> files;
  std::string against;
  std::string baseline;
  std::string question = "side";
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
  std::string piece_letters;
  bool force = false;
  bool strict = false;
  bool skip_unrelated = false;
  MemoryArgument memory;
};

class CheckRun {
 public:
  explicit CheckRun(const CheckArguments& arguments) : arguments_(arguments) {}

  int Run() {
    if (const int status = ReadOptions(); status != kExitDone) return status;
    if (const int status = OpenOutputs(); status != kExitDone) return status;
    arguments_.memory.Apply(fixture_options_.threads,
                            kCheckBufferBytes + arguments_.count * sizeof(Question));
    std::optional<Against> against;
    if (!arguments_.against.empty())
      fixture_options_.against = &against.emplace(AgainstOptionsOf());
    for (const std::string& path : arguments_.files) {
      BeginSuite(path);
      CheckFile(path, fixture_options_, [&](Outcome outcome) { Report(std::move(outcome)); });
      EndSuite();
    }
    if (against) ReportOnChild(against->Finish());
    if (junit_) NoteWritten("--junit", junit_->Close());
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
      if (!arguments_.baseline.empty()) return Refuse("--baseline", "goes with --against");
      if (arguments_.question != "side") return Refuse("--question", "goes with --against");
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
    if (!arguments_.piece_letters.empty()) {
      absl::StatusOr<PieceLetters> letters = PieceLetters::Parse(arguments_.piece_letters);
      if (!letters.ok()) return Fail("--piece-letters", letters.status());
      fixture_options_.piece_letters = *std::move(letters);
    }
    fixture_options_.effort = ChosenEffort(arguments_.effort);
    fixture_options_.max_nodes = arguments_.max_nodes;
    fixture_options_.threads = arguments_.threads > 0
                                   ? arguments_.threads
                                   : std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    fixture_options_.skip_unrelated = arguments_.skip_unrelated;
    return kExitDone;
  }

  int OpenOutputs() {
    std::vector<std::string> inputs = arguments_.files;
    if (!arguments_.baseline.empty()) inputs.push_back(arguments_.baseline);
    for (const auto& word :
         absl::StrSplit(arguments_.against, absl::ByAnyChar(" \t'\"<;|&"), absl::SkipEmpty())) {
      inputs.emplace_back(word);
    }
    const PlannedOutput junit{arguments_.junit, purpose::kJunit, arguments_.force};
    const PlannedOutput save{arguments_.save, purpose::kBaseline, arguments_.force};
    const absl::Status allowed = CheckOutputs({junit, save}, inputs);
    if (!allowed.ok()) return Fail("", allowed);
    if (!arguments_.junit.empty() && !junit_.emplace(junit).status().ok()) {
      return Fail("--junit", junit_->status());
    }
    if (!arguments_.save.empty() && !saved_.emplace(save).status().ok()) {
      return Fail("--save", saved_->status());
    }
    return kExitDone;
  }

  AgainstOptions AgainstOptionsOf() const {
    return {.command = arguments_.against,
            .rules = fixture_options_.rules.value_or(RuleBook::kFide),
            .questions = {.variants = variants_,
                          .seed = static_cast<uint64_t>(arguments_.seed),
                          .count = static_cast<size_t>(arguments_.count),
                          .both_sides = arguments_.question == "dead"},
            .patience = std::chrono::seconds(arguments_.timeout),
            .baseline = arguments_.baseline,
            .will_save = saved_.has_value()};
  }

  void ReportOnChild(const absl::StatusOr<AgainstReport>& report) {
    if (!report.ok()) {
      BeginSuite("--against");
      Report({Grade::kUnreadable, 0, "child", std::string(report.status().message())});
      return;
    }
    BeginSuite("against");
    for (const Outcome& outcome : report->outcomes) Report(outcome, /*brief_warning=*/true);
    for (const Outcome& remark : report->remarks) {
      std::cerr << DescribeOutcome(arguments_.baseline, remark);
    }
    std::cerr << report->summary << '\n';
    if (saved_) {
      saved_->Write(report->fixtures).IgnoreError();
      NoteWritten("--save", saved_->Close());
    } else if (arguments_.baseline.empty() && !report->fixtures.empty()) {
      std::cerr << "--save FILE writes the positions above, for use as fixtures or a --baseline.\n";
    }
  }

  void BeginSuite(const std::string& name) {
    suite_ = name;
    unreadable_ = 0;
    if (junit_) junit_->BeginSuite(name);
  }

  void Report(Outcome outcome, bool brief_warning = false) {
    if (outcome.grade == Grade::kWarning && arguments_.strict) outcome.grade = Grade::kDisagreement;
    gravest_ = std::max(gravest_, outcome.grade);
    const bool is_brief = brief_warning && outcome.grade == Grade::kWarning;
    std::string details;
    if (outcome.evidence) {
      details = is_brief ? absl::StrCat("    ", WriteFen(outcome.evidence->question.pos), "\n")
                         : describer_.Describe(*outcome.evidence);
    }
    if (junit_) junit_->Add(outcome, details);
    // A fault of the whole file is always shown.
    const bool is_unreadable_row = outcome.grade == Grade::kUnreadable && outcome.line > 0;
    if (outcome.grade == Grade::kPassed ||
        (is_unreadable_row && ++unreadable_ > kMostUnreadableRowsShown))
      return;
    (outcome.grade == Grade::kDisagreement ? std::cout : std::cerr)
        << DescribeOutcome(suite_, outcome) << details;
  }

  void EndSuite() const {
    const int64_t hidden = unreadable_ - kMostUnreadableRowsShown;
    if (hidden <= 0) return;
    std::cerr << DescribeOutcome(suite_, {.message = absl::StrCat(hidden, " more cannot be read")});
  }

  void NoteWritten(const std::string& option, const absl::Status& status) {
    if (status.ok()) return;
    Fail(option, status);
    gravest_ = Grade::kUnreadable;
  }

  const CheckArguments& arguments_;
  std::vector<Variant> variants_;
  FixtureOptions fixture_options_;
  EvidenceDescriber describer_;
  std::optional<JunitWriter> junit_;
  std::optional<OutputFile> saved_;
  std::string suite_;
  int64_t unreadable_ = 0;  // In this suite.
  Grade gravest_ = Grade::kPassed;
};

}  // namespace

void AddCheck(Command root) {
  auto arguments = std::make_shared<CheckArguments>();
  Command check =
      root.Subcommand("check", "Check a repository's fixtures, or question its implementation");
  arguments->memory.AddTo(check);
  check
      .Texts("FILE", arguments->files,
             "Position files or PGN, plain or compressed; - is standard input")
      .Choice(
          "--rules", arguments->rules, RuleBookKeys(),
          "The rule book; by default fide, and a game fails where `audit` names a wronged player")
      .Text("--variant", "NAME", arguments->variants,
            "For rows that name none; with --against, the only ones to ask, with commas between")
      .Flag("--strict", arguments->strict,
            "Fail on warnings too: undetermined cases, missed draws and empty files")
      .Text("--junit", "FILE", arguments->junit, "Also write the outcome to this file as JUnit XML")
      .Choice("--effort", arguments->effort, kEffortChoices,
              "For position files; below full, \"winnable\" passes unless it is disproved")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 60,
              "The budget for each fixture")
      .Number("--threads", arguments->threads, 1, 256,
              "For position files; by default one a core, up to 8")
      .Flag("--skip-unrelated", arguments->skip_unrelated,
            "Pass over files that are not PGN and state no answers")
      .Text("--against", "COMMAND", arguments->against,
            "A shell command that answers questions on standard input")
      .Choice("--question", arguments->question, {"side", "dead"},
              "Ask whether one side can win, or whether either can")
      .Text("--baseline", "FILE", arguments->baseline,
            "Accept the kinds of difference that --save wrote to this file")
      .Number("--count", arguments->count, 1, 2'000'000,
              "How many questions to ask; by default one round")
      .Number("--seed", arguments->seed, 0, std::numeric_limits<int64_t>::max(),
              "The same seed gives the same questions")
      .Number("--timeout", arguments->timeout, 1, 86'400, "Seconds to wait for each answer")
      .Text("--save", "FILE", arguments->save,
            "Write a position of each kind of difference to this file")
      .Text("--piece-letters", "LETTERS", arguments->piece_letters, kPieceLettersHelp)
      .Force(arguments->force)
      .Example("flagfall check --strict fixtures/*.tsv games/*.pgn")
      .Example("flagfall check --against 'python3 adapter.py' --save .flagfall-baseline")
      .Example("flagfall check --against 'python3 adapter.py' --baseline .flagfall-baseline")
      .Run([arguments] { return CheckRun(*arguments).Run(); });
}

}  // namespace flagfall
