#include <cstdio>
#include <memory>

#include "adjudicator/cli/command.h"
#include "adjudicator/rules/rule_book.h"
#include "tools/load/driver.h"

namespace flagfall {
namespace {

struct LoadArguments {
  std::string binary;
  std::string rules = RuleBookKey(RuleBook::kLichess);
  bool shadow = false;
  bool verify = false;
  std::string log;
  int64_t threads = 0;
  WorkloadOptions workload;
  Pace pace;
};

void PrintLatency(const char* name, const LatencyHistogram& latency) {
  if (latency.count() == 0) return;
  std::printf("%-10s %lu answered; median %.1f us, p99 %.1f us, worst %.1f us\n", name,
              latency.count(), latency.PercentileMicros(0.5), latency.PercentileMicros(0.99),
              latency.MaxMicros());
}

int RunLoad(const LoadArguments& arguments) {
  Workload workload;
  if (absl::Status status = workload.Load(arguments.workload); !status.ok()) {
    return Fail("", status);
  }
  std::vector<std::string> command = {arguments.binary, "serve", "--rules", arguments.rules};
  if (arguments.shadow) command.emplace_back("--shadow");
  if (arguments.verify) command.emplace_back("--verify");
  if (!arguments.log.empty()) command.push_back("--log=" + arguments.log);
  if (arguments.threads) command.push_back("--threads=" + std::to_string(arguments.threads));
  ChildProcess daemon;
  if (absl::Status status = daemon.Start(command); !status.ok()) {
    return Fail(arguments.binary, status);
  }
  const absl::StatusOr<LoadResult> result = Drive(daemon, workload, arguments.pace);
  if (!result.ok()) return Fail(arguments.binary, result.status());

  std::printf("requests   %ld in %.2f s, %.0f a second; one response each, %lu of them refusals\n",
              arguments.pace.requests, result->seconds, arguments.pace.requests / result->seconds,
              result->refused);
  PrintLatency("ordinary", result->ordinary);
  PrintLatency("hard", result->hard);
  PrintLatency("cut short", result->cut_short);
  std::printf("memory     %.1f MB after a tenth, %.1f MB at the end, %.1f MB at most\n",
              result->early_kilobytes / 1024.0, result->final_kilobytes / 1024.0,
              result->peak_kilobytes / 1024.0);
  return kExitDone;
}

void DeclareLoad(Command root) {
  auto arguments = std::make_shared<LoadArguments>();
  WorkloadOptions& workload = arguments->workload;
  Pace& pace = arguments->pace;
  root.Rename("load",
              "Drives `flagfall serve` through pipes, checks its responses, and times them.");
  root.Text("FLAGFALL", "", arguments->binary, "The binary")
      .Require("FLAGFALL")
      .Text("POSITIONS", "", workload.positions, "Rows of variant, FEN and the side that may win")
      .Require("POSITIONS")
      .Number("--requests", pace.requests, 1, 1'000'000'000, "How many to send")
      .Number("--in-flight", pace.in_flight, 1, 1'000'000, "The most that may be unanswered")
      .Number("--rate", pace.per_second, 1, 100'000'000, "Requests a second, answered or not")
      .Flag("--after-moves", workload.after_moves, "POSITIONS is PGN: report its games' moves")
      .Flag("--quick", workload.quick, "Report them with quick effort")
      .Text("--hard", "FILE", workload.hard, "Take 1% of the requests from this file")
      .Flag("--analyze-hard", workload.analyze_hard, "Send those as analyses, with their budget")
      .Flag("--malformed", workload.malformed, "Spoil 1% of the requests")
      .Number("--deadline-ms", workload.deadline_ms, 1, 1'000'000, "For every request")
      .Choice("--rules", arguments->rules, RuleBookKeys(), "For the daemon")
      .Flag("--shadow", arguments->shadow, "For the daemon")
      .Flag("--verify", arguments->verify, "For the daemon")
      .Text("--log", "FILE", arguments->log, "For the daemon")
      .Number("--threads", arguments->threads, 1, 256, "For the daemon")
      .Run([arguments] { return RunLoad(*arguments); });
}

}  // namespace
}  // namespace flagfall

int main(int argc, char** argv) {
  return flagfall::Command::Main(argc, argv, flagfall::DeclareLoad);
}
