// `audit`, and `merge`, which writes the same reports.
#include "adjudicator/audit/run/audit.h"

#include <sched.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "adjudicator/audit/report/wording.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/effort_argument.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

struct AuditReportArguments {
  std::string format = "text";
  ReportOptions options;

  void AddTo(Command& command) {
    command.Choice("--format", format, {"text", "jsonl", "csv"}, "How to write the findings")
        .Text("-o,--output", options.findings_path, "Where to write them; - is stdout")
        .Text("--summary", options.summary_path, "Write the counts to this JSON file")
        .Text("--html", options.html_path, "Write a self-contained page to this file");
  }

  ReportOptions Parse() const {
    ReportOptions parsed = options;
    if (format == "jsonl") parsed.format = FindingsFormat::kJsonLines;
    if (format == "csv") parsed.format = FindingsFormat::kCsv;
    return parsed;
  }
};

struct AuditArguments {
  std::vector<std::string> paths;
  AuditReportArguments report;
  std::string effort = "quick";
  int64_t max_nodes = 0;
  std::string rules;
  bool resignations = false;
  std::string variant;
  int64_t threads = 0;
  std::string shard;
  std::string checkpoint;
  bool no_progress = false;
};

// Counts only the cores that a batch scheduler has granted. Each thread may hold a 32 MiB frame.
int DefaultAuditThreads() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return std::clamp(CPU_COUNT(&cores), 1, 16);
}

int ConcludeAudit(const absl::StatusOr<AuditOutcome>& outcome, const ReportOptions& report) {
  if (!outcome.ok()) {
    return Fail("", absl::UnknownError(Printable(std::string(outcome.status().message()))));
  }
  for (const std::string& warning : outcome->warnings) std::cerr << "flagfall: " << warning << '\n';
  if (report.format != FindingsFormat::kText || report.findings_path != "-") {
    std::cerr << outcome->totals << '\n';
  }
  for (const std::string& error : outcome->errors) Fail("", absl::DataLossError(error));
  return outcome->errors.empty() ? kExitDone : kExitBadInput;
}

int RunAudit(const AuditArguments& arguments) {
  AuditOptions options;
  options.judge.effort = ChosenEffort(arguments.effort);
  options.judge.max_nodes = arguments.max_nodes;
  if (!arguments.rules.empty()) options.judge.rules = *ParseRuleBook(arguments.rules);
  options.judge.resignations = arguments.resignations;
  if (!arguments.variant.empty()) {
    const absl::StatusOr<Variant> variant = ParseVariant(arguments.variant);
    if (!variant.ok()) return Fail("--variant", variant.status());
    options.variant = *variant;
  }
  if (!arguments.shard.empty()) {
    const absl::StatusOr<ShardChoice> shard = ParseShard(arguments.shard);
    if (!shard.ok()) return Fail("", shard.status());
    options.shard = *shard;
  }
  options.threads = arguments.threads ? static_cast<int>(arguments.threads) : DefaultAuditThreads();
  options.checkpoint_path = arguments.checkpoint;
  options.show_progress = !arguments.no_progress;
  options.report = arguments.report.Parse();
  return ConcludeAudit(Audit(arguments.paths, options), options.report);
}

}  // namespace

void AddAudit(Command root) {
  auto arguments = std::make_shared<AuditArguments>();
  Command command = root.Subcommand("audit", "Replay archives and report wrong timeout results");
  command
      .Texts("FILE", arguments->paths,
             "PGN, JSON, FENs or a daemon's log, compressed or not; a folder; - is stdin")
      .Require("FILE");
  arguments->report.AddTo(command);
  command
      .Choice("--effort", arguments->effort, {"quick", "full"},
              "quick tries the cheap proofs; full settles every game")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 50, "The budget of a search")
      .Choice("--rules", arguments->rules, RuleBookKeys(),
              "Check results against this book, not against the site's rule of the day")
      .Flag("--resignations", arguments->resignations, "Audit resignations too (FIDE 5.1.2)")
      .Text("--variant", arguments->variant, "For games and FENs that name none")
      .Number("--threads", arguments->threads, 1, 256, "Default: one a core, at most 16")
      .Text("--shard", arguments->shard, "I/N: audit the I-th of N parts, for `flagfall merge`")
      .Text("--checkpoint", arguments->checkpoint,
            "Save progress in this file, and resume from it; findings come at the end")
      .Flag("--no-progress", arguments->no_progress, "Show no progress bar")
      .Run([arguments] { return RunAudit(*arguments); });
}

void AddMerge(Command root) {
  auto arguments = std::make_shared<AuditArguments>();
  Command command = root.Subcommand("merge", "Join audits that were run apart into one report");
  command
      .Texts("FILE", arguments->paths,
             "Each part's --summary and its findings in --format jsonl, or a folder of them")
      .Require("FILE");
  arguments->report.AddTo(command);
  command.Run([arguments] {
    const ReportOptions report = arguments->report.Parse();
    return ConcludeAudit(MergeAudits(arguments->paths, report), report);
  });
}

}  // namespace flagfall
