// `audit`, and `merge`, which writes the same reports.
#include "adjudicator/audit/run/audit.h"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <memory>

#include "absl/strings/ascii.h"
#include "adjudicator/audit/run/merge.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/base/process.h"
#include "adjudicator/cli/audit_arguments.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

struct AuditReportArguments {
  std::string format;
  ReportOptions options;

  void AddTo(Command& command) {
    command
        .Choice("--format", format, {"text", "jsonl", "csv"},
                "How to write the findings; text by default")
        .Text("-o,--output", "FILE", options.findings_path, "Where to write them; - is stdout")
        .Text("--summary", "FILE", options.summary_path, "Write the counts to this JSON file")
        .Text("--html", "FILE", options.html_path, "Write a self-contained page to this file")
        .Text("--players", "FILE", options.players_path,
              "Write what wrong results cost each player to this CSV file")
        .Text("--ledger", "FILE", options.ledger_path,
              "Write both players of each wrongly scored game to this CSV file")
        .Force(options.force);
  }

  ReportOptions Parse() const {
    ReportOptions parsed = options;
    if (format == "jsonl") parsed.format = ReportFormat::kJsonLines;
    if (format == "csv") parsed.format = ReportFormat::kCsv;
    if (format.empty()) WarnIfNamedForAnotherFormat();
    return parsed;
  }

  void WarnIfNamedForAnotherFormat() const {
    constexpr std::pair<const char*, const char*> kOptionOfExtension[] = {
        {".csv", "--format csv"},
        {".jsonl", "--format jsonl"},
        {".json", "--format jsonl"},
        {".ndjson", "--format jsonl"},
        {".html", "--html FILE"}};
    const std::string extension =
        absl::AsciiStrToLower(std::filesystem::path(options.findings_path).extension().string());
    for (const auto& [known, option] : kOptionOfExtension) {
      if (extension != known) continue;
      std::cerr << "flagfall: " << Printable(options.findings_path)
                << ": warning: this is written as text; you may want " << option << '\n';
    }
  }
};

struct AuditArguments {
  std::vector<std::string> paths;
  AuditReportArguments report;
  SettingsArguments settings;
  std::vector<std::string> columns;
  bool certificates = false;
  bool every_game = false;
  int64_t threads = 0;
  MemoryArgument memory;
  std::string shard;
  std::string checkpoint;
  bool no_progress = false;
};

// Applies the memory limit, and returns how many threads fit into it with room left to search.
int FitAuditThreads(const AuditArguments& arguments) {
  constexpr size_t kBytesPerThread = 44 << 20;  // A frame of an archive, packed and unpacked.
  const size_t wanted = arguments.threads ? arguments.threads : std::min(UsableCores(), 16);
  arguments.memory.Apply(1, kBytesPerThread);
  const size_t spare = MemoryPool::OfProcess().capacity();
  const size_t threads = std::min(wanted, 1 + spare / 2 / kBytesPerThread);
  arguments.memory.Apply(static_cast<int>(threads), threads * kBytesPerThread);
  return static_cast<int>(threads);
}

int ConcludeAudit(const absl::StatusOr<AuditOutcome>& outcome, const ReportOptions& report) {
  if (outcome.ok() && (report.format != ReportFormat::kText || report.findings_path != "-")) {
    for (const std::string& note : outcome->notes) std::cerr << "flagfall: " << note << '\n';
    std::cerr << outcome->totals << '\n';
  }
  return ExitStatusOf(outcome);
}

int RunAudit(const AuditArguments& arguments) {
  AuditOptions options;
  options.settings = arguments.settings.Parse();
  options.settings.set_certificates(arguments.certificates);
  options.settings.set_every_game(arguments.every_game);
  for (const std::string& column : arguments.columns) options.settings.add_columns(ToUtf8(column));
  if (!arguments.shard.empty()) {
    const absl::StatusOr<v1::Shard> shard = ParseShard(arguments.shard);
    if (!shard.ok()) return Fail("", shard.status());
    options.shard = *shard;
  }
  options.threads = FitAuditThreads(arguments);
  options.checkpoint_path = arguments.checkpoint;
  options.show_progress = !arguments.no_progress;
  options.report = arguments.report.Parse();
  if (arguments.certificates && options.report.format != ReportFormat::kJsonLines) {
    std::cerr << "flagfall: warning: certificates are written only with --format jsonl\n";
  }
  return ConcludeAudit(Audit(arguments.paths, options), options.report);
}

}  // namespace

void AddAudit(Command root) {
  auto arguments = std::make_shared<AuditArguments>();
  Command command = root.Subcommand("audit", "Replay archives and report wrong timeout results");
  command
      .Texts("FILE", arguments->paths,
             "PGN, JSON, CSV, FENs or a daemon's log, compressed or not; a folder; - is stdin")
      .Require("FILE");
  arguments->report.AddTo(command);
  arguments->settings.AddTo(command);
  command
      .Texts("--column", arguments->columns,
             "What a column or key holds, such as result=outcome or moves=game; may be repeated",
             "FACT=NAME")
      .Flag("--every-game", arguments->every_game,
            "Also give a finding for each examined game that was fair")
      .Flag("--certificates", arguments->certificates,
            "Give each proof a certificate for `flagfall verify`; needs --format jsonl")
      .Number("--threads", arguments->threads, 1, 256, "Default: one a core, at most 16");
  arguments->memory.AddTo(command);
  command
      .Text("--shard", "I/N", arguments->shard,
            "I/N: audit the I-th of N parts, for `flagfall merge`")
      .Text("--checkpoint", "FILE", arguments->checkpoint,
            "Keep the work in this file, so that a later run reads only what is new")
      .Flag("--no-progress", arguments->no_progress, "Show no progress bar")
      .Example("flagfall audit tournament.pgn")
      .Example("flagfall audit month.pgn.zst --dead --html report.html --players players.csv")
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
  command.Example("flagfall merge parts/ --summary all.json --html all.html").Run([arguments] {
    const ReportOptions report = arguments->report.Parse();
    return ConcludeAudit(MergeAudits(arguments->paths, report), report);
  });
}

}  // namespace flagfall
