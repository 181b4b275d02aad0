#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "adjudicator/base/output_guard.h"
#include "adjudicator/base/process.h"
#include "adjudicator/base/status.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/engine_arguments.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/daemon/server.h"

namespace flagfall {
namespace {

struct ServeArguments {
  ServeOptions options;  // Those that need no conversion.
  bool json = false;
  std::string rules;
  std::string shadow_rules;
  int64_t threads = 0;
  MemoryArgument memory;
  int64_t drain_ms = options.drain.count();
};

// A sidecar shares its host, and each thread may come to hold a long search's memory.
int DefaultServeThreads() { return std::min(UsableCores(), 4); }

absl::Status CheckPaths(const ServeOptions& options) {
  const std::string& path = options.metrics_path;
  std::error_code unknown;
  const std::filesystem::file_status about = std::filesystem::status(path, unknown);
  if (path == "-" || (exists(about) && !is_regular_file(about))) {
    return Invalid("--metrics: ", path, ": it must be an ordinary file");
  }
  return CheckOutputs(
      {{options.log_path, purpose::kLog, options.force}, {path, purpose::kMetrics, options.force}},
      {"-", "/dev/stdout"});
}

absl::StatusOr<int> RunServe(const ServeArguments& arguments) {
  ServeOptions options = arguments.options;
  options.encoding = arguments.json ? Encoding::kJson : Encoding::kBinary;
  options.handler = HandlerOptions::For(ChosenBook(arguments.rules),
                                        ChosenBook(arguments.shadow_rules), options.handler.verify);
  options.threads = arguments.threads ? static_cast<int>(arguments.threads) : DefaultServeThreads();
  options.drain = std::chrono::milliseconds(arguments.drain_ms);
  if (options.handler.shadow == options.handler.rules) {
    return Invalid("--shadow-rules: it must name another book than --rules");
  }
  RETURN_IF_ERROR(CheckPaths(options));
  arguments.memory.Apply(ServeThreadCount(options), ServeBufferBytes(options));
  RETURN_IF_ERROR(Serve(options));
  return kExitDone;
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
      .Flag("--verify,!--no-verify", arguments->options.handler.verify,
            "Whether the independent checker must accept each proof; by default it must")
      .Number("--threads", arguments->threads, 1, 256,
              "Workers in each lane (default: one a core, at most 4)")
      .Text("--log", "FILE", arguments->options.log_path,
            "Append each ruling and its request to this JSON Lines file; SIGHUP reopens it")
      .Text("--metrics", "FILE", arguments->options.metrics_path,
            "Keep counts and latencies in this file, in Prometheus's text format")
      .Force(arguments->options.force)
      .Number("--drain-ms", arguments->drain_ms, 0, 1'000'000'000,
              "At end of input, the time left to searches with more than the default budget");
  arguments->memory.AddTo(serve);
  serve.Example("flagfall serve --shadow-rules lichess-exact --log rulings.jsonl")
      .Example("flagfall serve --memory 256 --metrics flagfall.prom")
      .Run([arguments] { return RunServe(*arguments); });
}

}  // namespace flagfall
