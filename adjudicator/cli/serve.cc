#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <thread>

#include "adjudicator/base/output_guard.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/engine_arguments.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/daemon/server.h"

namespace flagfall {
namespace {

struct ServeArguments {
  bool json = false;
  std::string rules;
  std::string shadow_rules;
  bool verify = true;
  bool force = false;
  int64_t threads = 0;
  MemoryArgument memory;
  std::string log;
  std::string metrics;
  int64_t drain_ms = ServeOptions().drain.count();
};

// A sidecar shares its host, and each thread may come to hold a long search's memory.
int DefaultServeThreads() { return std::clamp<int>(std::thread::hardware_concurrency(), 1, 4); }

absl::StatusOr<HandlerOptions> HandlerOptionsOf(const ServeArguments& arguments) {
  const HandlerOptions options = HandlerOptions::For(
      ChosenBook(arguments.rules), ChosenBook(arguments.shadow_rules), arguments.verify);
  if (options.shadow != options.rules) return options;
  return absl::InvalidArgumentError("--shadow-rules: it must name another book than --rules");
}

absl::Status CheckPaths(const ServeArguments& arguments) {
  const std::string& path = arguments.metrics;
  std::error_code unknown;
  const std::filesystem::file_status about = std::filesystem::status(path, unknown);
  if (path == "-" || (exists(about) && !is_regular_file(about))) {
    return absl::InvalidArgumentError("--metrics: " + path + ": it must be an ordinary file");
  }
  return CheckOutputs(
      {{arguments.log, purpose::kLog, arguments.force}, {path, purpose::kMetrics, arguments.force}},
      {"-", "/dev/stdout"});
}

int RunServe(const ServeArguments& arguments) {
  const absl::StatusOr<HandlerOptions> handler = HandlerOptionsOf(arguments);
  if (!handler.ok()) return Fail("", handler.status());
  if (absl::Status status = CheckPaths(arguments); !status.ok()) return Fail("", status);
  const ServeOptions options{
      .encoding = arguments.json ? Encoding::kJson : Encoding::kBinary,
      .handler = *handler,
      .threads = arguments.threads ? static_cast<int>(arguments.threads) : DefaultServeThreads(),
      .log_path = arguments.log,
      .metrics_path = arguments.metrics,
      .force = arguments.force,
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
      .Choice("--rules", arguments->rules, RuleBookKeys(),
              "For requests that name no rule book; by default lichess-exact, but lichess beside "
              "--shadow-rules")
      .Choice("--shadow-rules", arguments->shadow_rules, RuleBookKeys(),
              "Also rule by this book, and report when its result would differ")
      .Flag("--verify,!--no-verify", arguments->verify,
            "Whether the independent checker must accept each proof; by default it must")
      .Number("--threads", arguments->threads, 1, 256,
              "Workers in each lane (default: one a core, at most 4)")
      .Text("--log", "FILE", arguments->log,
            "Append each ruling and its request to this JSON Lines file; SIGHUP reopens it")
      .Text("--metrics", "FILE", arguments->metrics,
            "Keep counts and latencies in this file, in Prometheus's text format")
      .Force(arguments->force)
      .Number("--drain-ms", arguments->drain_ms, 0, 1'000'000'000,
              "At end of input, the time left to searches with more than the default budget");
  arguments->memory.AddTo(serve);
  serve.Example("flagfall serve --shadow-rules lichess-exact --log rulings.jsonl")
      .Example("flagfall serve --memory 256 --metrics flagfall.prom")
      .Run([arguments] { return RunServe(*arguments); });
}

}  // namespace flagfall
