#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "adjudicator/base/output_guard.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/memory_argument.h"
#include "adjudicator/cli/shadow_text.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/report/page_json.h"
#include "adjudicator/shadow/comparison.h"

namespace flagfall {
namespace {

struct ShadowArguments {
  std::vector<std::string> logs;
  std::string rules = RuleBookKey(RuleBook::kLichessExact);
  bool json = false;
  MemoryArgument memory;
};

absl::Status PrintText(const ShadowComparison& comparison) {
  std::cout << DescribeShadowReport(comparison.Totals(), comparison.game_count());
  return comparison.VisitGames(
      [](const v1::ShadowGame& game) { std::cout << DescribeShadowGame(game); });
}

// The two lists of games are filled in as they are printed.
absl::Status PrintJson(const ShadowComparison& comparison) {
  const std::string totals = ToJson(comparison.Totals(), JsonDefaults::kPrint);
  size_t done = 0;
  const auto fill = [&](const std::string& opening, auto element_of) {
    const size_t place = totals.find(opening, done) + opening.size();
    std::cout << totals.substr(done, place - done);
    done = place;
    const char* comma = "";
    return comparison.VisitGames([&](const v1::ShadowGame& game) {
      std::cout << std::exchange(comma, ",") << element_of(game);
    });
  };
  absl::Status status = fill("\"games\":[", [](const v1::ShadowGame& game) {
    PageJson json;
    json.Text(game.id());
    return json.ToString();
  });
  status.Update(fill("\"byGame\":[", [](const v1::ShadowGame& game) {
    return ToJson(game, JsonDefaults::kPrint);
  }));
  std::cout << totals.substr(done) << '\n';
  return status;
}

int RunShadow(const ShadowArguments& arguments) {
  constexpr int kMostWarningsPerLog = 5;
  arguments.memory.Apply();
  ShadowComparison comparison(*ParseRuleBook(arguments.rules));
  int exit_status = kExitDone;
  const std::vector<std::string> logs = WithoutSecondNames(arguments.logs);
  if (logs.size() < arguments.logs.size())
    std::cerr << "flagfall: a log that is named twice is counted once\n";
  for (const std::string& log : logs) {
    int64_t warnings = 0;
    const absl::Status status = comparison.AddLog(log, [&](const absl::Status& problem) {
      if (++warnings <= kMostWarningsPerLog) Fail("skipped", problem);
    });
    if (absl::IsResourceExhausted(status)) return Fail("", status);
    if (!status.ok()) exit_status = Fail("", status);
  }
  const absl::Status written = arguments.json ? PrintJson(comparison) : PrintText(comparison);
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
