#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <thread>

#include "adjudicator/cli/command.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/daemon/server.h"
#include "adjudicator/games/output_guard.h"

namespace flagfall {
namespace {

struct ServeArguments {
  bool json = false;
  std::string rules = RuleBookKey(RuleBook::kLichess);
  bool shadow = false;
  std::string shadow_rules;
  bool verify = false;
  int64_t threads = 0;
  MemoryArgument memory;
  std::string log;
  std::string metrics;
  int64_t drain_ms = ServeOptions().drain.count();
};

// A sidecar shares its host, and each thread may come to hold a long search's memory.
int DefaultServeThreads() { return std::clamp<int>(std::thread::hardware_concurrency(), 1, 4); }

absl::StatusOr<EngineOptions> EngineOptionsOf(const ServeArguments& arguments) {
  EngineOptions engine{.rules = *ParseRuleBook(arguments.rules), .verify = arguments.verify};
  if (!arguments.shadow_rules.empty()) {
    engine.shadow = *ParseRuleBook(arguments.shadow_rules);
    if (engine.shadow == engine.rules) {
      return absl::InvalidArgumentError("--shadow-rules: it must name another book than --rules");
    }
  } else if (arguments.shadow) {
    engine.shadow = RuleBook::kFide;
    if (engine.rules != RuleBook::kLichess) {
      return absl::InvalidArgumentError(
          "--shadow: it rules by lichess; leave out --rules, or use --shadow-rules");
    }
  }
  return engine;
}

absl::Status CheckMetricsPath(const std::string& path, const std::string& log) {
  if (path.empty()) return absl::OkStatus();
  std::error_code unknown;
  const std::filesystem::file_status about = std::filesystem::status(path, unknown);
  if (path == "-" || (exists(about) && !is_regular_file(about))) {
    return absl::InvalidArgumentError(path + ": it must be an ordinary file");
  }
  std::vector<std::string> in_use = {"-", "/dev/stdout"};
  if (!log.empty()) in_use.push_back(log);
  return CheckOutputs({{"--metrics", path}}, in_use);
}

int RunServe(const ServeArguments& arguments) {
  const absl::StatusOr<EngineOptions> engine = EngineOptionsOf(arguments);
  if (!engine.ok()) return Fail("", engine.status());
  if (absl::Status status = CheckMetricsPath(arguments.metrics, arguments.log); !status.ok()) {
    return Fail("--metrics", status);
  }
  const ServeOptions options{
      .encoding = arguments.json ? Encoding::kJson : Encoding::kBinary,
      .engine = *engine,
      .threads = arguments.threads ? static_cast<int>(arguments.threads) : DefaultServeThreads(),
      .log_path = arguments.log,
      .metrics_path = arguments.metrics,
      .drain = std::chrono::milliseconds(arguments.drain_ms)};
  arguments.memory.Apply(ServeThreadCount(options), ServeBufferBytes(options));
  const absl::Status status = Serve(options);
  return status.ok() ? kExitDone : Fail("", status);
}

}  // namespace

void AddServe(Command root) {
  auto arguments = std::make_shared<ServeArguments>();
  Command serve = root.Subcommand("serve", "Answer a game server's requests on stdin and stdout");
  serve.Flag("--json", arguments->json, "JSON lines instead of length-delimited protobuf")
      .Choice("--rules", arguments->rules, RuleBookKeys(), "For requests that name no rule book")
      .Choice("--shadow-rules", arguments->shadow_rules, RuleBookKeys(),
              "Also rule by this book, and report when its result would differ")
      .Flag("--shadow", arguments->shadow, "Rule by lichess, and report when fide would differ")
      .Flag("--verify", arguments->verify,
            "Use a proof only if the independent checker accepts its certificate")
      .Number("--threads", arguments->threads, 1, 256,
              "Workers in each lane (default: one a core, at most 4)")
      .Text("--log", arguments->log,
            "Append each ruling and its request to this JSON Lines file; SIGHUP reopens it")
      .Text("--metrics", arguments->metrics,
            "Keep counts and latencies in this file, in Prometheus's text format")
      .Number("--drain-ms", arguments->drain_ms, 0, 1'000'000'000,
              "At end of input, the time left to searches with more than the default budget");
  arguments->memory.AddTo(serve);
  serve.Example("flagfall serve --shadow-rules lichess-exact --log rulings.jsonl")
      .Example("flagfall serve --rules lichess-exact --memory 256 --metrics flagfall.prom")
      .Run([arguments] { return RunServe(*arguments); });
}

}  // namespace flagfall
