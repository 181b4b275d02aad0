#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "adjudicator/base/output_file.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/cli/shadow_text.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/shadow/comparison.h"

namespace flagfall {
namespace {

struct ShadowArguments {
  std::vector<std::string> logs;
  std::string rules = RuleBookKey(RuleBook::kLichessExact);
  bool json = false;
  MemoryArgument memory;
};

int RunShadow(const ShadowArguments& arguments) {
  constexpr int kMostWarningsPerLog = 5;
  arguments.memory.Apply();
  ShadowComparison comparison(*ParseRuleBook(arguments.rules));
  int exit_status = kExitDone;
  for (const std::string& log : arguments.logs) {
    int64_t warnings = 0;
    const absl::Status status = comparison.AddLog(log, [&](const absl::Status& problem) {
      if (++warnings <= kMostWarningsPerLog) Fail("skipped", problem);
    });
    if (!status.ok()) exit_status = Fail("", status);
  }
  const v1::ShadowReport report = std::move(comparison).Finish();
  const absl::Status written =
      WriteFile("-", arguments.json ? ToJson(report, JsonDefaults::kPrint) + '\n'
                                    : DescribeShadowReport(report));
  return written.ok() ? exit_status : Fail("", written);
}

}  // namespace

void AddShadow(Command root) {
  auto arguments = std::make_shared<ShadowArguments>();
  Command shadow =
      root.Subcommand("shadow", "Report which logged rulings another rule book would change");
  shadow.Texts("LOG", arguments->logs, "Files of `serve --log`, compressed or not; - is stdin")
      .Require("LOG")
      .Choice("--rules", arguments->rules, RuleBookKeys(), "The book to compare with")
      .Flag("--json", arguments->json, "One line of JSON instead of text");
  arguments->memory.AddTo(shadow);
  shadow.Example("flagfall shadow rulings.jsonl.2.gz rulings.jsonl.1 rulings.jsonl")
      .Run([arguments] { return RunShadow(*arguments); });
}

}  // namespace flagfall
