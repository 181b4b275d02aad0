#include <algorithm>
#include <iostream>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/base/output_guard.h"
#include "adjudicator/base/process.h"
#include "adjudicator/base/status.h"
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

// What needs no conversion goes straight into the options.
struct CheckArguments {
  std::vector<std::string> files;
  FixtureOptions fixtures;
  AgainstOptions against;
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
  MemoryArgument memory;

  // Fills in the rest of the options.
  absl::Status Convert() {
    if (against.command.empty()) {
      if (files.empty()) return Invalid("check: give files to check, or --against COMMAND");
      if (!save.empty()) return Invalid("--save: goes with --against");
      if (count > 0) return Invalid("--count: goes with --against");
      if (!against.baseline.empty()) return Invalid("--baseline: goes with --against");
      if (question != "side") return Invalid("--question: goes with --against");
    }
    const std::vector<std::string> names = absl::StrSplit(variants, ',', absl::SkipWhitespace());
    for (const std::string& name : names) {
      ASSIGN_OR_RETURN(fixtures.variant, At("--variant", ParseVariant(name)));
      against.questions.variants.push_back(*fixtures.variant);
    }
    if (names.size() > 1 && !files.empty()) return Invalid("--variant: files take only one");
    if (!piece_letters.empty()) {
      ASSIGN_OR_RETURN(fixtures.piece_letters,
                       At("--piece-letters", PieceLetters::Parse(piece_letters)));
    }
    fixtures.rules = ChosenBook(rules);
    fixtures.effort = ChosenEffort(effort);
    fixtures.max_nodes = max_nodes;
    fixtures.threads = threads > 0 ? threads : std::min(UsableCores(), 8);
    against.rules = fixtures.book();
    against.questions.seed = seed;
    against.questions.count = count;
    against.questions.both_sides = question == "dead";
    against.patience = std::chrono::seconds(timeout);
    against.will_save = !save.empty();
    return absl::OkStatus();
  }
};

class CheckRun {
 public:
  explicit CheckRun(CheckArguments arguments) : arguments_(std::move(arguments)) {}

  absl::StatusOr<int> Run() {
    RETURN_IF_ERROR(arguments_.Convert());
    RETURN_IF_ERROR(OpenOutputs());
    FixtureOptions& options = arguments_.fixtures;
    arguments_.memory.Apply(options.threads,
                            kCheckBufferBytes + arguments_.count * sizeof(Question));
    std::optional<Against> against;
    if (!arguments_.against.command.empty()) options.against = &against.emplace(arguments_.against);
    for (const std::string& path : arguments_.files) {
      BeginSuite(path);
      CheckFile(path, options, [&](Outcome outcome) { Report(std::move(outcome)); });
      EndSuite();
    }
    if (against) ReportOnChild(against->Finish());
    if (junit_) NoteWritten("--junit", junit_->Close());
    if (gravest_ == Grade::kUnreadable) return kExitBadInput;
    return gravest_ == Grade::kDisagreement ? kExitDisagreement : kExitDone;
  }

 private:
  absl::Status OpenOutputs() {
    std::vector<std::string> inputs = arguments_.files;
    const AgainstOptions& against = arguments_.against;
    if (!against.baseline.empty()) inputs.push_back(against.baseline);
    for (const auto& word :
         absl::StrSplit(against.command, absl::ByAnyChar(" \t'\"<;|&"), absl::SkipEmpty())) {
      inputs.emplace_back(word);
    }
    const PlannedOutput junit{arguments_.junit, purpose::kJunit, arguments_.force};
    const PlannedOutput save{arguments_.save, purpose::kBaseline, arguments_.force};
    RETURN_IF_ERROR(CheckOutputs({junit, save}, inputs));
    if (!junit.path.empty()) {
      RETURN_IF_ERROR(At("--junit", junit_.emplace(junit).status()));
    }
    return save.path.empty() ? absl::OkStatus() : At("--save", saved_.emplace(save).status());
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
      std::cerr << DescribeOutcome(arguments_.against.baseline, remark);
    }
    std::cerr << report->summary << '\n';
    if (saved_) {
      saved_->Write(report->fixtures).IgnoreError();
      NoteWritten("--save", saved_->Close());
    } else if (arguments_.against.baseline.empty() && !report->fixtures.empty()) {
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

  CheckArguments arguments_;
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
      .Flag("--skip-unrelated", arguments->fixtures.skip_unrelated,
            "Pass over files that are not PGN and state no answers")
      .Text("--against", "COMMAND", arguments->against.command,
            "A shell command that answers questions on standard input")
      .Choice("--question", arguments->question, {"side", "dead"},
              "Ask whether one side can win, or whether either can")
      .Text("--baseline", "FILE", arguments->against.baseline,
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
