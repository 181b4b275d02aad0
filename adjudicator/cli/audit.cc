// `audit`, and `merge`, which writes the same reports.
#include "adjudicator/audit/run/audit.h"

#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "adjudicator/audit/run/merge.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/engine_arguments.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/protocol/ruling_message.h"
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
        .Text("-o,--output", options.findings_path, "Where to write them; - is stdout")
        .Text("--summary", options.summary_path, "Write the counts to this JSON file")
        .Text("--html", options.html_path, "Write a self-contained page to this file")
        .Text("--players", options.players_path,
              "Write what wrong results cost each player to this CSV file");
  }

  ReportOptions Parse() const {
    ReportOptions parsed = options;
    if (format == "jsonl") parsed.format = FindingsFormat::kJsonLines;
    if (format == "csv") parsed.format = FindingsFormat::kCsv;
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
  std::string effort;
  int64_t max_nodes = 0;
  std::string rules;
  bool resignations = false;
  bool all_endings = false;
  bool dead = false;
  bool certificates = false;
  bool no_verify = false;
  std::string variant;
  std::string piece_letters;
  std::string player;
  std::string since;
  std::string until;
  std::string speeds;
  int64_t threads = 0;
  MemoryArgument memory;
  std::string shard;
  std::string checkpoint;
  bool no_progress = false;
};

v1::AuditSettings SettingsOf(const AuditArguments& arguments) {
  v1::AuditSettings settings;
  if (!arguments.effort.empty()) {
    settings.set_effort(arguments.effort == "quick" ? v1::EFFORT_QUICK : v1::EFFORT_FULL);
  }
  settings.set_max_nodes(arguments.max_nodes);
  if (!arguments.rules.empty()) settings.set_rules(ToProto(*ParseRuleBook(arguments.rules)));
  settings.set_resignations(arguments.resignations);
  settings.set_all_endings(arguments.all_endings);
  settings.set_dead(arguments.dead);
  settings.set_certificates(arguments.certificates);
  settings.set_no_verify(arguments.no_verify);
  settings.set_variant(arguments.variant);
  settings.set_piece_letters(arguments.piece_letters);
  settings.set_player(arguments.player);
  settings.set_since(arguments.since);
  settings.set_until(arguments.until);
  for (absl::string_view speed : absl::StrSplit(arguments.speeds, ',', absl::SkipWhitespace())) {
    settings.add_speeds(std::string(absl::StripAsciiWhitespace(speed)));
  }
  return settings;
}

// Counts only the cores that a batch scheduler has granted.
int DefaultAuditThreads() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return std::clamp(CPU_COUNT(&cores), 1, 16);
}

// Applies the memory limit, and returns how many threads fit into it with room left to search.
int FitAuditThreads(const AuditArguments& arguments) {
  constexpr size_t kBytesPerThread = 44 << 20;  // A frame of an archive, packed and unpacked.
  const size_t wanted = arguments.threads ? arguments.threads : DefaultAuditThreads();
  arguments.memory.Apply(1, kBytesPerThread);
  const size_t spare = MemoryPool::OfProcess().capacity();
  const size_t threads = std::min(wanted, 1 + spare / 2 / kBytesPerThread);
  arguments.memory.Apply(static_cast<int>(threads), threads * kBytesPerThread);
  return static_cast<int>(threads);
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
  options.settings = SettingsOf(arguments);
  if (!arguments.shard.empty()) {
    const absl::StatusOr<ShardChoice> shard = ParseShard(arguments.shard);
    if (!shard.ok()) return Fail("", shard.status());
    options.shard = *shard;
  }
  options.threads = FitAuditThreads(arguments);
  options.checkpoint_path = arguments.checkpoint;
  options.show_progress = !arguments.no_progress;
  options.report = arguments.report.Parse();
  if (arguments.certificates && options.report.format != FindingsFormat::kJsonLines) {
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
  command.Flag("--resignations", arguments->resignations, "Audit resignations too (FIDE 5.1.2)")
      .Flag("--all-endings", arguments->all_endings,
            "Audit resignations, illegal moves, disconnections and other forfeits too")
      .Flag("--dead", arguments->dead,
            "Also find games that went on after neither side could win (FIDE 5.2.2)")
      .Text("--player", arguments->player, "Only this player's games")
      .Text("--since", arguments->since, "Only games from this date on: 2026-01-31, 2026-01, 2026")
      .Text("--until", arguments->until, "Only games up to and including this date")
      .Text("--speed", arguments->speeds,
            "Only ultraBullet, bullet, blitz, rapid, classical or correspondence games; "
            "several with commas between")
      .Choice("--rules", arguments->rules, RuleBookKeys(),
              "Check results against this book, not against the site's rule of the day")
      .Flag("--certificates", arguments->certificates,
            "Give each proof a certificate for `flagfall verify`; needs --format jsonl")
      .Flag("--no-verify", arguments->no_verify, kNoVerifyHelp)
      .Choice("--effort", arguments->effort, {"quick", "full"},
              "full, the default, settles every game; quick may miss some unfair wins")
      .Number("--max-nodes", arguments->max_nodes, 1, int64_t{1} << 50, "The budget of a search")
      .Text("--variant", arguments->variant, "For games and FENs that name none")
      .Text("--piece-letters", arguments->piece_letters,
            "The letters of king, queen, rook, bishop and knight: KDTLS for German moves")
      .Number("--threads", arguments->threads, 1, 256, "Default: one a core, at most 16");
  arguments->memory.AddTo(command);
  command.Text("--shard", arguments->shard, "I/N: audit the I-th of N parts, for `flagfall merge`")
      .Text("--checkpoint", arguments->checkpoint,
            "Save progress in this file, and resume from it; findings come at the end")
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
