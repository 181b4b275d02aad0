#include <algorithm>
#include <memory>
#include <thread>

#include "adjudicator/cli/command.h"
#include "adjudicator/daemon/server.h"

namespace flagfall {
namespace {

struct ServeArguments {
  bool json = false;
  std::string rules = RuleBookKey(RuleBook::kLichess);
  bool shadow = false;
  int64_t threads = 0;
  std::string log;
  int64_t drain_ms = ServeOptions().drain.count();
};

// A sidecar shares its host, and each thread may come to hold a long search's memory.
int DefaultServeThreads() { return std::clamp<int>(std::thread::hardware_concurrency(), 1, 4); }

int RunServe(const ServeArguments& arguments) {
  const ServeOptions options{
      .encoding = arguments.json ? Encoding::kJson : Encoding::kBinary,
      .rules = *ParseRuleBook(arguments.rules),
      .shadow = arguments.shadow,
      .threads = arguments.threads ? static_cast<int>(arguments.threads) : DefaultServeThreads(),
      .log_path = arguments.log,
      .drain = std::chrono::milliseconds(arguments.drain_ms)};
  if (options.shadow && options.rules != RuleBook::kLichess) {
    return Fail("--shadow", absl::InvalidArgumentError("it rules by lichess; leave out --rules"));
  }
  const absl::Status status = Serve(options);
  return status.ok() ? kExitDone : Fail("", status);
}

}  // namespace

void AddServe(Command root) {
  auto arguments = std::make_shared<ServeArguments>();
  root.Subcommand("serve", "Answer a game server's requests on stdin and stdout")
      .Flag("--json", arguments->json, "JSON lines instead of length-delimited protobuf")
      .Choice("--rules", arguments->rules, RuleBookKeys(), "For requests that name no rule book")
      .Flag("--shadow", arguments->shadow, "Rule by lichess, and report when fide would differ")
      .Number("--threads", arguments->threads, 1, 256,
              "Workers in each lane (default: one a core, at most 4)")
      .Text("--log", arguments->log, "Append each ruling and its request to this JSON Lines file")
      .Number("--drain-ms", arguments->drain_ms, 0, 1'000'000'000,
              "At end of input, the time left to searches with more than the default budget")
      .Run([arguments] { return RunServe(*arguments); });
}

}  // namespace flagfall
