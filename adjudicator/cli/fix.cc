#include "adjudicator/audit/run/fix.h"

#include <iostream>
#include <memory>

#include "adjudicator/cli/audit_arguments.h"
#include "adjudicator/cli/memory_argument.h"

namespace flagfall {
namespace {

struct FixArguments {
  std::vector<std::string> paths;
  FixOptions options;
  SettingsArguments settings;
  MemoryArgument memory;
};

int RunFix(FixArguments& arguments) {
  constexpr size_t kFrameBytes = 44 << 20;
  arguments.memory.Apply(1, kFrameBytes);
  FixOptions& options = arguments.options;
  options.settings = arguments.settings.Parse();
  std::ostream& log =
      options.output_path == "-" || options.standings_path == "-" ? std::cerr : std::cout;
  const absl::StatusOr<AuditOutcome> outcome = FixFiles(arguments.paths, options, log);
  if (outcome.ok()) log << outcome->totals << std::endl;
  return ExitStatusOf(outcome);
}

}  // namespace

void AddFix(Command root) {
  auto arguments = std::make_shared<FixArguments>();
  FixOptions& options = arguments->options;
  Command command =
      root.Subcommand("fix", "Correct the wrong results in PGN, and show the new standings");
  command
      .Texts("FILE", arguments->paths,
             "PGN, compressed or not; - is stdin. Without -o or --in-place, nothing is changed")
      .Require("FILE")
      .Text("-o,--output", "FILE", options.output_path,
            "Write the corrected PGN here, compressed if the name ends in .gz, .zst, .bz2 or .xz")
      .Flag("--in-place", options.in_place, "Replace each file that needs it")
      .Text("--standings", "FILE", options.standings_path,
            "Write the standings of each event that changed to this CSV file")
      .Force(options.force);
  arguments->settings.AddTo(command);
  arguments->memory.AddTo(command);
  command.Example("flagfall fix match.pgn")
      .Example("flagfall fix match.pgn --in-place --standings standings.csv")
      .Run([arguments] { return RunFix(*arguments); });
}

}  // namespace flagfall
